package probe

import (
	"math/big"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A valueSet is JSON texts that belong to one family.
type valueSet struct {
	family family.Family
	values []string
}

// scalarFamilies returns the awkward texts for a leaf. The very first is the
// most telling. For what an unmarshaler reads, it goes by the ordinary value.
func scalarFamilies(t shape.Type, options, ordinary string) []valueSet {
	scalar := t.Scalar
	if t.Custom || scalar == shape.Text {
		switch v := (rawjson.Value{Raw: []byte(ordinary)}); v.Kind() {
		case rawjson.String:
			return append(variationsOf(ordinary), stringFamilies()...)
		case rawjson.Number:
			scalar = shape.Number
		default:
			return nil
		}
	}

	var families []valueSet
	switch scalar {
	case shape.Int, shape.Uint:
		families = append(integerFamilies(t.Bits, scalar == shape.Int), malformedNumbers())
	case shape.Float:
		families = append(floatFamilies(), malformedNumbers())
	case shape.Number:
		families = append(floatFamilies(), malformedNumbers(), valueSet{family.QuotedNumber.Plain(), []string{`"1.50"`, `"1e400"`, `" 1"`, `"01"`}})
	case shape.String:
		families = stringFamilies()
	case shape.Bytes:
		families = []valueSet{
			{family.UnusualBase64.Plain(), []string{`"YQ"`, `"-_-_"`, `"YR=="`, `"YW Jj"`, `"YQ==YQ=="`, `"YWJj="`, `"!!!!"`}},
			{family.EscapedBase64.Plain(), []string{`"+\/+\/"`, `"\u0059WJj"`, `"YW\r\nJj"`}},
			{family.BytesAsArray.Plain(), []string{"[1,2]", "[256]", "[null]"}},
		}
	case shape.Time:
		families = timeFamilies()
	case shape.Any, shape.Raw:
		families = slices.Concat(floatFamilies(), stringFamilies(), []valueSet{malformedNumbers(), malformedStructure(), nested()})
	default:
	}
	if isQuoted(t, options) {
		return inQuotes(families, ordinary)
	}
	return families
}

// inQuotes returns the texts for a field with the tag option string.
func inQuotes(families []valueSet, ordinary string) []valueSet {
	for i, f := range families {
		families[i].family.Variant = family.Quoted
		for j, value := range f.values {
			f.values[j] = quote(value)
		}
	}
	inner := (rawjson.Value{Raw: []byte(ordinary)})
	if inner.Kind() != rawjson.String {
		return families
	}
	text := inner.Text()
	return append(append(families, variationsOf(ordinary)...),
		valueSet{family.MissingQuotes.As(family.Quoted), []string{text}},
		valueSet{family.TextAroundValue.As(family.Quoted), []string{quote(" " + text), quote(text + " "), quote(text + "x"), quote(ordinary)}})
}

// variationsOf returns changes to a string that something parses further.
func variationsOf(ordinary string) []valueSet {
	text := ordinary[1 : len(ordinary)-1]
	if text == "" || text[0] == '\\' || text[0] >= 0x80 {
		return nil
	}
	const hex = "0123456789abcdef"
	return []valueSet{
		{family.OneCharacterEscaped.Plain(), []string{`"\u00` + string([]byte{hex[text[0]>>4], hex[text[0]&15]}) + text[1:] + `"`}},
		{family.ChangedString.Plain(), []string{`"` + strings.ToUpper(text) + `"`, `"` + text[1:] + `"`, `"` + text + `&"`, `"` + text + `\n"`}},
	}
}

func integerFamilies(bits int, signed bool) []valueSet {
	one := big.NewInt(1)
	span := new(big.Int).Lsh(one, uint(bits))
	least, most := new(big.Int), new(big.Int).Sub(span, one)
	if signed {
		least.Neg(least.Rsh(span, 1))
		most.Rsh(most, 1)
	}
	// A check that only looks whether the sum wrapped misses much of what lies
	// well beyond, so every leading digit is tried.
	var beyond []string
	zeros := strings.Repeat("0", len(most.String())-1)
	for _, lead := range []string{"5", "9", "3", "2", "4", "6", "7", "8", "10", "1000000000000"} {
		if n, _ := new(big.Int).SetString(lead+zeros, 10); n.Cmp(most) > 0 {
			beyond = append(beyond, n.String())
		}
	}
	beyond = append(beyond, new(big.Int).Add(most, one).String(), new(big.Int).Add(span, one).String(),
		"18446744073709551616", "18446744073709551617", "50000000000000000000")
	below := []string{new(big.Int).Sub(least, one).String(), "-" + beyond[0], "-18446744073709551617"}
	return []valueSet{
		{family.IntegerAboveRange.Plain(), beyond},
		{family.IntegerBelowRange.Plain(), below},
		{family.IntegerAtLimit.Plain(), []string{most.String(), least.String(), new(big.Int).Sub(most, one).String()}},
		{family.NegativeZero.Plain(), []string{"-0"}},
		{family.FractionForInteger.Plain(), []string{"1.5", "1.0", "1e2", "1E0", "0.0", "10e-1"}},
	}
}

func floatFamilies() []valueSet {
	return []valueSet{
		{family.LongNumber.Plain(), []string{
			"0.1234567890123456789012345", "0.30000000000000004", "9007199254740993", "18446744073709551615", "123456789012345678901234567890",
			"1.00000000000000011102230246251565404236316680908203126", "8.41e21", "2.2250738585072011e-308", "123456.789e3",
			// These two come out wrong when rounded to 64 bits and then to 32.
			"1.00000017881393432617187499", "7.038531e-26",
		}},
		{family.NumberBeyondRange.Plain(), []string{"1e400", "-1e400", "1.7976931348623159e308", "3.5e38", "1e39", "1" + strings.Repeat("0", 310)}},
		{family.NumberAtLimit.Plain(), []string{"1.7976931348623157e308", "3.4028235e38", "5e-324", "1e-45", "1e-400", "1e-50"}},
		{family.NegativeZero.Plain(), []string{"-0", "-0.0", "-0e0"}},
		{family.UnusualNumber.Plain(), []string{"1E+2", "1e-02", "0e100", "1.50", "100e-2", "0." + strings.Repeat("0", 30) + "1"}},
	}
}

func malformedNumbers() valueSet {
	return valueSet{family.MalformedNumber.Plain(), []string{"01", "-01", "1.", ".5", "-.5", "+1", "-", "--1", "1e", "1e+", "1.e2", "1.2.3", "0x1", "1_0", "1x", "1 2", "NaN", "Infinity"}}
}

func stringFamilies() []valueSet {
	// Libraries scan 8 to 64 bytes at a time, with other code for what is left.
	far := func(s string) string { return `"` + strings.Repeat("x", 31) + s + strings.Repeat("y", 40) + s + `"` }
	return []valueSet{
		{family.Escapes.Plain(), []string{`"a\"\\\/\b\f\n\r\tz"`, `"\\"`, `"\u00e9\u00E9"`, `"\u0000"`, `"\ud83d\ude00"`, `"\\u0041"`, far(`\"`), far(`\\`), far(`\u00e9`)}},
		{family.LongStringWithEscapes.Plain(), []string{`"` + strings.Repeat(`é\"\ud83d\ude00😀\\x`, 200) + `"`}},
		{family.NonASCII.Plain(), []string{`"é日😀"`, "\"\u2028\ufeff\x7f\ufffd\"", `"<&>"`, far("😀")}},
		{family.LoneSurrogate.Plain(), []string{`"\ud800"`, `"\udc00"`, `"\ud800a"`, `"\ud800\u0041"`, `"\ud800\n"`, `"\ud800\ud83d\ude00"`, `"\ude00\ud83d"`}},
		{family.InvalidUTF8.Plain(), []string{"\"caf\xe9\"", "\"\xc3\"", "\"\xf0\x9f\x98\"", "\"\xc0\xaf\"", "\"\xed\xa0\x80\"", "\"\xff\\n\"", far("\xff")}},
		{family.UnescapedControl.Plain(), []string{"\"a\tb\"", "\"a\nb\"", "\"a\x00b\"", "\"\\n\x1f\"", far("\n")}},
		{family.MalformedEscape.Plain(), []string{`"\x41"`, `"\'"`, `"\a"`, `"\u12"`, `"\u12G4"`, `"\U0041"`, `"\ud800\u12"`, far(`\q`)}},
		{family.WrongQuotes.Plain(), []string{`'a'`, `"a`, `"a\"`, `"a""b"`}},
	}
}

func timeFamilies() []valueSet {
	on := func(clocks ...string) []string {
		for i, clock := range clocks {
			clocks[i] = `"2026-03-05` + clock + `"`
		}
		return clocks
	}
	return []valueSet{
		{family.TimeZoneOrFraction.Plain(), on("T10:20:30.123456789-03:30", "T10:20:30+00:00", "T10:20:30-00:00", "T10:20:30.1234567891Z", "T10:20:30.5+14:00")},
		{family.MalformedTime.Plain(), on(" 10:20:30Z", "t10:20:30z", "T10:20:30", "", "T10:20:30,5Z", "T1:20:30Z", "T10:20:30+0100", "T10:20:30.Z")},
		{family.TimeOutOfRange.Plain(), append(on("T24:00:00Z", "T23:59:60Z", "T10:20:30+24:00", "T10:20:30+01:60"), `"2026-02-30T10:20:30Z"`)},
		{family.EscapedTime.Plain(), on(`T10:20:30\u002b01:00`)},
	}
}
