package catalog

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file has the rewrite rules of the libraries that are configured by passing
// options to each call. Their rules add helper functions to the user's package.
// After a change to a helper, go generate brings the library's adapter up to date.

func goccySource() Source {
	return Source{Library: "goccy", Package: goccyModule, StandardTypes: aliasedTypes(), HasContextMarshalers: true}
}

func goccyRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules := dropInRules("gojson", goccyModule)
	rules.addDataTypes()
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset", "Decoder.Token")
	rules.Behavior = standardBehavior()
	return rules, []helperGroup{goccyEncoding(w), goccyDecoding(w)}
}

func goccyEncoding(w *optionWriter) helperGroup {
	const noEscape = "DisableHTMLEscape"
	options := w.options(encodes)
	kind := sliceOf("$gojson", "EncodeOptionFunc")
	w.declare("jsonOptions", "are the options for encoding.", kind, options)
	w.declare("jsonEncoderOptions", "leaves the escaping of HTML to SetEscapeHTML, which an option would override.",
		kind, lists.Filter(options, func(o Option) bool { return o.Name != noEscape }))
	return helperGroup{
		options: options,
		names:   encodingNames(),
		methods: map[string]string{"Encoder.Encode": "$encodeJSON"},
		helpers: map[string]string{
			"marshalJSON": `func $marshalJSON(v $any) ([]byte, error) {
				return $gojson.MarshalWithOption(v, $jsonOptions...)
			}`,
			"marshalJSONIndent": `func $marshalJSONIndent(v $any, prefix, indent string) ([]byte, error) {
				return $gojson.MarshalIndentWithOption(v, prefix, indent, $jsonOptions...)
			}`,
			"newJSONEncoder": newEncoderHelper("$gojson", w.ifChanged("keepsHTML", w.named(noEscape), "enc.SetEscapeHTML(false)")),
			"encodeJSON": `func $encodeJSON(enc *$gojson.Encoder, v $any) error {
				return enc.EncodeWithOption(v, $jsonEncoderOptions...)
			}`,
		},
	}
}

// goccyDecoding copies nothing for a Decoder, which gives up each buffer that a value points into.
func goccyDecoding(w *optionWriter) helperGroup {
	options := w.options(decodes)
	w.declare("jsonDecodeOptions", "are the options for decoding.", sliceOf("$gojson", "DecodeOptionFunc"), options)
	return helperGroup{
		options: options,
		names:   map[string]string{"Unmarshal": "$unmarshalJSON"},
		methods: map[string]string{"Decoder.Decode": "$decodeJSON"},
		helpers: map[string]string{
			"unmarshalJSON": `func $unmarshalJSON(data []byte, v $any) error {
				` + copyOfInput(w) + `return $gojson.UnmarshalWithOption(data, v, $jsonDecodeOptions...)
			}`,
			"decodeJSON": `func $decodeJSON(dec *$gojson.Decoder, v $any) error {
				return dec.DecodeWithOption(v, $jsonDecodeOptions...)
			}`,
		},
	}
}

// copyOfInput returns the line with which Unmarshal keeps its promise that the caller may reuse the input.
func copyOfInput(w *optionWriter) string {
	return w.ifChanged("copiesInput", w.options(pointsIntoInput),
		"data = $bytes.Clone(data) // v will point into it, and the caller may reuse the original")
}

func segmentioSource() Source {
	// Its error types are aliases too.
	return Source{
		Library:       "segmentio",
		Package:       "github.com/segmentio/encoding/json",
		StandardTypes: append(aliasedTypes(), errorTypes()...),
	}
}

func segmentioRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules := dropInRules("segjson", segmentioSource().Package)
	rules.addDataTypes()
	rules.Methods = streamMethods("Decoder.UseNumber", "Decoder.InputOffset")
	rules.Behavior = []string{validateRawMessage, validateString}
	return rules, []helperGroup{segmentioEncoding(w), segmentioUnmarshal(w), segmentioDecoder(w)}
}

func segmentioEncoding(w *optionWriter) helperGroup {
	options := w.options(encodes)
	w.declare("jsonAppendFlags", "are the flags for encoding.", flagsOf("$segjson", "AppendFlags"), options)
	return helperGroup{
		options: options,
		names:   encodingNames(),
		helpers: map[string]string{
			"jsonBuffers": `var $jsonBuffers = $sync.Pool{New: func() $any { return new([]byte) }}`,
			"marshalJSON": `func $marshalJSON(v $any) ([]byte, error) {
				buf := $jsonBuffers.Get().(*[]byte)
				var err error
				if *buf, err = $segjson.Append((*buf)[:0], v, $jsonAppendFlags); err != nil {
					return nil, err
				}
				out := append([]byte{}, *buf...)
				$jsonBuffers.Put(buf)
				return out, nil
			}`,
			"marshalJSONIndent": marshalIndentHelper("$segjson"),
			"newJSONEncoder":    newEncoderHelper("$segjson", w.setterCalls(options)),
		},
	}
}

