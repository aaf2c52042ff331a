package probe

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// A family is awkward values that have one thing in common.
type family struct {
	name   string
	kind   LiteralKind
	values []string
}

// The families that random values join.
const (
	anyInteger = "an integer of many digits"
	anyFloat   = "a float with many digits"
	anyText    = "a string with mixed characters"
)

// familiesOf returns the awkward values for a type that has no parts.
func familiesOf(t reflect.Type) []family {
	zero := reflect.Zero(t)
	switch {
	case t == reflect.TypeFor[json.Number]():
		return []family{
			{"a json.Number in an unusual form", Constant, quoted("-0", "1.50", "1E+2", "1e400", "123456789012345678901234567890")},
			{"a json.Number that is not a number", Constant, quoted("abc", "01", "1.", "+1", " 1", "0x1", "NaN")},
		}
	case t == reflect.TypeFor[json.RawMessage]():
		return []family{
			{"a raw message with white space", Bytes, quoted("{ \"a\" : [ 1 ,\n2 ] }", " 1 ", `"a b"`)},
			{"a raw message with special characters", Bytes, quoted(`"<&>"`, "\"\u2028\"", `"\u0041\/"`, "\"\xff\"")},
			{"a raw message that is null or empty JSON", Bytes, quoted("null", `""`, "[]", "{}")},
			{"a raw message with a repeated key", Bytes, quoted(`{"b":1,"a":2,"b":3}`)},
			{"a raw message that is not JSON", Bytes, quoted("", "{", "abc", "1 2", `{"a":1,}`)},
		}
	case t == reflect.TypeFor[time.Time](), t.Kind() == reflect.Interface:
		return expressionsFor(t)
	case isBytes(t):
		return []family{{"a byte slice", Bytes, quoted("", "a", "ab", "\xfb\xff\xfe", strings.Repeat("\x00\xff", 50))}}
	case t.Kind() == reflect.String:
		return stringFamilies()
	case zero.CanInt():
		return integerFamilies(t.Bits(), true)
	case zero.CanUint():
		return integerFamilies(t.Bits(), false)
	case zero.CanFloat():
		return append(floatFamilies(t.Bits()), expressionsFor(reflect.TypeFor[float64]())...)
	}
	return nil
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]()
}

func quoted(texts ...string) []string {
	for i, text := range texts {
		texts[i] = strconv.Quote(text)
	}
	return texts
}

func stringFamilies() []family {
	// Libraries scan 8 to 64 bytes at a time, with other code for what is left.
	far := func(s string) string { return strings.Repeat("x", 31) + s + strings.Repeat("y", 40) + s }
	return []family{
		{"a string with <, > or &", Constant, quoted("&", "<", ">", far("&"))},
		{"a string with a quote, a slash or a backslash", Constant, quoted(`"`, `\`, "/", `a\"b`, far(`"`), far(`\`))},
		{"a string with a control character", Constant, quoted("\n", "\t", "\r", "\b", "\f", "\x00", "\x1f", "\x7f", far("\n"), far("\x01"))},
		{"a string with a line or paragraph separator", Constant, quoted("\u2028", "\u2029", far("\u2028"))},
		{"a string beyond ASCII", Constant, quoted("é", "日本", "😀", "\ufffd", "\ufeff", "\u0080", "\U0010ffff", far("😀"))},
		{"a string that is not valid UTF-8", Constant, quoted("caf\xc3", "\xff", "\xf0\x9f\x98", "\xc0\xaf", "\xed\xa0\x80", "a\x80b", far("\xff"))},
		{"a string that looks like other JSON", Constant, quoted("null", "true", "12", "{}", " ")},
		{"a long string", Constant, quoted(strings.Repeat("long ", 1000))},
	}
}

func integerFamilies(bits int, signed bool) []family {
	most := uint64(math.MaxUint64) >> (64 - bits)
	var limits, digits []string
	if signed {
		most >>= 1
		limits = []string{"-1", "-" + strconv.FormatUint(most, 10), "-" + strconv.FormatUint(most+1, 10)}
	}
	limits = append(limits, strconv.FormatUint(most, 10))
	// A power of two is zero to code that reads too few bytes of it.
	for _, n := range []uint64{9, 10, 99, 100, 1 << 8, 1000, 1 << 16, 1e6, 1e9, 1 << 32, 1<<53 + 1, 1e18, 1 << 63} {
		if n <= most {
			digits = append(digits, strconv.FormatUint(n, 10))
		}
	}
	return []family{{"an integer at its type's limit", Constant, limits}, {anyInteger, Constant, digits}}
}

func floatFamilies(bits int) []family {
	large, small := []string{"1e20", "1e21", "1.5e30", "3.4028234e38"}, []string{"0.000001", "1e-7", "1.5e-9", "1e-10", "1e-45"}
	if bits == 64 {
		large, small = append(large, "1e100", "1.7976931348623157e308"), append(small, "1e-100", "2.2250738585072014e-308", "5e-324")
	}
	return []family{
		{anyFloat, Constant, []string{"0.123456789", "0.1", "0.30000000000000004", "-123456789.125", "23.976023976023978"}},
		{"a float that is a whole number", Constant, []string{"1", "-100", "16777216", "9007199254740992", "1e19"}},
		{"a very large float", Constant, large},
		{"a very small float", Constant, small},
	}
}
