package infer

import (
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// numbers records which types would refuse or change one of the numbers seen.
type numbers uint8

const (
	notInt64 numbers = 1 << iota
	notUint64
	notFloat64
)

func classify(v rawjson.Value) numbers {
	text := string(v.Raw)
	var n numbers
	whole := !strings.ContainsAny(text, ".eE")
	if _, err := strconv.ParseInt(text, 10, 64); !whole || err != nil || text == "-0" {
		n |= notInt64
	}
	if !whole || text[0] == '-' {
		n |= notUint64
	} else if _, err := strconv.ParseUint(text, 10, 64); err != nil {
		n |= notUint64
	}
	if !fitsFloat(v, whole) {
		n |= notFloat64
	}
	return n
}

// fitsFloat reports whether a float64 is written as the same number, or, for a
// fraction, was the source of it: C's %.17g prints 0.1 as 0.10000000000000001.
func fitsFloat(v rawjson.Value, whole bool) bool {
	const alwaysKept = 15 // digits
	text := string(v.Raw)
	if len(text) <= alwaysKept && !strings.ContainsAny(text, "eE") {
		return true
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return false
	}
	exact := v.Exact()
	writtenWith := func(digits int) bool {
		return rawjson.Value{Raw: strconv.AppendFloat(nil, f, 'g', digits, 64)}.Exact() == exact
	}
	return writtenWith(-1) || !whole && writtenWith(17)
}

func (n numbers) goType() string {
	switch {
	case n&notInt64 == 0:
		return "int64"
	case n&notUint64 == 0:
		return "uint64"
	case n&notFloat64 == 0:
		return "float64"
	}
	return "json.Number"
}
