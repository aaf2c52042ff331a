package catalog

// This file has the Decoder and the Encoder that json/v2 with options gets in the place of encoding/json's.

const v2NewDecoder = `// $NewDecoder returns a decoder that reads from r. It may read beyond the values that it is asked for.
func $NewDecoder(r $io.Reader) *$Decoder {
	in := &$errorReader{r: r}
	// An error in text ends the stream. So duplicate keys and invalid UTF-8 are left
	// to Decode, which refuses only the one value if the options do not allow them.
	text := $jsontext.NewDecoder(in, $Options, $jsontext.AllowDuplicateNames(true), $jsontext.AllowInvalidUTF8(true))
	return &$Decoder{in: in, text: text, options: $Options}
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
	unmarshalers, _ := $jsonv2.GetOption(d.options, $jsonv2.WithUnmarshalers)
	unmarshalers = $jsonv2.JoinUnmarshalers(unmarshalers, $jsonv2.UnmarshalFromFunc($keepNumber))
	d.options = $jsonv2.JoinOptions(d.options, $jsonv2.WithUnmarshalers(unmarshalers))
}`

// v2More returns the method More, which encoding/json has changed with its move to json/v2.
func v2More(engineV2 bool) string {
	if engineV2 {
		return v2MoreOfEngineV2
	}
	return v2MoreOfEngineV1
}

const v2MoreOfEngineV1 = `// More reports whether another value follows. If the stream ends or cannot be
// read, it returns false, and the next call of More or Decode reads again.
func (d *$Decoder) More() bool {
	d.peeked = true
	d.text.PeekKind()
	next := $bytes.TrimLeft(d.text.UnreadBuffer(), " \t\r\n")
	if len(next) == 0 {
		_, _ = d.text.ReadValue() // takes the error that PeekKind has kept
		return false
	}
	return next[0] != ']' && next[0] != '}'
}`

const v2MoreOfEngineV2 = `// More reports whether Decode has another value to return, or an error other than io.EOF.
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

// v2KeepNumber returns the unmarshaler for UseNumber. A version of json/v2 that has SkipFunc would take any other error for a failure.
func v2KeepNumber(hasSkipFunc bool) string {
	skip := "$errors.ErrUnsupported"
	if hasSkipFunc {
		skip = "$jsonv2.SkipFunc"
	}
	return `// $keepNumber decodes a number as a Number if v points to an empty interface, of whatever name.
	// It leaves all else to json/v2, such as an interface that holds a pointer to decode into.
	func $keepNumber(dec *$jsontext.Decoder, v $any) error {
		target := $reflect.ValueOf(v).Elem()
		if target.Kind() != $reflect.Interface || target.NumMethod() > 0 || dec.PeekKind() != '0' {
			return ` + skip + `
		}
		if held := target.Elem(); held.Kind() == $reflect.Pointer && !held.IsNil() {
			return ` + skip + `
		}
		number, err := dec.ReadValue()
		if err != nil {
			return err
		}
		target.Set($reflect.ValueOf($json.Number(number)))
		return nil
	}`
}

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
