package catalog

// This file has the rewrite rules of the libraries that are configured by passing
// options to each call. Their rules add helper functions to the user's package.
// Each helper must do what the library's adapter in kit/codec does, so that the
// rewritten code behaves like the candidate that was measured.

func goccySource() Source {
	return Source{Library: "goccy", Package: "github.com/goccy/go-json", StandardTypes: aliasedTypes(), HasContextMarshalers: true}
}

func goccyRules(config string) RewriteRules {
	rules := dropInRules("gojson", goccySource().Package)
	rules.addDataTypes()
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset", "Decoder.Token")
	if config == "" {
		rules.Behavior = standardBehavior()
		return rules
	}
	rules.Behavior = []string{validateRawMessage}
	rules.Methods["Encoder.Encode"] = "$encodeJSON"
	rules.encodeThroughHelpers(map[string]string{
		"jsonOptions": `var $jsonOptions = []$gojson.EncodeOptionFunc{
			$gojson.DisableHTMLEscape(),
			$gojson.DisableNormalizeUTF8(),
			$gojson.UnorderedMap(),
		}`,
		"marshalJSON": `func $marshalJSON(v $any) ([]byte, error) {
			return $gojson.MarshalWithOption(v, $jsonOptions...)
		}`,
		"marshalJSONIndent": `func $marshalJSONIndent(v $any, prefix, indent string) ([]byte, error) {
			return $gojson.MarshalIndentWithOption(v, prefix, indent, $jsonOptions...)
		}`,
		"newJSONEncoder": `func $newJSONEncoder(w $io.Writer) *$gojson.Encoder {
			enc := $gojson.NewEncoder(w)
			enc.SetEscapeHTML(false)
			return enc
		}`,
		"jsonEncoderOptions": `// $jsonEncoderOptions leaves the escaping of HTML to SetEscapeHTML, which an option would override.
		var $jsonEncoderOptions = []$gojson.EncodeOptionFunc{
			$gojson.DisableNormalizeUTF8(),
			$gojson.UnorderedMap(),
		}`,
		"encodeJSON": `func $encodeJSON(enc *$gojson.Encoder, v $any) error {
			return enc.EncodeWithOption(v, $jsonEncoderOptions...)
		}`,
	})
	return rules
}

func segmentioSource() Source {
	// Its error types are aliases too.
	return Source{
		Library:       "segmentio",
		Package:       "github.com/segmentio/encoding/json",
		StandardTypes: append(aliasedTypes(), errorTypes()...),
	}
}

func segmentioRules(config string) RewriteRules {
	rules := dropInRules("segjson", segmentioSource().Package)
	rules.addDataTypes()
	rules.Methods = streamMethods("Decoder.UseNumber", "Decoder.InputOffset")
	if config == "" {
		rules.Behavior = standardBehavior()
		return rules
	}
	rules.Behavior = []string{validateString}
	rules.encodeThroughHelpers(map[string]string{
		"jsonBuffers": `var $jsonBuffers = $sync.Pool{New: func() $any { return new([]byte) }}`,
		"marshalJSON": `func $marshalJSON(v $any) ([]byte, error) {
			buf := $jsonBuffers.Get().(*[]byte)
			var err error
			if *buf, err = $segjson.Append((*buf)[:0], v, $segjson.TrustRawMessage); err != nil {
				return nil, err
			}
			out := append([]byte{}, *buf...)
			$jsonBuffers.Put(buf)
			return out, nil
		}`,
		"marshalJSONIndent": marshalIndentHelper("$segjson"),
		"newJSONEncoder": `func $newJSONEncoder(w $io.Writer) *$segjson.Encoder {
			enc := $segjson.NewEncoder(w)
			enc.SetEscapeHTML(false)
			enc.SetSortMapKeys(false)
			enc.SetTrustRawMessage(true)
			return enc
		}`,
	})
	return rules
}

// jettisonRules replace only Marshal, since jettison does not decode.
func jettisonRules(config string) RewriteRules {
	rules := RewriteRules{
		Imports: map[string]string{"jettison": "github.com/wI2L/jettison"},
		Names:   qualifiedNames("$jettison", "Marshal"),
		Methods: map[string]string{},
	}
	if config == "" {
		rules.Behavior = []string{escapeHTML, sortMapKeys, validateString}
		return rules
	}
	options := "$jettison.NoCompact(),\n$jettison.NoNumberValidation(),\n$jettison.UnsortedMap(),\n"
	if config == "fast" {
		rules.Behavior = []string{escapeHTML, validateString}
	} else {
		options += "$jettison.NoHTMLEscaping(),\n$jettison.NoStringEscaping(),\n$jettison.NoUTF8Coercion(),\n"
	}
	rules.Names["Marshal"] = "$marshalJSON"
	rules.Helpers = map[string]string{
		"jsonOptions": "var $jsonOptions = []$jettison.Option{\n" + options + "}",
		"marshalJSON": "func $marshalJSON(v $any) ([]byte, error) {\nreturn $jettison.MarshalOpts(v, $jsonOptions...)\n}",
	}
	return rules
}

// stdRules switch to encoding/json. Its one other configuration turns off the escaping of HTML.
func stdRules(config string) RewriteRules {
	rules := dropInRules(StandardImport, "encoding/json")
	rules.addDataTypes()
	rules.Standard = true
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset", "Decoder.Token")
	if config == "" {
		rules.Behavior = standardBehavior()
		return rules
	}
	rules.Behavior = []string{sortMapKeys, validateRawMessage, validateString}
	rules.encodeThroughHelpers(map[string]string{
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
		"newJSONEncoder": `func $newJSONEncoder(w $io.Writer) *$json.Encoder {
			enc := $json.NewEncoder(w)
			enc.SetEscapeHTML(false)
			return enc
		}`,
	})
	return rules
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

// encodeThroughHelpers routes all encoding through the helpers, which must include
// marshalJSON, marshalJSONIndent and newJSONEncoder.
func (r *RewriteRules) encodeThroughHelpers(helpers map[string]string) {
	r.Helpers = helpers
	r.Imports["sync"] = "sync"
	r.Names["Marshal"] = "$marshalJSON"
	r.Names["MarshalIndent"] = "$marshalJSONIndent"
	r.Names["NewEncoder"] = "$newJSONEncoder"
}
