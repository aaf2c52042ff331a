package record

// A libraryPackage says what to change in one package of a JSON library, in any of its versions.
type libraryPackage struct {
	// library is the library's name in the ids of candidates.
	library string
	// hooks has the functions to wrap, by [nameOf]. A version need not have them all.
	hooks map[string]hook
	// required names those of them without which most calls would be missed.
	required []string
	// accessors has methods to add, by the name of their struct type. They give a wrapper
	// in another package the reader or writer that the struct keeps to itself.
	accessors map[string]string
}

// LibraryOf returns the name of the library that a package belongs to, or "" unless [PatchLibrary] changes it.
func LibraryOf(importPath string) string { return describePackage(importPath).library }

func describePackage(importPath string) libraryPackage {
	const sonic = "github.com/bytedance/sonic"
	const jsonv2 = "github.com/go-json-experiment/json"
	switch importPath {
	case "github.com/json-iterator/go":
		return jsoniterPackage()
	case "github.com/goccy/go-json":
		return goccyPackage()
	case "github.com/goccy/go-json/internal/decoder":
		return libraryPackage{library: "goccy", accessors: map[string]string{"Stream": readerAccessor("Stream", "r")}}
	case sonic:
		// The other functions of this package go on to those below, or else to encoding/json.
		hooks := map[string]hook{
			"(frozenConfig).UnmarshalFromString":  decodes(),
			"(*frozenConfig).UnmarshalFromString": decodes(),
		}
		return libraryPackage{library: "sonic", hooks: hooks}
	case sonic + "/encoder":
		return libraryPackage{library: "sonic", hooks: sonicEncoderHooks()}
	case sonic + "/internal/encoder":
		return libraryPackage{library: "sonic", hooks: sonicEncoderHooks(), required: []string{"Encode", "EncodeInto"}}
	case sonic + "/decoder", sonic + "/internal/decoder", sonic + "/internal/decoder/api":
		// The Decoder has moved from each of these packages to the next.
		return libraryPackage{library: "sonic", hooks: map[string]hook{"(*Decoder).Decode": sonicDecode()}}
	case "github.com/segmentio/encoding/json":
		hooks := map[string]hook{"Append": segmentioAppend(), "Parse": segmentioParse(), "Unmarshal": decodes()}
		return libraryPackage{library: "segmentio", hooks: hooks, required: []string{"Append", "Parse"}}
	case jsonv2, "encoding/json/v2":
		return jsonv2Package()
	case jsonv2 + "/v1":
		// Its other functions go on to those of json/v2.
		return libraryPackage{library: "jsonv2", hooks: map[string]hook{"(*Encoder).Encode": writes("&$receiver.w")}}
	case jsonv2 + "/jsontext", "encoding/json/jsontext":
		return libraryPackage{library: "jsonv2", accessors: map[string]string{
			"Decoder": readerAccessor("Decoder", "s.rd"),
			"Encoder": "func (e *Encoder) MarshalbenchWriter() *io.Writer { return &e.s.wr }",
		}}
	}
	return libraryPackage{}
}

func readerAccessor(typeName, field string) string {
	return "func (x *" + typeName + ") MarshalbenchReader() *io.Reader { return &x." + field + " }"
}

// jsoniterPackage wraps the methods of a frozen configuration, which the package's functions and presets all use.
func jsoniterPackage() libraryPackage {
	return libraryPackage{
		library: "jsoniter",
		hooks: map[string]hook{
			"(*frozenConfig).Marshal":             encodes(),
			"(*frozenConfig).MarshalToString":     encodes(),
			"(*frozenConfig).Unmarshal":           decodes(),
			"(*frozenConfig).UnmarshalFromString": decodes(),
			"(*Decoder).Decode":                   reads("$receiver.Buffered()", "&$receiver.iter.reader"),
			"(*Encoder).Encode":                   writes("&$receiver.stream.out"),
		},
		required: []string{"(*frozenConfig).Marshal", "(*frozenConfig).Unmarshal", "(*Decoder).Decode", "(*Encoder).Encode"},
	}
}

func goccyPackage() libraryPackage {
	hooks := map[string]hook{"MarshalIndent": encodes(), "MarshalIndentWithOption": encodes()}
	for _, suffix := range []string{"", "WithOption", "Context", "NoEscape", "Of"} {
		hooks["Marshal"+suffix] = encodes()
		hooks["Unmarshal"+suffix] = decodes()
		hooks["(*Encoder).Encode"+suffix] = writes("&$receiver.w")
		hooks["(*Decoder).Decode"+suffix] = reads("$receiver.Buffered()", "$receiver.s.MarshalbenchReader()")
	}
	return libraryPackage{
		library:  "goccy",
		hooks:    hooks,
		required: []string{"Marshal", "Unmarshal", "(*Decoder).Decode", "(*Encoder).Encode"},
		// Early versions have the stream in this package.
		accessors: map[string]string{"stream": readerAccessor("stream", "r")},
	}
}

func sonicEncoderHooks() map[string]hook {
	return map[string]hook{"Encode": encodes(), "EncodeIndented": encodes(), "EncodeInto": sonicEncodeInto()}
}

func jsonv2Package() libraryPackage {
	return libraryPackage{
		library: "jsonv2",
		hooks: map[string]hook{
			"Marshal":         encodes(),
			"MarshalWrite":    writes("&$first"),
			"MarshalEncode":   jsonv2MarshalEncode(),
			"Unmarshal":       decodes(),
			"UnmarshalRead":   reads("nil", "&$first"),
			"UnmarshalDecode": reads("$recorder.ReaderOf($first.UnreadBuffer())", "$first.MarshalbenchReader()"),
		},
		required: []string{"Marshal", "Unmarshal"},
	}
}
