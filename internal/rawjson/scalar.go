package rawjson

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text returns the content of a string, with its escapes decoded. It repairs
// nothing, so that different strings stay different: bytes that are not UTF-8 are
// kept, and half a surrogate pair becomes the three bytes that would encode it.
func (v Value) Text() string { return string(v.TextBytes()) }

// TextBytes is like [Value.Text]. If the string has no escapes, the result is a part of Raw.
func (v Value) TextBytes() []byte {
	rest := v.Raw[1 : len(v.Raw)-1]
	var text []byte
	for {
		backslash := bytes.IndexByte(rest, '\\')
		if backslash < 0 {
			break
		}
		text = append(text, rest[:backslash]...)
		r, size := decodeEscape(rest[backslash:])
		text = appendRune(text, r)
		rest = rest[backslash+size:]
	}
	if text == nil {
		return rest
	}
	return append(text, rest...)
}

// decodeEscape returns the character that the escape at the start of text stands
// for, and the length of the escape. It decodes a surrogate pair as one escape.
func decodeEscape(text []byte) (r rune, size int) {
	const (
		letters    = `"\/bfnrt`
		characters = "\"\\/\b\f\n\r\t"
		hexSize    = len(`\u0000`)
	)
	if i := strings.IndexByte(letters, text[1]); i >= 0 {
		return rune(characters[i]), 2
	}
	r = hexEscape(text)
	if next := text[hexSize:]; bytes.HasPrefix(next, []byte(`\u`)) {
		if pair := utf16.DecodeRune(r, hexEscape(next)); pair != utf8.RuneError {
			return pair, 2 * hexSize
		}
	}
	return r, hexSize
}

// hexEscape returns the value of the \uXXXX at the start of text.
func hexEscape(text []byte) rune {
	n, _ := strconv.ParseUint(string(text[2:6]), 16, 16) // the scanner has checked the digits
	return rune(n)
}

// appendRune is like utf8.AppendRune, but does not replace a surrogate with U+FFFD.
func appendRune(text []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(text, r)
}

// Exact returns a number in canonical form: two numbers have the same form if and
// only if they are equal, however many digits they have. Both 1500 and 1.50e3
// become 15e2. Zero keeps its sign, as it does in a float.
func (v Value) Exact() string {
	unsigned, isNegative := strings.CutPrefix(strings.ToLower(string(v.Raw)), "-")
	sign := ""
	if isNegative {
		sign = "-"
	}
	mantissa, writtenExponent, _ := strings.Cut(unsigned, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	if significant == "" {
		return sign + "0"
	}
	trailingZeros := len(digits) - len(significant)
	// The written exponent may have any number of digits.
	exponent := big.NewInt(int64(trailingZeros - len(fraction)))
	if written, ok := new(big.Int).SetString(writtenExponent, 10); ok {
		exponent.Add(exponent, written)
	}
	return sign + significant + "e" + exponent.String()
}
