package candidate

import "strings"

// Auto is the name of the configuration whose options a search chooses.
const Auto = "auto"

// Patched is the configuration in the id of the old library, where try runs it on the switched code.
const Patched = "patched"

const (
	optionSeparator = ":"
	offSuffix       = "=false"
)

// An Option is one of a library's options, turned on or off. Its text is Name or Name=false.
type Option struct {
	// Name is the library's own name for it.
	Name string
	Off  bool
}

// ParseOption reads an option's text. Like [Parse] it accepts any text, and knows no library's options.
func ParseOption(text string) Option {
	name, off := strings.CutSuffix(text, offSuffix)
	return Option{Name: name, Off: off}
}

// String returns the option's text.
func (o Option) String() string {
	if o.Off {
		return o.Name + offSuffix
	}
	return o.Name
}

// Opposite returns the same option with the other value.
func (o Option) Opposite() Option {
	o.Off = !o.Off
	return o
}

// MarshalText makes an option a JSON string.
func (o Option) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an option as [ParseOption] does.
func (o *Option) UnmarshalText(text []byte) error {
	*o = ParseOption(string(text))
	return nil
}

// IsAuto reports whether a search chooses the candidate's options.
func (id ID) IsAuto() bool { return id.Config == Auto }

// NamedOptions returns the options in the id's text.
func (id ID) NamedOptions() []Option {
	if id.Options == "" {
		return nil
	}
	var options []Option
	for text := range strings.SplitSeq(id.Options, optionSeparator) {
		options = append(options, ParseOption(text))
	}
	return options
}

// WithOptions returns the id that names these options in place of its own.
func (id ID) WithOptions(options []Option) ID {
	var texts []string
	for _, option := range options {
		texts = append(texts, option.String())
	}
	id.Options = strings.Join(texts, optionSeparator)
	return id
}
