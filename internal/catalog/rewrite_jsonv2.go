package catalog

import "maps"

// This file has the rewrite rules of json/v2 as it comes. See rewrite_jsonv2_options.go for it with options.

// The modules that have the API of json/v2.
const (
	jsonV2Module = "github.com/go-json-experiment/json"
	goccyModule  = "github.com/goccy/go-json"
)

// v2Packages are the import paths of one implementation of json/v2.
type v2Packages struct {
	v2, text string
	// v1 has the API of encoding/json, and the options that behave as that does.
	v1 string
}

// v2Packages returns those of goccy, those of the standard library if standard is
// set, and otherwise those of the module in which json/v2 is developed.
func (c Candidate) v2Packages(standard bool) v2Packages {
	switch {
	case c.Library.Module == goccyModule:
		return v2Packages{v2: goccyModule + "/v2", text: goccyModule + "/jsontext", v1: goccyModule}
	case standard:
		return v2Packages{v2: "encoding/json/v2", text: "encoding/json/jsontext", v1: "encoding/json"}
	}
	return v2Packages{v2: jsonV2Module, text: jsonV2Module + "/jsontext", v1: jsonV2Module + "/v1"}
}

func (p v2Packages) isStandard() bool { return p.v1 == "encoding/json" }

// lacksNumber reports whether the implementation may take the Number of encoding/json for a string.
func (p v2Packages) lacksNumber() bool { return p.v2 == jsonV2Module }

// rules returns what the rules have in common with and without options.
func (p v2Packages) rules() RewriteRules {
	rules := RewriteRules{
		Imports:  map[string]string{v2Package: p.v2, textPackage: p.text, v1Package: p.v1},
		DropIn:   v2Package,
		Names:    qualifiedNames("$"+v2Package, "Marshaler", "Unmarshaler"),
		Behavior: v2Behavior(),
	}
	if p.lacksNumber() {
		rules.OwnTypes = qualifiedNames("$"+v1Package, "Number")
	}
	return rules
}

// v2Behavior returns the settings that json/v2 behaves as if it had.
func v2Behavior() []string { return []string{caseSensitive, validateRawMessage, validateString} }

func jsonV2Rules(w *optionWriter, standard bool) (RewriteRules, []helperGroup) {
	c := w.candidate
	switch {
	case !c.IsReadyMade():
		return jsonV2OptionRules(w, c.v2Packages(standard))
	case c.Config.Name == "compat":
		return jsonV2CompatRules(), nil
	}
	return jsonV2DefaultRules(c.v2Packages(standard)), nil
}

func jsonV2DefaultRules(packages v2Packages) RewriteRules {
	rules := packages.rules()
	// These functions also take options. A direct call compiles as it is, but a
	// function value would have another type, so Names maps them to helpers.
	rules.Calls = map[string]string{
		"Marshal":    "$jsonv2.Marshal",
		"Unmarshal":  "$jsonv2.Unmarshal",
		"NewDecoder": "$jsontext.NewDecoder",
		"NewEncoder": "$jsontext.NewEncoder",
	}
	maps.Copy(rules.Names, map[string]string{
		"Marshal":       "$marshalJSON",
		"MarshalIndent": "$marshalJSONIndent",
		"Unmarshal":     "$unmarshalJSON",
		"Valid":         "$validJSON",
		"NewDecoder":    "$newJSONDecoder",
		"NewEncoder":    "$newJSONEncoder",
		"Decoder":       "$jsontext.Decoder",
		"Encoder":       "$jsontext.Encoder",
	})
	rules.Methods = map[string]string{
		"Decoder.Decode":      "$jsonv2.UnmarshalDecode",
		"Decoder.InputOffset": SameMethod,
		"Encoder.Encode":      "$jsonv2.MarshalEncode",
	}
	rules.Helpers = map[string]string{
		"marshalJSON": "func $marshalJSON(v $any) ([]byte, error) { return $jsonv2.Marshal(v) }",
		"marshalJSONIndent": "func $marshalJSONIndent(v $any, prefix, indent string) ([]byte, error) {\n" +
			"return $jsonv2.Marshal(v, $jsontext.WithIndentPrefix(prefix), $jsontext.WithIndent(indent))\n}",
		"unmarshalJSON":  "func $unmarshalJSON(data []byte, v $any) error { return $jsonv2.Unmarshal(data, v) }",
		"validJSON":      "func $validJSON(data []byte) bool { return $jsontext.Value(data).IsValid() }",
		"newJSONDecoder": "func $newJSONDecoder(r $io.Reader) *$jsontext.Decoder { return $jsontext.NewDecoder(r) }",
		"newJSONEncoder": "func $newJSONEncoder(w $io.Writer) *$jsontext.Encoder { return $jsontext.NewEncoder(w) }",
	}
	return rules
}

// jsonV2CompatRules switch to the module's v1 package, which has the API of encoding/json.
func jsonV2CompatRules() RewriteRules {
	rules := dropInRules("jsonv1", jsonV2Module+"/v1")
	// UseNumber and Token are left out: they would produce the package's own
	// Number and Delim, which the user's type switches do not expect.
	rules.Methods = streamMethods("Decoder.More", "Decoder.InputOffset")
	rules.Behavior = v2Behavior()
	rules.OwnTypes = qualifiedNames("$jsonv1", "Number")
	return rules
}
