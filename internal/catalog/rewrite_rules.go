package catalog

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// RewriteRules say how to change a user's code from any [Source] to one
// configuration of a library. Package swap applies them.
//
// The replacements are Go source in which $name refers to an entry of Imports or
// Helpers. Package swap picks a name for each that is free in the user's code.
// With Imports["sonic"] set, the rule
//
//	Names["Marshal"] = "$sonic.ConfigStd.Marshal"
//
// turns json.Marshal(v) into sonic.ConfigStd.Marshal(v), and adds the import.
// In a helper, $any becomes any, or interface{} in a module older than Go 1.18.
type RewriteRules struct {
	// Library is the name of the library. A package with another API, such as goccy/v2, counts as a library of its own.
	Library string
	// ID has the library with its configuration and all its extra options, and no version.
	ID candidate.ID
	// Names maps a shared name (see [Source]) to its replacement. A name without an
	// entry stays as it is. The keys "*Decoder" and "*Encoder" replace the
	// whole pointer type, for a library in which these types are interfaces.
	Names map[string]string
	// OwnTypes replaces a source's own type (see [Source.OwnTypes]) if the library does
	// not understand the type of that name in encoding/json.
	OwnTypes map[string]string
	// Calls takes precedence over Names where a function is called directly,
	// rather than used as a value.
	Calls map[string]string
	// Methods lists the methods of Decoder, Encoder and API that the library offers,
	// under keys such as "Decoder.More". The value is [SameMethod], or a function
	// that takes the receiver as its first argument.
	Methods map[string]string
	// Imports maps a $name to an import path.
	Imports map[string]string
	// Helpers maps a $name to a declaration, which is added to each package that needs it.
	// A key such as "Decoder.More" has a method of a helper, which is added only if code needs it.
	Helpers map[string]string
	// DropIn is the key in Imports of a package that is itself named json, if
	// there is one. It can replace the import of encoding/json under the same name.
	DropIn string
	// Standard is set if the library is encoding/json, with or without other options.
	Standard bool

	// Behavior lists the settings of other libraries that the configuration behaves as if it had.
	Behavior []string
	// Preset is set for a library that has a Config and an API type of its own.
	// Imports then has the library's package under the library's name.
	Preset *Preset
	// PresetValue is the value of that API type which has the candidate's options.
	PresetValue string

	// configurable is set if the options are those of the worker's environment.
	configurable bool
	// candidate is what the rules were made for.
	candidate Candidate
}

// StandardImport is the key under which all rules have encoding/json in Imports.
const StandardImport = "json"

// SameMethod marks an entry of [RewriteRules.Methods] whose calls need no change.
const SameMethod = "same"

// ReplacesMethod reports whether a function takes the place of a method, such as "Encoder.Encode".
func (r RewriteRules) ReplacesMethod(name string) bool {
	return r.Methods[name] != "" && r.Methods[name] != SameMethod
}

// RewriteRules returns the rules that switch code to the
// candidate, or an error if the candidate cannot replace encoding/json.
// standardV2 is set if the user's code may import encoding/json/v2.
func (c Candidate) RewriteRules(standardV2 bool) (RewriteRules, error) {
	w := &optionWriter{candidate: c, atRunTime: c.configurable}
	rules, groups, err := w.libraryRules(standardV2)
	if err != nil {
		return RewriteRules{}, err
	}
	w.addGroups(&rules, groups)
	rules.Library = c.Library.Name
	if c.Config.ownOptions != nil {
		rules.Library += "/" + c.Config.Name
	}
	rules.ID = c.rewrittenAs()
	rules.configurable = c.configurable
	rules.candidate = c
	rules.Behavior = c.behaviorFrom(rules.Behavior)
	rules.addSharedNames()
	return rules, nil
}

