package rawjson

import (
	"bytes"
	"iter"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
)

// A Value is a stretch of text that is known to be one valid JSON value.
type Value struct {
	Raw []byte
	// Offset is where Raw starts in the text that was parsed.
	Offset int
}

// A Kind is one of JSON's six kinds of value.
type Kind string

// The kinds.
const (
	Null   Kind = "null"
	Bool   Kind = "bool"
	Number Kind = "number"
	String Kind = "string"
	Array  Kind = "array"
	Object Kind = "object"
)

// Kind returns the value's kind.
func (v Value) Kind() Kind {
	switch v.Raw[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// End returns the offset just past the value.
func (v Value) End() int { return v.Offset + len(v.Raw) }

// Items yields an array's elements, or an object's keys and values in turn.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if kind := v.Kind(); kind != Array && kind != Object {
			return
		}
		for at := SkipSpace(v.Raw, 1); at < len(v.Raw)-1; {
			end := skip(v.Raw, at)
			if !yield(Value{Raw: v.Raw[at:end:end], Offset: v.Offset + at}) {
				return
			}
			at = SkipSpace(v.Raw, SkipSpace(v.Raw, end)+1)
		}
	}
}

// Members yields an object's keys, each with its value.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if v.Kind() != Object {
			return
		}
		var key Value
		for item := range v.Items() {
			if key.Raw == nil {
				key = item
				continue
			}
			if !yield(key, item) {
				return
			}
			key = Value{}
		}
	}
}

// skip returns the end of the valid value at the given offset of a container.
func skip(data []byte, at int) int {
	if c := data[at]; c != '"' && c != '{' && c != '[' {
		return at + bytes.IndexAny(data[at:], ",]} \t\r\n")
	}
	for depth := 0; ; at++ {
		switch data[at] {
		case '"':
			for at++; data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return at + 1
		}
	}
}

// Text returns what a string says. Nothing is repaired: bytes that are not UTF-8
// stay, and half a surrogate pair becomes the three bytes that would encode it.
func (v Value) Text() string {
	rest := v.Raw[1 : len(v.Raw)-1]
	var text []byte
	for {
		plain, escaped, found := bytes.Cut(rest, []byte(`\`))
		if !found && text == nil {
			return string(plain)
		}
		if text = append(text, plain...); !found {
			return string(text)
		}
		if i := strings.IndexByte(`"\/bfnrt`, escaped[0]); i >= 0 {
			text, rest = append(text, "\"\\/\b\f\n\r\t"[i]), escaped[1:]
			continue
		}
		r := hex4(escaped[1:])
		if rest = escaped[5:]; bytes.HasPrefix(rest, []byte(`\u`)) {
			if pair := utf16.DecodeRune(r, hex4(rest[2:])); pair != utf8.RuneError {
				r, rest = pair, rest[6:]
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
}

func hex4(b []byte) rune {
	n, _ := strconv.ParseUint(string(b[:4]), 16, 16) // the scanner has checked the digits
	return rune(n)
}

// Exact returns a number in a spelling that is the same for equal numbers and
// for no others, however many digits they have. Zero keeps its sign, as it does
// in a float.
func (v Value) Exact() string {
	digits, negative := strings.CutPrefix(strings.ToLower(string(v.Raw)), "-")
	sign := ""
	if negative {
		sign = "-"
	}
	digits, written, _ := strings.Cut(digits, "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	digits = strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return sign + "0"
	}
	exponent := big.NewInt(int64(len(digits) - len(significant) - len(fraction)))
	if e, ok := new(big.Int).SetString(written, 10); ok {
		exponent.Add(exponent, e)
	}
	return sign + significant + "e" + exponent.String()
}

// IsEmpty reports whether v is null, false, zero, or has nothing in it.
func (v Value) IsEmpty() bool {
	switch v.Kind() {
	case Number:
		return strings.TrimPrefix(v.Exact(), "-") == "0"
	case String:
		return len(v.Raw) == 2
	case Array, Object:
		return SkipSpace(v.Raw, 1) == len(v.Raw)-1
	default:
		return v.Raw[0] != 't'
	}
}

// Pointer returns the JSON Pointer of a key or index beneath another pointer.
func Pointer(parent, key string) string { return pointer.Append(parent, key) }
