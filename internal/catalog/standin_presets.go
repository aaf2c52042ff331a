package catalog

import "maps"

// The libraries here need nothing added to the user's code, or next to nothing.

func sonic(config string) StandIn {
	preset := "$sonic." + map[string]string{"": "ConfigDefault", "std": "ConfigStd", "fastest": "ConfigFastest"}[config]
	functions := preset
	if config == "" {
		functions = "$sonic"
	}
	names := under(functions, "Marshal", "MarshalIndent", "Unmarshal", "Valid")
	maps.Copy(names, under(preset, "NewDecoder", "NewEncoder"))
	names["*Decoder"], names["*Encoder"] = "$sonic.Decoder", "$sonic.Encoder"
	return StandIn{
		Imports: map[string]string{"sonic": "github.com/bytedance/sonic"},
		Names:   names, Methods: methods("Decoder.More", "Decoder.UseNumber"),
		Quirks: Quirks{OmitZero: "v1.15.5", HidesTruncation: true, FallsBack: true},
	}
}

// jsoniter knows the RawMessage and Number of encoding/json. Its own lack their methods.
func jsoniter(config string) StandIn {
	preset := "$jsoniter" + map[string]string{"compat": ".ConfigCompatibleWithStandardLibrary", "fastest": ".ConfigFastest"}[config]
	names := under(preset, "Marshal", "MarshalIndent", "Unmarshal", "Valid", "NewDecoder", "NewEncoder")
	maps.Copy(names, under("$jsoniter", "Decoder", "Encoder"))
	return StandIn{
		Imports: map[string]string{"jsoniter": "github.com/json-iterator/go"},
		Names:   names, Methods: methods("Decoder.More", "Decoder.UseNumber"),
		Quirks: Quirks{HidesTruncation: true, FlattensErrors: true, IndentsWithSpaces: true},
	}
}

func jettison(config string) StandIn {
	s := StandIn{Imports: map[string]string{"jettison": "github.com/wI2L/jettison"}, Names: under("$jettison", "Marshal")}
	if config == "" {
		return s
	}
	options := "$jettison.NoCompact(),\n$jettison.NoNumberValidation(),\n$jettison.UnsortedMap(),\n"
	if config == "superfast" {
		options += "$jettison.NoHTMLEscaping(),\n$jettison.NoStringEscaping(),\n$jettison.NoUTF8Coercion(),\n"
	}
	s.Names["Marshal"] = "$marshalJSON"
	s.Helpers = map[string]string{
		"jsonOptions": "var $jsonOptions = []$jettison.Option{\n" + options + "}",
		"marshalJSON": "func $marshalJSON(v $any) ([]byte, error) {\nreturn $jettison.MarshalOpts(v, $jsonOptions...)\n}",
	}
	return s
}

func jsonV2(config string, standard bool) StandIn {
	const module = "github.com/go-json-experiment/json"
	if config == "compat" {
		s := dropIn("jsonv1", module+"/v1")
		// UseNumber and Token would hand out its own Number and Delim.
		s.Methods = methods("Decoder.More", "Decoder.InputOffset")
		s.Quirks = Quirks{Errors: TwinErrors, OmitZero: "v0.0.0", NumberIsText: true}
		return s
	}
	s := StandIn{
		Imports: map[string]string{"jsonv2": module, "jsontext": module + "/jsontext", "io": "io"},
		DropIn:  "jsonv2",
		// Its functions take options too, so as values they have other types.
		Calls: map[string]string{
			"Marshal": "$jsonv2.Marshal", "Unmarshal": "$jsonv2.Unmarshal",
			"NewDecoder": "$jsontext.NewDecoder", "NewEncoder": "$jsontext.NewEncoder",
		},
		Names: map[string]string{
			"Marshal": "$marshalJSON", "MarshalIndent": "$marshalJSONIndent", "Unmarshal": "$unmarshalJSON", "Valid": "$validJSON",
			"NewDecoder": "$newJSONDecoder", "NewEncoder": "$newJSONEncoder", "Decoder": "$jsontext.Decoder", "Encoder": "$jsontext.Encoder",
			"Marshaler": "$jsonv2.Marshaler", "Unmarshaler": "$jsonv2.Unmarshaler",
		},
		Methods: map[string]string{
			"Decoder.Decode": "$jsonv2.UnmarshalDecode", "Decoder.InputOffset": Same, "Encoder.Encode": "$jsonv2.MarshalEncode",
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
		Quirks: Quirks{OmitZero: "v0.0.0", KeepsZeroScalars: true, NumberIsText: true, IndentsWithBlanks: true},
	}
	if standard {
		s.Imports["jsonv2"], s.Imports["jsontext"] = "encoding/json/v2", "encoding/json/jsontext"
	}
	return s
}
