package catalog

import (
	"fmt"
	"maps"
)

// RewriteRules say how to change a user's code from encoding/json to one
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
	// Library is the library's name, for messages.
	Library string
	// Names maps a name in encoding/json to its replacement. A name without an
	// entry stays on encoding/json. The keys "*Decoder" and "*Encoder" replace the
	// whole pointer type, for a library in which these types are interfaces.
	Names map[string]string
	// Calls takes precedence over Names where a function is called directly,
	// rather than used as a value.
	Calls map[string]string
	// Methods lists the methods of Decoder and Encoder that the library offers,
	// under keys such as "Decoder.More". The value is [SameMethod], or a function
	// that takes the receiver as its first argument.
	Methods map[string]string
	// Imports maps a $name to an import path.
	Imports map[string]string
	// Helpers maps a $name to a declaration, which is added to each package that needs it.
	Helpers map[string]string
	// DropIn is the key in Imports of a package that is itself named json, if
	// there is one. It can replace the import of encoding/json under the same name.
	DropIn string
	// Standard is set if the library is encoding/json with other options. A name
	// without a replacement is then not a gap in the library, and is not reported.
	Standard bool
}

// SameMethod marks an entry of [RewriteRules.Methods] whose calls need no change.
const SameMethod = "same"

// RewriteRules returns the rules that switch code from encoding/json to the
// candidate, or an error if the candidate cannot replace encoding/json.
// standardV2 is set if the user's code may import encoding/json/v2.
func (c Candidate) RewriteRules(standardV2 bool) (RewriteRules, error) {
	var rules RewriteRules
	config := c.Config.Name
	switch c.Library.Name {
	case "std":
		if config == "" {
			return rules, fmt.Errorf(
				"%s is encoding/json itself, so there is nothing to swap; name a library such as goccy", c.Outer().ID())
		}
		rules = unescapedStdRules()
	case "jsonv2":
		rules = jsonV2Rules(config, standardV2)
	case "goccy":
		rules = goccyRules(config)
	case "sonic":
		rules = sonicRules(config)
	case "jsoniter":
		rules = jsoniterRules(config)
	case "segmentio":
		rules = segmentioRules(config)
	case "jettison":
		rules = jettisonRules(config)
	default:
		return rules, fmt.Errorf(
			"%s cannot stand in for encoding/json in your code; marshalbench list shows the candidates that can",
			c.Library.Name)
	}
	rules.Library = c.Library.Name
	return rules, nil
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
	return RewriteRules{
		DropIn:  name,
		Imports: map[string]string{name: path},
		Names: qualifiedNames("$"+name,
			"Marshal", "MarshalIndent", "Unmarshal", "Valid", "Compact", "Indent", "HTMLEscape",
			"NewDecoder", "NewEncoder", "Decoder", "Encoder", "Marshaler", "Unmarshaler",
			"SyntaxError", "UnmarshalTypeError", "InvalidUnmarshalError", "UnmarshalFieldError",
			"MarshalerError", "UnsupportedTypeError", "UnsupportedValueError", "InvalidUTF8Error"),
	}
}

// addDataTypes replaces the data types too. That is safe only if the drop-in
// package declares them as aliases of the types in encoding/json.
func (r *RewriteRules) addDataTypes() {
	maps.Copy(r.Names, qualifiedNames("$"+r.DropIn, "RawMessage", "Number", "Token", "Delim"))
}
