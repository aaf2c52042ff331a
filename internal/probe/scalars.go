package probe

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A textSet holds unusual texts that belong to one family. They need not be valid JSON.
type textSet struct {
	family family.Family
	texts  []string
}

// newTextSet returns a set of the family's plain variant.
func newTextSet(code family.Code, texts ...string) textSet {
	return textSet{family: code.Plain(), texts: texts}
}

// rewriteTexts replaces every text in the sets with what rewrite makes of it.
func rewriteTexts(sets []textSet, rewrite func(string) string) {
	for _, set := range sets {
		for i, text := range set.texts {
			set.texts[i] = rewrite(text)
		}
	}
}

// setVariant moves all sets to a variant of their family.
func setVariant(sets []textSet, variant family.Variant) {
	for i := range sets {
		sets[i].family.Variant = variant
	}
}

// scalarTexts returns the unusual texts for a scalar type. The very first text is the most
// likely to show a difference, and is the one that every place gets. If the type has a custom
// unmarshaler, the JSON kind of the ordinary value decides which texts apply.
func scalarTexts(t shape.Type, options, ordinary string) []textSet {
	scalar := t.Scalar
	if t.Custom || scalar == shape.Text {
		switch asValue(ordinary).Kind() {
		case rawjson.String:
			return append(variationsOf(ordinary), stringTexts()...)
		case rawjson.Number:
			scalar = shape.Number
		default:
			return nil
		}
	}

	var sets []textSet
	switch scalar {
	case shape.Int, shape.Uint:
		sets = append(integerTexts(t.Bits, scalar == shape.Int), malformedNumbers())
	case shape.Float:
		sets = append(floatTexts(), malformedNumbers())
	case shape.Number:
		sets = append(
			floatTexts(), malformedNumbers(), newTextSet(family.QuotedNumber, `"1.50"`, `"1e400"`, `" 1"`, `"01"`),
		)
	case shape.String:
		sets = stringTexts()
	case shape.Bytes:
		sets = []textSet{
			newTextSet(family.UnusualBase64, `"YQ"`, `"-_-_"`, `"YR=="`, `"YW Jj"`, `"YQ==YQ=="`, `"YWJj="`, `"!!!!"`),
			newTextSet(family.EscapedBase64, `"+\/+\/"`, `"\u0059WJj"`, `"YW\r\nJj"`),
			newTextSet(family.BytesAsArray, "[1,2]", "[256]", "[null]"),
		}
	case shape.Time:
		sets = timeTexts()
	case shape.Any, shape.Raw:
		sets = slices.Concat(
			floatTexts(), stringTexts(), []textSet{malformedNumbers(), malformedStructure(), nestedValues()},
		)
	default:
	}
	if isQuoted(t, options) {
		return inQuotes(sets, ordinary)
	}
	return sets
}

// inQuotes adapts the sets to a field with the tag option "string", and adds the mistakes
// that only such a field can have.
func inQuotes(sets []textSet, ordinary string) []textSet {
	setVariant(sets, family.Quoted)
	rewriteTexts(sets, quote)
	value := asValue(ordinary)
	if value.Kind() != rawjson.String {
		return sets
	}
	text := value.Text()
	mistakes := []textSet{
		newTextSet(family.MissingQuotes, text),
		newTextSet(family.TextAroundValue, quote(" "+text), quote(text+" "), quote(text+"x"), quote(ordinary)),
	}
	setVariant(mistakes, family.Quoted)
	return slices.Concat(sets, variationsOf(ordinary), mistakes)
}

// variationsOf returns small changes to a JSON string whose content is parsed in turn, such
// as a quoted number or an IP address. The string must start with a plain ASCII character.
func variationsOf(ordinary string) []textSet {
	text := ordinary[1 : len(ordinary)-1]
	if text == "" || text[0] == '\\' || text[0] > unicode.MaxASCII {
		return nil
	}
	return []textSet{
		newTextSet(family.OneCharacterEscaped, fmt.Sprintf(`"\u%04x%s"`, text[0], text[1:])),
		newTextSet(family.ChangedString,
			`"`+strings.ToUpper(text)+`"`, `"`+text[1:]+`"`, `"`+text+`&"`, `"`+text+`\n"`,
		),
	}
}

// integerTexts returns numbers at and beyond the limits of an integer type, and fractions.
func integerTexts(bits int, signed bool) []textSet {
	valueCount := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	smallest := new(big.Int)
	largest := plus(valueCount, -1)
	if signed {
		half := new(big.Int).Rsh(valueCount, 1)
		smallest = new(big.Int).Neg(half)
		largest = plus(half, -1)
	}

	// Some parsers detect overflow only by checking whether the sum has wrapped around. That
	// misses many numbers far beyond the limit, so every leading digit is tried.
	var above []string
	zeros := strings.Repeat("0", len(largest.String())-1)
	for _, leading := range []string{"5", "9", "3", "2", "4", "6", "7", "8", "10", "1000000000000"} {
		n, _ := new(big.Int).SetString(leading+zeros, 10)
		if n.Cmp(largest) > 0 {
			above = append(above, n.String())
		}
	}
	above = append(above, plus(largest, 1).String(), plus(valueCount, 1).String())
	// These do not even fit into 64 bits.
	above = append(above, "18446744073709551616", "18446744073709551617", "50000000000000000000")

	return []textSet{
		newTextSet(family.IntegerAboveRange, above...),
		newTextSet(family.IntegerBelowRange, plus(smallest, -1).String(), "-"+above[0], "-18446744073709551617"),
		newTextSet(family.IntegerAtLimit, largest.String(), smallest.String(), plus(largest, -1).String()),
		newTextSet(family.NegativeZero, "-0"),
		newTextSet(family.FractionForInteger, "1.5", "1.0", "1e2", "1E0", "0.0", "10e-1"),
	}
}

