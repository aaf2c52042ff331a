package probe

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A literalSet holds the texts of unusual literals that belong to one family.
type literalSet struct {
	code   family.Code
	kind   LiteralKind
	values []string
}

// unusualLiterals returns the unusual values for a leaf type, and nil for a type that has
// parts or no unusual values. The very first value is the one that every place gets.
func unusualLiterals(t reflect.Type) []literalSet {
	zero := reflect.Zero(t)
	switch {
	case shape.IsNumber(t):
		return []literalSet{
			{
				family.UnusualJSONNumber, Constant,
				quoted("-0", "1.50", "1E+2", "1e400", "123456789012345678901234567890"),
			},
			{family.InvalidJSONNumber, Constant, quoted("abc", "01", "1.", "+1", " 1", "0x1", "NaN")},
		}
	case shape.IsRawMessage(t):
		return []literalSet{
			{family.RawWhiteSpace, Bytes, quoted("{ \"a\" : [ 1 ,\n2 ] }", " 1 ", `"a b"`)},
			{family.RawSpecialCharacters, Bytes, quoted(`"<&>"`, "\"\u2028\"", `"\u0041\/"`, "\"\xff\"")},
			{family.RawEmpty, Bytes, quoted("null", `""`, "[]", "{}")},
			{family.RawRepeatedKey, Bytes, quoted(`{"b":1,"a":2,"b":3}`)},
			{family.RawNotJSON, Bytes, quoted("", "{", "abc", "1 2", `{"a":1,}`)},
		}
	case t == reflect.TypeFor[time.Time](), t.Kind() == reflect.Interface:
		return expressionsFor(t)
	case isBytes(t):
		return []literalSet{{
			family.ByteSlice, Bytes, quoted("", "a", "ab", "\xfb\xff\xfe", strings.Repeat("\x00\xff", 50)),
		}}
	case t.Kind() == reflect.String:
		return stringLiterals()
	case zero.CanInt():
		return integerLiterals(t.Bits(), true)
	case zero.CanUint():
		return integerLiterals(t.Bits(), false)
	case zero.CanFloat():
		return append(floatLiterals(t.Bits()), expressionsFor(reflect.TypeFor[float64]())...)
	}
	return nil
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

// quoted turns each text into a Go string literal.
func quoted(texts ...string) []string {
	for i, text := range texts {
		texts[i] = strconv.Quote(text)
	}
	return texts
}

func stringLiterals() []literalSet {
	// Libraries scan 8 to 64 bytes at a time, and the remainder with other code.
	// So inLongText puts a character both in the middle and at the end of a long string.
	inLongText := func(s string) string { return strings.Repeat("x", 31) + s + strings.Repeat("y", 40) + s }
	return []literalSet{
		{family.HTMLCharacters, Constant, quoted("&", "<", ">", inLongText("&"))},
		{family.QuoteOrSlash, Constant, quoted(`"`, `\`, "/", `a\"b`, inLongText(`"`), inLongText(`\`))},
		{
			family.ControlCharacter, Constant,
			quoted("\n", "\t", "\r", "\b", "\f", "\x00", "\x1f", "\x7f", inLongText("\n"), inLongText("\x01")),
		},
		{family.LineSeparator, Constant, quoted("\u2028", "\u2029", inLongText("\u2028"))},
		{
			family.NonASCII, Constant,
			quoted("é", "日本", "😀", "\ufffd", "\ufeff", "\u0080", "\U0010ffff", inLongText("😀")),
		},
		{
			family.InvalidUTF8, Constant,
			quoted("caf\xc3", "\xff", "\xf0\x9f\x98", "\xc0\xaf", "\xed\xa0\x80", "a\x80b", inLongText("\xff")),
		},
		{family.StringLikeJSON, Constant, quoted("null", "true", "12", "{}", " ")},
		{family.LongString, Constant, quoted(strings.Repeat("long ", 1000))},
	}
}

func integerLiterals(bits int, signed bool) []literalSet {
	largest := uint64(math.MaxUint64) >> (64 - bits)
	var limits, long []string
	if signed {
		largest >>= 1
		limits = []string{"-1", "-" + strconv.FormatUint(largest, 10), "-" + strconv.FormatUint(largest+1, 10)}
	}
	limits = append(limits, strconv.FormatUint(largest, 10))
	// Near a power of ten, the number of digits changes. A power of two looks like zero
	// to code that reads too few of its bytes.
	for _, n := range []uint64{9, 10, 99, 100, 1 << 8, 1000, 1 << 16, 1e6, 1e9, 1 << 32, 1<<53 + 1, 1e18, 1 << 63} {
		if n <= largest {
			long = append(long, strconv.FormatUint(n, 10))
		}
	}
	return []literalSet{{family.IntegerAtLimit, Constant, limits}, {family.LongInteger, Constant, long}}
}

func floatLiterals(bits int) []literalSet {
	large := []string{"1e20", "1e21", "1.5e30", "3.4028234e38"}
	small := []string{"0.000001", "1e-7", "1.5e-9", "1e-10", "1e-45"}
	if bits == 64 {
		large = append(large, "1e100", "1.7976931348623157e308")
		small = append(small, "1e-100", "2.2250738585072014e-308", "5e-324")
	}
	return []literalSet{
		{
			family.LongFloat, Constant,
			[]string{"0.123456789", "0.1", "0.30000000000000004", "-123456789.125", "23.976023976023978"},
		},
		{family.WholeFloat, Constant, []string{"1", "-100", "16777216", "9007199254740992", "1e19"}},
		{family.LargeFloat, Constant, large},
		{family.SmallFloat, Constant, small},
	}
}
