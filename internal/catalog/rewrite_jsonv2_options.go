package catalog

import (
	"maps"
	"strings"
)

// This file has the rules for json/v2 with options. Its helpers have exported names, so package swap
// declares them once for each module. They offer the API of encoding/json, which json/v2 itself does not.

// jsonV2OptionRules returns the rules for json/v2 with options.
func jsonV2OptionRules(w *optionWriter, packages v2Packages) (RewriteRules, []helperGroup) {
	rules := packages.rules()
	// Marshaler and Unmarshaler stay: they have the same methods, and may be part of the user's API.
	rules.Names = map[string]string{}
	rules.Methods = streamMethods("Decoder.More", "Decoder.UseNumber", "Decoder.InputOffset")
	hasLegacyErrors := w.mayBeChanged(w.named(legacyErrors))
	if hasLegacyErrors && !packages.isStandard() {
		maps.Copy(rules.Names, qualifiedNames("$"+v1Package, errorTypes()...))
	}

	options := w.options(anyOption)
	w.declare("Options", "are the ways in which this module's JSON departs from the defaults of json/v2.", joinedOptions(), options)
	helpers := map[string]string{
		"Marshal":       v2Marshal,
		"MarshalIndent": v2MarshalIndent,
		"Unmarshal":     v2Unmarshal,
		"Valid":         v2Valid,
		"NewDecoder":    v2NewDecoder,
		"Decoder":       v2Decoder + v2ReadError(hasLegacyErrors),
		"errorReader":   v2ErrorReader,
		"keepNumber":    v2KeepNumber,
		"NewEncoder":    v2NewEncoder,
		"Encoder":       v2Encoder,
		"buffers":       v2Buffers,

		"Decoder.DisallowUnknownFields": v2DisallowUnknownFields,
		"Decoder.UseNumber":             v2UseNumber,
		"Decoder.More":                  v2More,
		"Decoder.Buffered":              v2Buffered,
		"Decoder.InputOffset":           v2InputOffset,
		"Encoder.SetEscapeHTML":         v2SetEscapeHTML,
		"Encoder.SetIndent":             v2SetIndent,
	}
	if packages.isStandard() {
		// A file imports a package under one name only.
		for name, helper := range helpers {
			helpers[name] = strings.ReplaceAll(helper, "$"+StandardImport+".", "$"+v1Package+".")
		}
	}
	names := map[string]string{}
	for _, name := range []string{"Marshal", "MarshalIndent", "Unmarshal", "Valid", "NewDecoder", "Decoder", "NewEncoder", "Encoder"} {
		names[name] = "$" + name
	}
	return rules, []helperGroup{{
		options: options, always: true, names: names, helpers: helpers,
		adapterCode: "c.ReadArray = func(r $io.Reader, next func() any) error { return readArray(r, next, $Options) }",
	}}
}

// joinedOptions is the collection of json/v2.
func joinedOptions() collection {
	return collection{
		goType:  "$jsonv2.Options",
		element: func(o Option) string { return "$" + o.declaredIn + "." + o.Name + "(true)" },
		start:   "$jsonv2.JoinOptions(\n", separator: ",", terminator: ",", end: ")",
		empty: "$jsonv2.JoinOptions()",
		add:   "%[1]s = $jsonv2.JoinOptions(%[1]s, %[2]s)",
	}
}

const v2Marshal = `// $Marshal returns the JSON encoding of v.
func $Marshal(v $any) ([]byte, error) {
	data, err := $jsonv2.Marshal(v, $Options)
	if err != nil {
		return nil, err // json/v2 also returns what it had written so far
	}
	return data, nil
}`

const v2MarshalIndent = `// $MarshalIndent is like $Marshal, but starts each element on a new line, after prefix and copies of indent.
func $MarshalIndent(v $any, prefix, indent string) ([]byte, error) {
	data, err := $Marshal(v)
	if err != nil {
		return nil, err
	}
	// The options of json/v2 for this panic on anything but spaces and tabs.
	var indented $bytes.Buffer
	if err := $json.Indent(&indented, data, prefix, indent); err != nil {
		return nil, err
	}
	return indented.Bytes(), nil
}`

const v2Unmarshal = `// $Unmarshal decodes data into the value that v points to.
func $Unmarshal(data []byte, v $any) error {
	return $jsonv2.Unmarshal(data, v, $Options)
}`

const v2Valid = `// $Valid reports whether data is one JSON value.
func $Valid(data []byte) bool {
	return $jsontext.Value(data).IsValid($Options)
}`

const v2NewDecoder = `// $NewDecoder returns a decoder that reads from r. It may read beyond the values that it is asked for.
func $NewDecoder(r $io.Reader) *$Decoder {
	in := &$errorReader{r: r}
	return &$Decoder{in: in, text: $jsontext.NewDecoder(in, $Options), options: $Options}
}`

const v2Decoder = `// A $Decoder reads JSON values from a stream, as that of encoding/json does.
type $Decoder struct {
	in      *$errorReader
	text    *$jsontext.Decoder
	options $jsonv2.Options
	// err is what has ended the stream.
	err error
	// peeked is set if More has looked at the next value.
	peeked bool
}

// Decode reads the next value into what v points to. At the end of the stream it returns io.EOF.
func (d *$Decoder) Decode(v $any) error {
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
	return $jsonv2.Unmarshal(value, v, d.options)
}`

const v2DisallowUnknownFields = `// DisallowUnknownFields makes it an error if an object has a key that matches no field of its struct.
func (d *$Decoder) DisallowUnknownFields() {
	d.options = $jsonv2.JoinOptions(d.options, $jsonv2.RejectUnknownMembers(true))
}`

