package catalog

import "maps"

// This file has the rewrite rules of the libraries that offer each configuration
// ready-made, as a variable or a package, so that the rules mostly rename.

func sonicRules(config string) RewriteRules {
	presets := map[string]string{
		"":        "$sonic.ConfigDefault",
		"std":     "$sonic.ConfigStd",
		"fastest": "$sonic.ConfigFastest",
	}
	preset := presets[config]
	// The default configuration has package-level functions, except for streams.
	functions := preset
	if config == "" {
		functions = "$sonic"
	}
	names := qualifiedNames(functions, "Marshal", "MarshalIndent", "Unmarshal", "Valid")
	maps.Copy(names, qualifiedNames(preset, "NewDecoder", "NewEncoder"))
	names["*Decoder"] = "$sonic.Decoder"
	names["*Encoder"] = "$sonic.Encoder"
	return RewriteRules{
		Imports: map[string]string{"sonic": "github.com/bytedance/sonic"},
		Names:   names,
		Methods: streamMethods("Decoder.More", "Decoder.UseNumber"),
	}
}

// jsoniterRules leave RawMessage and Number alone. jsoniter understands those of
// encoding/json, and its own types of these names lack their methods.
func jsoniterRules(config string) RewriteRules {
	presets := map[string]string{
		"":        "$jsoniter",
		"compat":  "$jsoniter.ConfigCompatibleWithStandardLibrary",
		"fastest": "$jsoniter.ConfigFastest",
	}
	names := qualifiedNames(presets[config], "Marshal", "MarshalIndent", "Unmarshal", "Valid", "NewDecoder", "NewEncoder")
	maps.Copy(names, qualifiedNames("$jsoniter", "Decoder", "Encoder"))
	return RewriteRules{
		Imports: map[string]string{"jsoniter": "github.com/json-iterator/go"},
		Names:   names,
		Methods: streamMethods("Decoder.More", "Decoder.UseNumber"),
	}
}

const jsonV2Module = "github.com/go-json-experiment/json"

// jsonV2Rules import encoding/json/v2 if standard is set, and otherwise the
// module in which that package is developed.
func jsonV2Rules(config string, standard bool) RewriteRules {
	if config == "compat" {
		return jsonV2CompatRules()
	}
	rules := RewriteRules{
		Imports: map[string]string{"jsonv2": jsonV2Module, "jsontext": jsonV2Module + "/jsontext", "io": "io"},
		DropIn:  "jsonv2",
		// These functions also take options. A direct call compiles as it is, but a
		// function value would have another type, so Names maps them to helpers.
		Calls: map[string]string{
			"Marshal":    "$jsonv2.Marshal",
			"Unmarshal":  "$jsonv2.Unmarshal",
			"NewDecoder": "$jsontext.NewDecoder",
			"NewEncoder": "$jsontext.NewEncoder",
		},
		Names: map[string]string{
			"Marshal":       "$marshalJSON",
			"MarshalIndent": "$marshalJSONIndent",
			"Unmarshal":     "$unmarshalJSON",
			"Valid":         "$validJSON",
			"NewDecoder":    "$newJSONDecoder",
			"NewEncoder":    "$newJSONEncoder",
			"Decoder":       "$jsontext.Decoder",
			"Encoder":       "$jsontext.Encoder",
			"Marshaler":     "$jsonv2.Marshaler",
			"Unmarshaler":   "$jsonv2.Unmarshaler",
		},
		Methods: map[string]string{
			"Decoder.Decode":      "$jsonv2.UnmarshalDecode",
			"Decoder.InputOffset": SameMethod,
			"Encoder.Encode":      "$jsonv2.MarshalEncode",
		},
		Helpers: map[string]string{
			"marshalJSON": "func $marshalJSON(v $any) ([]byte, error) { return $jsonv2.Marshal(v) }",
			"marshalJSONIndent": "func $marshalJSONIndent(v $any, prefix, indent string) ([]byte, error) {\n" +
				"return $jsonv2.Marshal(v, $jsontext.WithIndentPrefix(prefix), $jsontext.WithIndent(indent))\n}",
			"unmarshalJSON":  "func $unmarshalJSON(data []byte, v $any) error { return $jsonv2.Unmarshal(data, v) }",
			"validJSON":      "func $validJSON(data []byte) bool { return $jsontext.Value(data).IsValid() }",
			"newJSONDecoder": "func $newJSONDecoder(r $io.Reader) *$jsontext.Decoder { return $jsontext.NewDecoder(r) }",
			"newJSONEncoder": "func $newJSONEncoder(w $io.Writer) *$jsontext.Encoder { return $jsontext.NewEncoder(w) }",
		},
	}
	if standard {
		rules.Imports["jsonv2"] = "encoding/json/v2"
		rules.Imports["jsontext"] = "encoding/json/jsontext"
	}
	return rules
}

// jsonV2CompatRules switch to the module's v1 package, which has the API of encoding/json.
func jsonV2CompatRules() RewriteRules {
	rules := dropInRules("jsonv1", jsonV2Module+"/v1")
	// UseNumber and Token are left out: they would produce the package's own
	// Number and Delim, which the user's type switches do not expect.
	rules.Methods = streamMethods("Decoder.More", "Decoder.InputOffset")
	return rules
}
