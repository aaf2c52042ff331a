package codec

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// optionsPrefix starts a configuration that is a list of options. No name of a configuration has it.
const optionsPrefix = "options="

// ConfigWith returns the configuration in which exactly the given options are on.
func ConfigWith(options []string) string { return optionsPrefix + strings.Join(options, ",") }

// Enabled has the names of the options that are on. All others are off, whatever the library's default is.
type Enabled map[string]bool

// Options make a codec from any set of a library's options.
type Options struct {
	// Names are the options that this version of the library has.
	Names []string
	// Configs has the options that are on in each named configuration.
	Configs map[string][]string
	Codec   func(on Enabled) Codec
}

// WithOptions returns the library that has defaults, and the options that newOptions applies to those.
func WithOptions(defaults Codec, newOptions func(Codec) *Options) Library {
	return Library{Configs: map[string]Codec{"": defaults}, Options: newOptions(defaults)}
}

// A MissingOptionsError says that a configuration has options which the version of the library lacks.
type MissingOptionsError struct {
	// Names is empty if no option at all can be set.
	Names []string
}

func (e *MissingOptionsError) Error() string {
	if len(e.Names) == 0 {
		return "options cannot be set with this version of the library; choose a newer one"
	}
	return "this version of the library has no option " + strings.Join(e.Names, " or ") + "; choose a newer one"
}

// Codec returns a configuration, given by its name or by [ConfigWith]. The error may be a [*MissingOptionsError].
func (l Library) Codec(config string) (Codec, error) {
	if c, ok := l.Configs[config]; ok {
		return c, nil
	}
	names, ok := l.Options.namesIn(config)
	if !ok {
		return Codec{}, fmt.Errorf("its adapter has no configuration %q", config)
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(l.Options.Names, name) })
	if len(missing) > 0 || len(l.Options.Names) == 0 {
		return Codec{}, &MissingOptionsError{Names: missing}
	}
	return l.Options.Codec(enabled(names)), nil
}

// MustCodec is like [Library.Codec], for tests. It panics on an error.
func (l Library) MustCodec(config string) Codec {
	c, err := l.Codec(config)
	if err != nil {
		panic(err)
	}
	return c
}

// namesIn returns the options that are on in a configuration, or false if there is no such configuration.
func (o *Options) namesIn(config string) ([]string, bool) {
	if o == nil {
		return nil, false
	}
	if list, isList := strings.CutPrefix(config, optionsPrefix); isList {
		return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }), true
	}
	names, ok := o.Configs[config]
	return names, ok
}

// FromEnvironment returns the options of the configuration that the worker was started with.
// If anything is wrong with that, the worker says so when it greets the host.
func (o *Options) FromEnvironment() Enabled {
	names, _ := o.namesIn(os.Getenv(wire.EnvConfig))
	return enabled(names)
}

func enabled(names []string) Enabled {
	on := Enabled{}
	for _, name := range names {
		on[name] = true
	}
	return on
}

// BoolFields returns [Options.Names] for a library whose options are the fields of a struct.
func BoolFields[Config any]() []string {
	var names []string
	for field := range reflect.TypeFor[Config]().Fields() {
		if field.IsExported() && field.Type.Kind() == reflect.Bool {
			names = append(names, field.Name)
		}
	}
	return names
}

// WithFields returns such a struct, with the options that are on.
func WithFields[Config any](on Enabled) Config {
	var config Config
	for _, name := range BoolFields[Config]() {
		reflect.ValueOf(&config).Elem().FieldByName(name).SetBool(on[name])
	}
	return config
}
