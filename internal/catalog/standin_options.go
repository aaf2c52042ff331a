package catalog

import "maps"

// The configurations here are options to each call, so they need helpers. Those
// do just what the adapters under kit/codec do.

func goccy(config string) StandIn {
	s := dropIn("gojson", "github.com/goccy/go-json").withAliases()
	s.Methods = methods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset", "Decoder.Token")
	s.Quirks = Quirks{Errors: TwinErrors, OmitZero: "v0.12.0"}
	if config == "" {
		return s
	}
	s.Methods["Encoder.Encode"] = "$encodeJSON"
	return s.withEncoding(map[string]string{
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
		"encodeJSON": `func $encodeJSON(enc *$gojson.Encoder, v $any) error {
			return enc.EncodeWithOption(v, $jsonOptions...)
		}`,
	})
}

func segmentio(config string) StandIn {
	s := dropIn("segjson", "github.com/segmentio/encoding/json").withAliases()
	s.Methods = methods("Decoder.UseNumber", "Decoder.InputOffset")
	s.Quirks = Quirks{Errors: StandardErrors}
	if config == "" {
		return s
	}
	return s.withEncoding(map[string]string{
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
		"marshalJSONIndent": indentWith("$segjson"),
		"newJSONEncoder": `func $newJSONEncoder(w $io.Writer) *$segjson.Encoder {
			enc := $segjson.NewEncoder(w)
			enc.SetEscapeHTML(false)
			enc.SetSortMapKeys(false)
			enc.SetTrustRawMessage(true)
			return enc
		}`,
	})
}

func unescaped() StandIn {
	s := StandIn{
		Standard: true, Names: map[string]string{}, Imports: map[string]string{"json": "encoding/json"},
		Quirks: Quirks{Errors: StandardErrors, OmitZero: "v0.0.0"},
	}
	return s.withEncoding(map[string]string{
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
		"marshalJSONIndent": indentWith("$json"),
		"newJSONEncoder": `func $newJSONEncoder(w $io.Writer) *$json.Encoder {
			enc := $json.NewEncoder(w)
			enc.SetEscapeHTML(false)
			return enc
		}`,
	})
}

func indentWith(library string) string {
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

// withEncoding routes all encoding through helpers.
func (s StandIn) withEncoding(helpers map[string]string) StandIn {
	s.Helpers = helpers
	maps.Copy(s.Imports, map[string]string{"bytes": "bytes", "io": "io", "sync": "sync"})
	maps.Copy(s.Names, map[string]string{"Marshal": "$marshalJSON", "MarshalIndent": "$marshalJSONIndent", "NewEncoder": "$newJSONEncoder"})
	return s
}
