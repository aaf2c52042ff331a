// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

//go:build !goexperiment.jsonv2

package jsonv2

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: []string{
			"EscapeForHTML",
			"EscapeForJS",
			"Deterministic",
			"FormatNilSliceAsNull",
			"FormatNilMapAsNull",
			"PreserveRawStrings",
			"FormatDurationAsNano",
			"FormatByteArrayAsArray",
			"FormatBytesWithLegacySemantics",
			"ParseBytesWithLooseRFC4648",
			"ParseTimeWithLooseRFC3339",
			"UnmarshalArrayFromAnyLength",
			"OmitEmptyWithLegacySemantics",
			"MatchCaseInsensitiveNames",
			"MatchCaseSensitiveDelimiter",
			"AllowInvalidUTF8",
			"AllowDuplicateNames",
			"StringifyWithLegacySemantics",
			"MergeWithLegacySemantics",
			"CallMethodsWithLegacySemantics",
			"ReportErrorsWithLegacySemantics",
			"RejectUnknownMembers",
			"StringifyNumbers",
			"OmitZeroStructFields",
			"CanonicalizeRawInts",
			"CanonicalizeRawFloats",
			"ReorderRawObjects",
			"SpaceAfterColon",
			"SpaceAfterComma",
			"Multiline",
			"WithNumber",
		},
		Configs: map[string][]string{
			"": {},
			"compat": {
				"EscapeForHTML",
				"EscapeForJS",
				"Deterministic",
				"FormatNilSliceAsNull",
				"FormatNilMapAsNull",
				"PreserveRawStrings",
				"FormatDurationAsNano",
				"FormatByteArrayAsArray",
				"FormatBytesWithLegacySemantics",
				"ParseBytesWithLooseRFC4648",
				"ParseTimeWithLooseRFC3339",
				"UnmarshalArrayFromAnyLength",
				"OmitEmptyWithLegacySemantics",
				"MatchCaseInsensitiveNames",
				"MatchCaseSensitiveDelimiter",
				"AllowInvalidUTF8",
				"AllowDuplicateNames",
				"StringifyWithLegacySemantics",
				"MergeWithLegacySemantics",
				"CallMethodsWithLegacySemantics",
				"ReportErrorsWithLegacySemantics",
			},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	Options jsonv2.Options
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.Options = jsonv2.JoinOptions()
	if on["EscapeForHTML"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.EscapeForHTML(true))
	}
	if on["EscapeForJS"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.EscapeForJS(true))
	}
	if on["Deterministic"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.Deterministic(true))
	}
	if on["FormatNilSliceAsNull"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.FormatNilSliceAsNull(true))
	}
	if on["FormatNilMapAsNull"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.FormatNilMapAsNull(true))
	}
	if on["PreserveRawStrings"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.PreserveRawStrings(true))
	}
	if on["FormatDurationAsNano"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.FormatDurationAsNano(true))
	}
	if on["FormatByteArrayAsArray"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.FormatByteArrayAsArray(true))
	}
	if on["FormatBytesWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.FormatBytesWithLegacySemantics(true))
	}
	if on["ParseBytesWithLooseRFC4648"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.ParseBytesWithLooseRFC4648(true))
	}
	if on["ParseTimeWithLooseRFC3339"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.ParseTimeWithLooseRFC3339(true))
	}
	if on["UnmarshalArrayFromAnyLength"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.UnmarshalArrayFromAnyLength(true))
	}
	if on["OmitEmptyWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.OmitEmptyWithLegacySemantics(true))
	}
	if on["MatchCaseInsensitiveNames"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.MatchCaseInsensitiveNames(true))
	}
	if on["MatchCaseSensitiveDelimiter"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.MatchCaseSensitiveDelimiter(true))
	}
	if on["AllowInvalidUTF8"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.AllowInvalidUTF8(true))
	}
	if on["AllowDuplicateNames"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.AllowDuplicateNames(true))
	}
	if on["StringifyWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.StringifyWithLegacySemantics(true))
	}
	if on["MergeWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.MergeWithLegacySemantics(true))
	}
	if on["CallMethodsWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.CallMethodsWithLegacySemantics(true))
	}
	if on["ReportErrorsWithLegacySemantics"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv1.ReportErrorsWithLegacySemantics(true))
	}
	if on["RejectUnknownMembers"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.RejectUnknownMembers(true))
	}
	if on["StringifyNumbers"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.StringifyNumbers(true))
	}
	if on["OmitZeroStructFields"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsonv2.OmitZeroStructFields(true))
	}
	if on["CanonicalizeRawInts"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.CanonicalizeRawInts(true))
	}
	if on["CanonicalizeRawFloats"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.CanonicalizeRawFloats(true))
	}
	if on["ReorderRawObjects"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.ReorderRawObjects(true))
	}
	if on["SpaceAfterColon"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.SpaceAfterColon(true))
	}
	if on["SpaceAfterComma"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.SpaceAfterComma(true))
	}
	if on["Multiline"] {
		h.Options = jsonv2.JoinOptions(h.Options, jsontext.Multiline(true))
	}
	if on["WithNumber"] {
		h.Options = withNumber(h.Options)
	}
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	c.ReadArray = func(r io.Reader, next func() any) error { return readArray(r, next, h.Options) }
	c.Marshal = h.Marshal
	c.MarshalIndent = h.MarshalIndent
	c.Unmarshal = h.Unmarshal
	c.Valid = h.Valid
	c.NewDecoder = func(stream io.Reader) codec.Decoder { return h.NewDecoder(stream) }
	c.NewEncoder = func(stream io.Writer) codec.Encoder { return h.NewEncoder(stream) }
	return c
}

