package field

import (
	"strconv"

	"github.com/valyala/fastjson"
)

// Any returns the value that encoding/json would store in an any.
func Any(v *fastjson.Value) (any, error) {
	switch v.Type() {
	case fastjson.TypeString:
		b, err := v.StringBytes()
		return string(b), err
	case fastjson.TypeNumber:
		return number(v)
	case fastjson.TypeTrue:
		return true, nil
	case fastjson.TypeFalse:
		return false, nil
	case fastjson.TypeObject:
		var m map[string]any
		err := Map(v, &m)
		return m, err
	case fastjson.TypeArray:
		elements := v.GetArray()
		list := make([]any, len(elements))
		for i, element := range elements {
			var err error
			list[i], err = Any(element)
			if err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	return nil, nil
}

// number uses fastjson's float parser where it is exact. With an exponent it
// rounds twice, and it turns a long number that overflows into infinity.
func number(v *fastjson.Value) (float64, error) {
	var buffer [32]byte
	text := v.MarshalTo(buffer[:0])
	if len(text) > len(buffer) || hasExponent(text) {
		return strconv.ParseFloat(string(text), 64)
	}
	return v.Float64()
}

func hasExponent(number []byte) bool {
	for _, c := range number {
		if c == 'e' || c == 'E' {
			return true
		}
	}
	return false
}
