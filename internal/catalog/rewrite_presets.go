package catalog

import (
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file has the rewrite rules of the libraries that offer each configuration
// ready-made, as a variable or a package, so that the rules mostly rename.

func sonicSource() Source {
	return Source{
		Library: "sonic",
		Package: "github.com/bytedance/sonic",
		Renamed: map[string]string{
			"MarshalString":    "MarshalToString",
			"UnmarshalString":  "UnmarshalFromString",
			"NoCopyRawMessage": "RawMessage",
		},
		StandardTypes: []string{"RawMessage"},
		OwnTypes:      []string{"RawMessage"},
		Presets: []Preset{
			{Variable: "ConfigDefault"},
			{
				Variable: "ConfigStd",
				Config:   "std",
				Enabled:  []string{escapeHTML, sortMapKeys, "CompactMarshaler", "CopyString", validateString},
			},
			{Variable: "ConfigFastest", Config: "fastest", Enabled: []string{"NoValidateJSONMarshaler", "NoValidateJSONSkip"}},
		},
		SpeedSettings: []string{"CompactMarshaler", "CopyString", "NoValidateJSONMarshaler", "NoValidateJSONSkip"},
	}
}

func sonicRules(config string) RewriteRules {
	rules := presetRules(sonicSource(), config)
	rules.Names["*Decoder"] = "$sonic.Decoder"
	rules.Names["*Encoder"] = "$sonic.Encoder"
	// The default configuration has package-level functions, except for streams.
	if config == "" {
		maps.Copy(rules.Names, qualifiedNames("$sonic", "Marshal", "MarshalIndent", "Unmarshal", "Valid", "ValidString"))
		rules.Names["MarshalToString"] = "$sonic.MarshalString"
		rules.Names["UnmarshalFromString"] = "$sonic.UnmarshalString"
	}
	if config != "fastest" {
		rules.Behavior = append(rules.Behavior, validateRawMessage)
	}
	return rules
}

func jsoniterSource() Source {
	return Source{
		Library: "jsoniter",
		Package: "github.com/json-iterator/go",
		// They have no marshalers, so other libraries take them for plain bytes and strings.
		StandardTypes:   []string{"RawMessage", "Number"},
		OwnTypes:        []string{"RawMessage", "Number"},
		UnportableTypes: []string{"Any"},
		Presets: []Preset{
			{Variable: "ConfigDefault", Enabled: []string{escapeHTML}},
			{
				Variable: "ConfigCompatibleWithStandardLibrary",
				Config:   "compat",
				Enabled:  []string{escapeHTML, sortMapKeys, validateRawMessage},
			},
			{Variable: "ConfigFastest", Config: "fastest", Enabled: []string{roundFloats, "ObjectFieldMustBeSimpleString"}},
		},
		SpeedSettings: []string{"ObjectFieldMustBeSimpleString"},
		// The last two are in the package extra.
		RegisterPrefixes: []string{"Register", "SetNamingStrategy", "SupportPrivateFields"},
	}
}

// jsoniterRules leave RawMessage and Number alone. jsoniter understands those of
// encoding/json, and its own types of these names lack their methods.
func jsoniterRules(config string) RewriteRules {
	rules := presetRules(jsoniterSource(), config)
	if config == "" {
		maps.Copy(rules.Names, qualifiedNames("$jsoniter", presetMethods()...))
	}
	maps.Copy(rules.Names, qualifiedNames("$jsoniter", "Decoder", "Encoder"))
	return rules
}

// presetRules returns the rules that call the methods of one of a library's presets.
func presetRules(library Source, config string) RewriteRules {
	preset := lists.Find(library.Presets, func(p Preset) bool { return p.Config == config })
	qualifier := "$" + library.Library
	rules := RewriteRules{
		Imports:  map[string]string{library.Library: library.Package},
		Names:    qualifiedNames(qualifier+"."+preset.Variable, presetMethods()...),
		Methods:  streamMethods("Decoder.More", "Decoder.UseNumber"),
		Behavior: slices.Clone(preset.Enabled),
		Preset:   preset,
	}
	rules.Names["API"] = qualifier + ".API"
	return rules
}

// presetMethods returns the methods that the presets of sonic and jsoniter both have.
func presetMethods() []string {
	return []string{
		"Marshal", "MarshalIndent", "MarshalToString", "Unmarshal", "UnmarshalFromString", "Valid", "NewDecoder", "NewEncoder",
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
		Imports:  map[string]string{"jsonv2": jsonV2Module, "jsontext": jsonV2Module + "/jsontext", "io": "io"},
		DropIn:   "jsonv2",
		Behavior: []string{caseSensitive, validateRawMessage, validateString},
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
	} else {
		rules.Imports["jsonv1"] = jsonV2Module + "/v1"
		rules.OwnTypes = qualifiedNames("$jsonv1", "Number")
	}
	return rules
}

// jsonV2CompatRules switch to the module's v1 package, which has the API of encoding/json.
func jsonV2CompatRules() RewriteRules {
	rules := dropInRules("jsonv1", jsonV2Module+"/v1")
	// UseNumber and Token are left out: they would produce the package's own
	// Number and Delim, which the user's type switches do not expect.
	rules.Methods = streamMethods("Decoder.More", "Decoder.InputOffset")
	rules.Behavior = standardBehavior()
	rules.OwnTypes = qualifiedNames("$jsonv1", "Number")
	return rules
}