const v2UseNumber = `// UseNumber makes a number in an interface a Number of encoding/json, and not a float64.
func (d *$Decoder) UseNumber() {
	d.options = $jsonv2.JoinOptions(d.options, $jsonv2.WithUnmarshalers($jsonv2.UnmarshalFromFunc($keepNumber)))
}`

const v2More = `// More reports whether Decode has another value to return, or an error other than io.EOF.
func (d *$Decoder) More() bool {
	d.peeked = true
	kind := d.text.PeekKind()
	if kind != 0 {
		return kind != ']' && kind != '}'
	}
	if d.err == nil {
		_, err := d.text.ReadValue()
		d.err = d.readError(err)
	}
	return d.err != $io.EOF
}`

const v2Buffered = `// Buffered returns the data that has been read and not yet decoded. It is valid until the next call of Decode.
func (d *$Decoder) Buffered() $io.Reader {
	return $bytes.NewReader(d.text.UnreadBuffer())
}`

const v2InputOffset = `// InputOffset returns the offset of the end of the last value, or after More that of the start of the next.
func (d *$Decoder) InputOffset() int64 {
	offset := d.text.InputOffset()
	unread := d.text.UnreadBuffer()
	if next := $bytes.TrimLeft(unread, " \t\r\n"); d.peeked && len(next) > 0 {
		offset += int64(len(unread) - len(next))
	}
	return offset
}`

// v2ReadError returns the unexported method of the Decoder.
func v2ReadError(hasLegacyErrors bool) string {
	syntaxError := ""
	if hasLegacyErrors {
		syntaxError = `// Only Unmarshal can make a SyntaxError.
		var syntaxError *$jsonv1.SyntaxError
		if $errors.As($jsonv2.Unmarshal(d.text.UnreadBuffer(), new($jsontext.Value), d.options), &syntaxError) {
			syntaxError.Offset += d.text.InputOffset()
			return syntaxError
		}
		`
	}
	return `

	// readError returns the error to report for one from d.text, which wraps those that callers compare with ==.
	func (d *$Decoder) readError(err error) error {
		switch {
		case err == $io.EOF:
			return err
		case d.in.err != nil && d.in.err != $io.EOF:
			return d.in.err
		case $errors.Is(err, $io.ErrUnexpectedEOF):
			return $io.ErrUnexpectedEOF
		}
		` + syntaxError + `return err
	}`
}

const v2ErrorReader = `// An $errorReader remembers why its last read gave no data. It also hides a
// *bytes.Buffer from jsontext, which would not allow further writes to that.
type $errorReader struct {
	r   $io.Reader
	err error
}

func (e *$errorReader) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	e.err = nil
	if n == 0 {
		e.err = err
	}
	return n, err
}`

const v2KeepNumber = `// $keepNumber decodes a number as a Number if v points to an empty interface, of whatever name.
// It leaves all else to json/v2, such as an interface that holds a pointer to decode into.
func $keepNumber(dec *$jsontext.Decoder, v $any) error {
	target := $reflect.ValueOf(v).Elem()
	if target.Kind() != $reflect.Interface || target.NumMethod() > 0 || dec.PeekKind() != '0' {
		return $errors.ErrUnsupported
	}
	if held := target.Elem(); held.Kind() == $reflect.Pointer && !held.IsNil() {
		return $errors.ErrUnsupported
	}
	number, err := dec.ReadValue()
	if err != nil {
		return err
	}
	target.Set($reflect.ValueOf($json.Number(number)))
	return nil
}`

const v2NewEncoder = `// $NewEncoder returns an encoder that writes to w.
func $NewEncoder(w $io.Writer) *$Encoder {
	return &$Encoder{w: w, options: $Options}
}`

const v2Encoder = `// An $Encoder writes JSON values to a stream, as that of encoding/json does.
type $Encoder struct {
	w              $io.Writer
	options        $jsonv2.Options
	prefix, indent string
	// err is the error of the write that has ended the stream.
	err error
}

// Encode writes v and a newline. If v cannot be encoded, it writes nothing.
func (e *$Encoder) Encode(v $any) error {
	if e.err != nil {
		return e.err
	}
	out := $buffers.Get().(*$bytes.Buffer)
	defer $buffers.Put(out)
	out.Reset()
	if err := $jsonv2.MarshalWrite(out, v, e.options); err != nil {
		return err
	}
	if e.prefix != "" || e.indent != "" {
		compact := out.Bytes()
		out = new($bytes.Buffer)
		if err := $json.Indent(out, compact, e.prefix, e.indent); err != nil {
			return err
		}
	}
	out.WriteByte('\n')
	_, e.err = e.w.Write(out.Bytes())
	return e.err
}`

const v2SetEscapeHTML = `// SetEscapeHTML says whether <, > and & are escaped in strings.
func (e *$Encoder) SetEscapeHTML(on bool) {
	e.options = $jsonv2.JoinOptions(e.options, $jsontext.EscapeForHTML(on))
}`

const v2SetIndent = `// SetIndent makes each element start on a new line, after prefix and copies of indent. Two empty strings turn that off.
func (e *$Encoder) SetIndent(prefix, indent string) {
	e.prefix = prefix
	e.indent = indent
}`

const v2Buffers = `// $buffers hold a value's JSON until all of it is there.
var $buffers = $sync.Pool{New: func() $any { return new($bytes.Buffer) }}`