func segmentioUnmarshal(w *optionWriter) helperGroup {
	options := w.options(decodes)
	w.declare("jsonParseFlags", "are the flags for decoding.", flagsOf("$segjson", "ParseFlags"), options)
	return helperGroup{
		options: options,
		names:   map[string]string{"Unmarshal": "$unmarshalJSON"},
		helpers: map[string]string{
			"unmarshalJSON": `func $unmarshalJSON(data []byte, v $any) error {
				` + copyOfInput(w) + `rest, err := $segjson.Parse(data, v, $jsonParseFlags)
				if _, isSyntaxError := err.(*$segjson.SyntaxError); isSyntaxError || len(rest) == 0 {
					return err
				}
				// Only Unmarshal can make the error for data after the top-level value.
				return $segjson.Unmarshal(append([]byte("null "), rest...), new($any))
			}`,
		},
	}
}

// segmentioDecoder leaves out the options that point into the input. A Decoder
// overwrites its buffer, and would so change the values that it has returned.
func segmentioDecoder(w *optionWriter) helperGroup {
	options := w.named("DontMatchCaseInsensitiveStructFields", disallowUnknownFields, useNumber)
	var calls strings.Builder
	for _, o := range options {
		calls.WriteString(w.ifChanged("calls"+o.Name, []Option{o}, "dec."+o.Name+"()"))
	}
	return helperGroup{
		options: options,
		names:   map[string]string{"NewDecoder": "$newJSONDecoder"},
		helpers: map[string]string{
			"newJSONDecoder": `func $newJSONDecoder(r $io.Reader) *$segjson.Decoder {
				dec := $segjson.NewDecoder(r)
				` + calls.String() + `return dec
			}`,
		},
	}
}

// jettisonRules replace only Marshal, since jettison does not decode.
func jettisonRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules := RewriteRules{
		Imports:  map[string]string{"jettison": "github.com/wI2L/jettison"},
		Names:    qualifiedNames("$jettison", "Marshal"),
		Methods:  map[string]string{},
		Behavior: []string{escapeHTML, sortMapKeys, validateString},
	}
	options := w.options(anyOption)
	w.declare("jsonOptions", "are the options for encoding.", sliceOf("$jettison", "Option"), options)
	return rules, []helperGroup{{
		options: options,
		names:   map[string]string{"Marshal": "$marshalJSON"},
		helpers: map[string]string{
			"marshalJSON": `func $marshalJSON(v $any) ([]byte, error) {
				return $jettison.MarshalOpts(v, $jsonOptions...)
			}`,
		},
	}}
}

// stdRules switch to encoding/json. Its one option turns off the escaping of HTML.
func stdRules(w *optionWriter) (RewriteRules, []helperGroup) {
	rules := dropInRules(StandardImport, "encoding/json")
	rules.addDataTypes()
	rules.Standard = true
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset", "Decoder.Token")
	rules.Behavior = slices.DeleteFunc(standardBehavior(), func(setting string) bool { return setting == escapeHTML })
	options := w.options(anyOption)
	return rules, []helperGroup{{
		options: options,
		names:   encodingNames(),
		helpers: map[string]string{
			"jsonSink": `// $jsonSink is an encoder that keeps its own output.
			type $jsonSink struct {
				enc *$json.Encoder
				out []byte
			}

			func (s *$jsonSink) Write(p []byte) (int, error) {
				s.out = append(s.out, p...)
				return len(p), nil
			}`,
			"jsonSinks": `var $jsonSinks $sync.Pool`,
			"marshalJSON": `// $marshalJSON is Marshal without HTML escaping, which only an Encoder offers.
			func $marshalJSON(v $any) ([]byte, error) {
				s, _ := $jsonSinks.Get().(*$jsonSink)
				if s == nil {
					s = new($jsonSink)
					s.enc = $newJSONEncoder(s)
				}
				if err := s.enc.Encode(v); err != nil {
					return nil, err
				}
				out := $bytes.TrimSuffix(s.out, []byte("\n"))
				s.out = nil
				$jsonSinks.Put(s)
				return out, nil
			}`,
			"marshalJSONIndent": marshalIndentHelper("$json"),
			"newJSONEncoder":    newEncoderHelper("$json", w.setterCalls(options)),
		},
	}}
}

// encodingNames route all encoding through helpers.
func encodingNames() map[string]string {
	return map[string]string{"Marshal": "$marshalJSON", "MarshalIndent": "$marshalJSONIndent", "NewEncoder": "$newJSONEncoder"}
}

// setterCalls returns the lines that give the Encoder enc the options, each of which has a method such as SetEscapeHTML.
func (w *optionWriter) setterCalls(options []Option) string {
	var calls strings.Builder
	for _, o := range options {
		calls.WriteString(w.ifChanged("callsSet"+o.Name, []Option{o}, "enc."+setterCall(o.value(!o.Default))))
	}
	return calls.String()
}

// newEncoderHelper returns a helper that calls the library's NewEncoder, and then runs some lines on the result, enc.
func newEncoderHelper(library, lines string) string {
	return `func $newJSONEncoder(w $io.Writer) *` + library + `.Encoder {
		enc := ` + library + `.NewEncoder(w)
		` + lines + `return enc
	}`
}

// marshalIndentHelper returns a helper that calls $marshalJSON and then the library's Indent.
func marshalIndentHelper(library string) string {
	return `func $marshalJSONIndent(v $any, prefix, indent string) ([]byte, error) {
		data, err := $marshalJSON(v)
		if err != nil {
			return nil, err
		}
		var out $bytes.Buffer
		err = ` + library + `.Indent(&out, data, prefix, indent)
		return out.Bytes(), err
	}`
}