func plus(n *big.Int, delta int64) *big.Int { return new(big.Int).Add(n, big.NewInt(delta)) }

func floatTexts() []textSet {
	return []textSet{
		newTextSet(family.LongNumber,
			"0.1234567890123456789012345", "0.30000000000000004", "9007199254740993", "18446744073709551615",
			"123456789012345678901234567890",
			"1.00000000000000011102230246251565404236316680908203126", "8.41e21", "2.2250738585072011e-308",
			"123456.789e3",
			// These two come out wrong when rounded to 64 bits and then to 32.
			"1.00000017881393432617187499", "7.038531e-26",
		),
		newTextSet(family.NumberBeyondRange,
			"1e400", "-1e400", "1.7976931348623159e308", "3.5e38", "1e39",
			"1"+strings.Repeat("0", 310),
		),
		newTextSet(family.NumberAtLimit,
			"1.7976931348623157e308", "3.4028235e38", "5e-324", "1e-45", "1e-400", "1e-50",
		),
		newTextSet(family.NegativeZero, "-0", "-0.0", "-0e0"),
		newTextSet(family.UnusualNumber, "1E+2", "1e-02", "0e100", "1.50", "100e-2", "0."+strings.Repeat("0", 30)+"1"),
	}
}

func malformedNumbers() textSet {
	return newTextSet(family.MalformedNumber,
		"01", "-01", "1.", ".5", "-.5", "+1", "-", "--1", "1e", "1e+", "1.e2", "1.2.3", "0x1",
		"1_0", "1-2", "1x", "1 2", "NaN", "Infinity",
	)
}

func stringTexts() []textSet {
	// Libraries scan 8 to 64 bytes at a time, and the remainder with other code.
	// So inLongText puts a character both in the middle and at the end of a long string.
	inLongText := func(s string) string { return `"` + strings.Repeat("x", 31) + s + strings.Repeat("y", 40) + s + `"` }
	return []textSet{
		newTextSet(family.Escapes,
			`"a\"\\\/\b\f\n\r\tz"`, `"\\"`, `"\u00e9\u00E9"`, `"\u0000"`, `"\ud83d\ude00"`,
			`"\\u0041"`, inLongText(`\"`), inLongText(`\\`), inLongText(`\u00e9`),
		),
		newTextSet(family.LongStringWithEscapes, `"`+strings.Repeat(`é\"\ud83d\ude00😀\\x`, 200)+`"`),
		newTextSet(family.NonASCII, `"é日😀"`, "\"\u2028\ufeff\x7f\ufffd\"", `"<&>"`, inLongText("😀")),
		newTextSet(family.LoneSurrogate,
			`"\ud800"`, `"\udc00"`, `"\ud800a"`, `"\ud800\u0041"`, `"\ud800\n"`,
			`"\ud800\ud83d\ude00"`, `"\ude00\ud83d"`,
		),
		newTextSet(family.InvalidUTF8,
			"\"caf\xe9\"", "\"\xc3\"", "\"\xf0\x9f\x98\"", "\"\xc0\xaf\"", "\"\xed\xa0\x80\"",
			"\"\xff\\n\"", inLongText("\xff"),
		),
		newTextSet(family.UnescapedControl, "\"a\tb\"", "\"a\nb\"", "\"a\x00b\"", "\"\\n\x1f\"", inLongText("\n")),
		newTextSet(family.MalformedEscape,
			`"\x41"`, `"\'"`, `"\a"`, `"\u12"`, `"\u12G4"`, `"\U0041"`, `"\ud800\u12"`,
			inLongText(`\q`),
		),
		newTextSet(family.WrongQuotes, `'a'`, `"a`, `"a\"`, `"a""b"`),
	}
}

func timeTexts() []textSet {
	sets := []textSet{
		newTextSet(family.TimeZoneOrFraction,
			"2026-03-05T10:20:30.123456789-03:30", "2026-03-05T10:20:30+00:00", "2026-03-05T10:20:30-00:00",
			"2026-03-05T10:20:30.1234567891Z", "2026-03-05T10:20:30.5+14:00",
		),
		newTextSet(family.MalformedTime,
			"2026-03-05 10:20:30Z", "2026-03-05t10:20:30z", "2026-03-05T10:20:30", "2026-03-05",
			"2026-03-05T10:20:30,5Z", "2026-03-05T1:20:30Z", "2026-03-05T10:20:30+0100", "2026-03-05T10:20:30.Z",
		),
		newTextSet(family.TimeOutOfRange,
			"2026-03-05T24:00:00Z", "2026-03-05T23:59:60Z", "2026-03-05T10:20:30+24:00",
			"2026-03-05T10:20:30+01:60", "2026-02-30T10:20:30Z",
		),
		newTextSet(family.EscapedTime, `2026-03-05T10:20:30\u002b01:00`),
	}
	rewriteTexts(sets, func(text string) string { return `"` + text + `"` })
	return sets
}
