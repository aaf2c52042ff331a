package jsonshare

import (
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A tally has the CPU time of each class of samples.
type tally map[class]float64

func (t tally) sum(keep func(class) bool) float64 {
	total := 0.0
	for c, time := range t {
		if keep(c) {
			total += time
		}
	}
	return total
}

func (t tally) of(o owner) float64 { return t.sum(func(c class) bool { return c.owner == o }) }

// sharesOf returns a library's shares. What a truncated stack does not tell is divided as the other stacks are.
func (t tally) sharesOf(library string) *result.ProgramProfile {
	// With no whole stack to go by, json/v2 is taken to run beneath encoding/json.
	beneathStandard := proportion(t.of(standard), t.of(directV2), 1)
	ofTruncated := map[owner]float64{standard: beneathStandard, directV2: 1 - beneathStandard}[owner(library)]
	timeIn := func(op result.Op) float64 {
		return t[class{owner(library), op}] + ofTruncated*t[class{truncatedV2, op}]
	}
	decode := timeIn(wire.Decode)
	encode := timeIn(wire.Encode)
	unknown := timeIn("")
	decodeOfUnknown := proportion(decode, encode, 0.5)

	total := t.sum(func(class) bool { return true })
	other := t.sum(func(c class) bool { return c.owner != notJSON && c.owner != truncatedV2 && c.owner != owner(library) })
	other += (1 - ofTruncated) * t.of(truncatedV2)
	return &result.ProgramProfile{
		Shares: map[result.Op]float64{
			wire.Decode: (decode + decodeOfUnknown*unknown) / total,
			wire.Encode: (encode + (1-decodeOfUnknown)*unknown) / total,
		},
		OtherLibraries: other / total,
	}
}

// proportion returns the share of part in the sum of part and rest, or fallback if that is zero.
func proportion(part, rest, fallback float64) float64 {
	if part+rest == 0 {
		return fallback
	}
	return part / (part + rest)
}
