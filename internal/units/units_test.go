package units

import "testing"

func TestRoundingNeverAddsADigit(t *testing.T) {
	for _, test := range [][2]string{
		{Time(3.456), "3.46 ns"}, {Time(9996), "10.0 µs"}, {Time(999_600), "1.00 ms"}, {Time(2e12), "2000 s"},
		{Size(0), "0 B"}, {Size(999.4), "999 B"}, {Size(4211), "4.21 kB"}, {Digits(0.01234), "0.012"},
		{Size(-12), "-12 B"}, {Size(-4211), "-4.21 kB"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}

func TestParseSize(t *testing.T) {
	const refused = 0
	for text, want := range map[string]int64{
		"256MB": 256e6, "1.5gb": 15e8, "2GiB": 2 << 30,
		"4": refused, "MB": refused, "-1GB": refused, "NaNMB": refused, "1e30GB": refused,
	} {
		if got, err := ParseSize(text); got != want || (err != nil) != (want == refused) {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
}