// libraryRules returns the rules before any options are applied, and the helpers that apply those.
func (w *optionWriter) libraryRules(standardV2 bool) (rules RewriteRules, groups []helperGroup, err error) {
	switch name := w.candidate.Library.Name; {
	case w.candidate.hasV2API():
		rules, groups = jsonV2Rules(w, standardV2)
	case name == "std":
		rules, groups = stdRules(w)
	case name == "goccy":
		rules, groups = goccyRules(w)
	case name == "sonic":
		rules, groups = sonicRules(w)
	case name == "jsoniter":
		rules, groups = jsoniterRules(w)
	case name == "segmentio":
		rules, groups = segmentioRules(w)
	case name == "jettison":
		rules, groups = jettisonRules(w)
	default:
		return rules, nil, fmt.Errorf(
			"%s cannot stand in for encoding/json in your code; marshalbench list shows the candidates that can", name)
	}
	if rules.Helpers == nil {
		rules.Helpers = map[string]string{}
	}
	rules.Imports[StandardImport] = "encoding/json"
	for _, name := range []string{"bytes", "errors", "io", "reflect", "sync"} {
		rules.Imports[name] = name
	}
	return rules, groups, nil
}

// HasConfig reports whether code that uses a ready-made configuration of the library already is what the rules ask for.
func (r RewriteRules) HasConfig(name string) bool {
	return !r.configurable && r.ID == candidate.ID{Name: r.Library, Config: name}
}

// HasV2OptionsOf reports whether the rules have the API of json/v2, and turn on just the options that a candidate has on.
func (r RewriteRules) HasV2OptionsOf(c Candidate) bool {
	own := optionNames(r.candidate.enabledOptions())
	return !r.configurable && r.candidate.hasV2API() && slices.Equal(own, optionNames(c.enabledOptions()))
}

// LibraryImports returns the paths in Imports, sorted, without that of the adapter in configurable rules.
func (r RewriteRules) LibraryImports() []string {
	return lists.Without(slices.Sorted(maps.Values(r.Imports)), []string{r.Imports[adapterImport]})
}

// NamesIn returns the $names in a template.
func NamesIn(template string) []string {
	var names []string
	os.Expand(template, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// CanRewrite reports whether code can be switched to the candidate, which is
// what +deep and the try command need.
func (c Candidate) CanRewrite() bool {
	_, err := c.RewriteRules(false)
	return err == nil
}

// qualifiedNames maps each name to qualifier.name.
func qualifiedNames(qualifier string, names ...string) map[string]string {
	replacements := map[string]string{}
	for _, name := range names {
		replacements[name] = qualifier + "." + name
	}
	return replacements
}

// streamMethods returns [RewriteRules.Methods] for a library that has the methods
// common to all libraries with a Decoder and an Encoder, and the extra ones.
func streamMethods(extra ...string) map[string]string {
	common := []string{
		"Decoder.Decode", "Decoder.Buffered", "Decoder.DisallowUnknownFields",
		"Encoder.Encode", "Encoder.SetEscapeHTML", "Encoder.SetIndent",
	}
	methods := map[string]string{}
	for _, name := range append(common, extra...) {
		methods[name] = SameMethod
	}
	return methods
}

// dropInRules returns the rules for a package that has all the names of
// encoding/json. They leave out the data types, because a distinct RawMessage or
// Number would change the user's own types. See [RewriteRules.addDataTypes].
func dropInRules(name, path string) RewriteRules {
	names := []string{
		"Marshal", "MarshalIndent", "Unmarshal", "Valid", "Compact", "Indent", "HTMLEscape",
		"NewDecoder", "NewEncoder", "Decoder", "Encoder", "Marshaler", "Unmarshaler",
	}
	return RewriteRules{
		DropIn:  name,
		Imports: map[string]string{name: path},
		Names:   qualifiedNames("$"+name, append(names, errorTypes()...)...),
	}
}

// errorTypes returns the error types of encoding/json.
func errorTypes() []string {
	return []string{
		"SyntaxError", "UnmarshalTypeError", "InvalidUnmarshalError", "UnmarshalFieldError",
		"MarshalerError", "UnsupportedTypeError", "UnsupportedValueError", "InvalidUTF8Error",
	}
}

// addDataTypes replaces the data types too. That is safe only if the drop-in
// package declares them as aliases of the types in encoding/json.
func (r *RewriteRules) addDataTypes() {
	maps.Copy(r.Names, qualifiedNames("$"+r.DropIn, "RawMessage", "Number", "Token", "Delim"))
}