// A Decoder reads JSON values from a stream, as that of encoding/json does.
type Decoder struct {
	in      *errorReader
	text    *jsontext.Decoder
	options jsonv2.Options
	// err is what has ended the stream.
	err error
	// peeked is set if More has looked at the next value.
	peeked bool
}

// Decode reads the next value into what v points to. At the end of the stream it returns io.EOF.
func (d *Decoder) Decode(v any) error {
	if d.err != nil {
		return d.err
	}
	// The whole value is read first, so that the stream can go on if it does not fit v.
	value, err := d.text.ReadValue()
	if err != nil {
		d.err = d.readError(err)
		return d.err
	}
	d.peeked = false
	return jsonv2.Unmarshal(value, v, d.options)
}

// readError returns the error to report for one from d.text, which wraps those that callers compare with ==.
func (d *Decoder) readError(err error) error {
	switch {
	case err == io.EOF:
		return err
	case d.in.err != nil && d.in.err != io.EOF:
		return d.in.err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return io.ErrUnexpectedEOF
	}
	// Only Unmarshal can make a SyntaxError.
	var syntaxError *jsonv1.SyntaxError
	if errors.As(jsonv2.Unmarshal(d.text.UnreadBuffer(), new(jsontext.Value), d.options), &syntaxError) {
		syntaxError.Offset += d.text.InputOffset()
		return syntaxError
	}
	return err
}

// Buffered returns the data that has been read and not yet decoded. It is valid until the next call of Decode.
func (d *Decoder) Buffered() io.Reader {
	return bytes.NewReader(d.text.UnreadBuffer())
}

// DisallowUnknownFields makes it an error if an object has a key that matches no field of its struct.
func (d *Decoder) DisallowUnknownFields() {
	d.options = jsonv2.JoinOptions(d.options, jsonv2.RejectUnknownMembers(true))
}

// InputOffset returns the offset of the end of the last value, or after More that of the start of the next.
func (d *Decoder) InputOffset() int64 {
	offset := d.text.InputOffset()
	unread := d.text.UnreadBuffer()
	if next := bytes.TrimLeft(unread, " \t\r\n"); d.peeked && len(next) > 0 {
		offset += int64(len(unread) - len(next))
	}
	return offset
}

// More reports whether another value follows. If the stream ends or cannot be
// read, it returns false, and the next call of More or Decode reads again.
func (d *Decoder) More() bool {
	d.peeked = true
	d.text.PeekKind()
	next := bytes.TrimLeft(d.text.UnreadBuffer(), " \t\r\n")
	if len(next) == 0 {
		_, _ = d.text.ReadValue() // takes the error that PeekKind has kept
		return false
	}
	return next[0] != ']' && next[0] != '}'
}

// UseNumber makes a number in an interface a Number of encoding/json, and not a float64.
func (d *Decoder) UseNumber() {
	unmarshalers, _ := jsonv2.GetOption(d.options, jsonv2.WithUnmarshalers)
	unmarshalers = jsonv2.JoinUnmarshalers(unmarshalers, jsonv2.UnmarshalFromFunc(keepNumber))
	d.options = jsonv2.JoinOptions(d.options, jsonv2.WithUnmarshalers(unmarshalers))
}

// An Encoder writes JSON values to a stream, as that of encoding/json does.
type Encoder struct {
	w              io.Writer
	options        jsonv2.Options
	prefix, indent string
	// err is the error of the write that has ended the stream.
	err error
}

// Encode writes v and a newline. If v cannot be encoded, it writes nothing.
func (e *Encoder) Encode(v any) error {
	if e.err != nil {
		return e.err
	}
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	if err := jsonv2.MarshalWrite(out, v, e.options); err != nil {
		return err
	}
	if e.prefix != "" || e.indent != "" {
		compact := out.Bytes()
		out = new(bytes.Buffer)
		if err := json.Indent(out, compact, e.prefix, e.indent); err != nil {
			return err
		}
	}
	out.WriteByte('\n')
	_, e.err = e.w.Write(out.Bytes())
	return e.err
}

