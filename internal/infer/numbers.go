package infer

import (
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// numberTypes is a set of Go's number types.
type numberTypes uint8

const (
	int64Type numberTypes = 1 << iota
	uint64Type
	float64Type
)

// typesRuledOutBy returns the types that would reject a number or change it.
func typesRuledOutBy(number rawjson.Value) numberTypes {
	text := string(number.Raw)
	isInteger := !strings.ContainsAny(text, ".eE")
	var ruledOut numberTypes
	// An integer type would drop the sign of -0.
	if _, err := strconv.ParseInt(text, 10, 64); !isInteger || err != nil || text == "-0" {
		ruledOut |= int64Type
	}
	if !isInteger || !fitsUint64(text) {
		ruledOut |= uint64Type
	}
	if !fitsFloat64(number, isInteger) {
		ruledOut |= float64Type
	}
	return ruledOut
}

func fitsUint64(integer string) bool {
	if integer[0] == '-' {
		return false
	}
	_, err := strconv.ParseUint(integer, 10, 64)
	return err == nil
}

// fitsFloat64 reports whether a number comes back unchanged from a float64.
//
// A fraction also fits if it was evidently printed from a float64 with more digits
// than needed. C's %.17g prints 0.1 as 0.10000000000000001.
func fitsFloat64(number rawjson.Value, isInteger bool) bool {
	const safeDigits = 15 // a float64 keeps any decimal number of this many digits
	text := string(number.Raw)
	if len(text) <= safeDigits && !strings.ContainsAny(text, "eE") {
		return true
	}
	float, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return false
	}
	exact := number.Exact()
	comesBackWith := func(precision int) bool {
		printed := rawjson.Value{Raw: strconv.AppendFloat(nil, float, 'g', precision, 64)}
		return printed.Exact() == exact
	}
	const shortest = -1
	return comesBackWith(shortest) || !isInteger && comesBackWith(17)
}

// numberType returns the most natural Go type that is not ruled out.
func numberType(ruledOut numberTypes) string {
	switch {
	case ruledOut&int64Type == 0:
		return "int64"
	case ruledOut&uint64Type == 0:
		return "uint64"
	case ruledOut&float64Type == 0:
		return "float64"
	}
	return "json.Number"
}
