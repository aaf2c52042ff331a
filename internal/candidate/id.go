// Package candidate defines the id under which a candidate is typed, stored and shown.
package candidate

import "strings"

// The parts of an id's text that are fixed.
const (
	// DeepSuffix is what users add to an id to ask for a deep swap.
	DeepSuffix = "+deep"
	baseSuffix = "@base"
)

// OldestGo is the oldest version of Go that can build a worker.
const OldestGo = "go1.26"

// An ID names a candidate. Its text is name[/config][:option]...[@version][+deep][@base].
// The text is parsed where it enters the program, in a flag or a stored result,
// and all other code works with the parts. IDs can be compared with ==.
type ID struct {
	// Name is a library's name such as sonic, or a user's codec such as wire.Codec.
	Name   string
	Config string
	// Options are what is set beyond the configuration, separated by colons. See [ID.NamedOptions].
	Options string
	// Version is a module version or a Go toolchain, as the user typed it.
	Version string
	// Deep is set if the candidate also takes over the JSON calls in the user's code.
	Deep bool
	// AtBase is set if the candidate is built from the revision that gate compares with.
	AtBase bool
}

// Std returns the id of encoding/json, which is the default baseline.
func Std() ID { return ID{Name: "std"} }

// Protojson returns the id of protojson, which is the default baseline for a generated message.
func Protojson() ID { return ID{Name: "protojson"} }

// Control returns the id under which the baseline is timed a second time.
// Its true speed-up is 1, so its measured one shows the noise.
func Control() ID { return ID{Name: "control"} }

// Parse splits a text into its parts. It does not know which libraries exist, so
// any text is an id, and [ID.String] gives that text back.
func Parse(text string) ID {
	var id ID
	text, id.AtBase = strings.CutSuffix(text, baseSuffix)
	text, id.Deep = strings.CutSuffix(text, DeepSuffix)
	text, id.Version = cutPart(text, "@")
	text, id.Options = cutPart(text, optionSeparator)
	id.Name, id.Config = cutPart(text, "/")
	return id
}

// cutPart cuts text at the first separator, unless nothing follows it.
func cutPart(text, separator string) (before, part string) {
	before, part, _ = strings.Cut(text, separator)
	if part == "" {
		return text, ""
	}
	return before, part
}

// String returns the id's text.
func (id ID) String() string {
	text := id.Name
	if id.Config != "" {
		text += "/" + id.Config
	}
	if id.Options != "" {
		text += optionSeparator + id.Options
	}
	if id.Version != "" {
		text += "@" + id.Version
	}
	if id.Deep {
		text += DeepSuffix
	}
	if id.AtBase {
		text += baseSuffix
	}
	return text
}

// Title returns what a sentence calls the candidate when it is the baseline.
func (id ID) Title() string {
	switch {
	case id.AtBase:
		return "the revision"
	case id == Std():
		return "encoding/json"
	}
	return id.String()
}

// IsStandard reports whether the candidate is encoding/json as it comes, with any toolchain, and deep or not.
func (id ID) IsStandard() bool { return id.HasConfigOf(Std()) }

// HasConfigOf reports whether two candidates are one library in one configuration, at any version, and deep or not.
func (id ID) HasConfigOf(other ID) bool {
	return id.Name == other.Name && id.Config == other.Config && id.Options == other.Options
}

// Outer returns the same candidate without the deep swap.
func (id ID) Outer() ID {
	id.Deep = false
	return id
}

// Base returns the same candidate, built from the revision that gate compares with.
func (id ID) Base() ID {
	id.AtBase = true
	return id
}

// MarshalText makes an id a JSON string.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads an id as [Parse] does.
func (id *ID) UnmarshalText(text []byte) error {
	*id = Parse(string(text))
	return nil
}

// Strings returns the texts of ids.
func Strings(ids []ID) []string {
	var texts []string
	for _, id := range ids {
		texts = append(texts, id.String())
	}
	return texts
}