// SetEscapeHTML says whether <, > and & are escaped in strings.
func (e *Encoder) SetEscapeHTML(on bool) {
	e.options = jsonv2.JoinOptions(e.options, jsontext.EscapeForHTML(on))
}

// SetIndent makes each element start on a new line, after prefix and copies of indent. Two empty strings turn that off.
func (e *Encoder) SetIndent(prefix, indent string) {
	e.prefix = prefix
	e.indent = indent
}

// Marshal returns the JSON encoding of v.
func (h *Helpers) Marshal(v any) ([]byte, error) {
	data, err := jsonv2.Marshal(v, h.Options)
	if err != nil {
		return nil, err // json/v2 also returns what it had written so far
	}
	return data, nil
}

// MarshalIndent is like Marshal, but starts each element on a new line, after prefix and copies of indent.
func (h *Helpers) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	data, err := h.Marshal(v)
	if err != nil {
		return nil, err
	}
	// The options of json/v2 for this panic on anything but spaces and tabs.
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, prefix, indent); err != nil {
		return nil, err
	}
	return indented.Bytes(), nil
}

// NewDecoder returns a decoder that reads from r. It may read beyond the values that it is asked for.
func (h *Helpers) NewDecoder(r io.Reader) *Decoder {
	in := &errorReader{r: r}
	// An error in text ends the stream. So duplicate keys and invalid UTF-8 are left
	// to Decode, which refuses only the one value if the options do not allow them.
	text := jsontext.NewDecoder(in, h.Options, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &Decoder{in: in, text: text, options: h.Options}
}

// NewEncoder returns an encoder that writes to w.
func (h *Helpers) NewEncoder(w io.Writer) *Encoder {
	return &Encoder{w: w, options: h.Options}
}

// Unmarshal decodes data into the value that v points to.
func (h *Helpers) Unmarshal(data []byte, v any) error {
	return jsonv2.Unmarshal(data, v, h.Options)
}

// Valid reports whether data is one JSON value.
func (h *Helpers) Valid(data []byte) bool {
	return jsontext.Value(data).IsValid(h.Options)
}

// buffers hold a value's JSON until all of it is there.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// An errorReader remembers why its last read gave no data. It also hides a
// *bytes.Buffer from jsontext, which would not allow further writes to that.
type errorReader struct {
	r   io.Reader
	err error
}

func (e *errorReader) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	e.err = nil
	if n == 0 {
		e.err = err
	}
	return n, err
}

// keepNumber decodes a number as a Number if v points to an empty interface, of whatever name.
// It leaves all else to json/v2, such as an interface that holds a pointer to decode into.
func keepNumber(dec *jsontext.Decoder, v any) error {
	target := reflect.ValueOf(v).Elem()
	if target.Kind() != reflect.Interface || target.NumMethod() > 0 || dec.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	if held := target.Elem(); held.Kind() == reflect.Pointer && !held.IsNil() {
		return errors.ErrUnsupported
	}
	number, err := dec.ReadValue()
	if err != nil {
		return err
	}
	target.Set(reflect.ValueOf(json.Number(number)))
	return nil
}

func marshalNumber(enc *jsontext.Encoder, n json.Number) error {
	container, tokens := enc.StackIndex(enc.StackDepth())
	if container == '{' && tokens%2 == 0 {
		// As the key of a map, a Number may be any string.
		return enc.WriteToken(jsontext.String(string(n)))
	}
	return jsonv1.Number(n).MarshalJSONTo(enc)
}

func unmarshalNumber(dec *jsontext.Decoder, n *json.Number) error {
	container, tokens := dec.StackIndex(dec.StackDepth())
	if container == '{' && tokens%2 == 0 {
		// As the key of a map, a Number may be any string.
		return jsonv2.UnmarshalDecode(dec, (*string)(n))
	}
	return (*jsonv1.Number)(n).UnmarshalJSONFrom(dec)
}

// withNumber adds support for the Number of encoding/json, which json/v2 takes for a string before Go 1.27.
func withNumber(options jsonv2.Options) jsonv2.Options {
	marshalers, _ := jsonv2.GetOption(options, jsonv2.WithMarshalers)
	marshalers = jsonv2.JoinMarshalers(marshalers, jsonv2.MarshalToFunc(marshalNumber))
	unmarshalers, _ := jsonv2.GetOption(options, jsonv2.WithUnmarshalers)
	unmarshalers = jsonv2.JoinUnmarshalers(unmarshalers, jsonv2.UnmarshalFromFunc(unmarshalNumber))
	return jsonv2.JoinOptions(options, jsonv2.WithMarshalers(marshalers), jsonv2.WithUnmarshalers(unmarshalers))
}
