// Package field copies values out of fastjson's tree, by encoding/json's rules:
// null leaves a scalar or a struct as it is, and makes a list or a map nil.
// No result refers to the parser's memory.
package field

import (
	"fmt"
	"math"

	"github.com/valyala/fastjson"
)

// String sets *dst to a string.
func String(v *fastjson.Value, dst *string) error {
	if v.Type() == fastjson.TypeNull {
		return nil
	}
	b, err := v.StringBytes()
	*dst = string(b)
	return err
}

// Uint64 sets *dst to an integer.
func Uint64(v *fastjson.Value, dst *uint64) (err error) {
	if v.Type() != fastjson.TypeNull {
		*dst, err = v.Uint64()
	}
	return err
}

// Uint32 sets *dst to an integer that fits.
func Uint32(v *fastjson.Value, dst *uint32) error {
	n := uint64(*dst)
	if err := Uint64(v, &n); err != nil {
		return err
	}
	if n > math.MaxUint32 {
		return fmt.Errorf("number %d does not fit uint32", n)
	}
	*dst = uint32(n)
	return nil
}

// Members calls set for each member of an object, up to the first error.
// The key is valid only during the call.
func Members(v *fastjson.Value, set func(key []byte, v *fastjson.Value) error) error {
	if v.Type() == fastjson.TypeNull {
		return nil
	}
	object, err := v.Object()
	if err != nil {
		return err
	}
	object.Visit(func(key []byte, v *fastjson.Value) {
		if err == nil {
			err = set(key, v)
		}
	})
	return err
}

// List replaces *dst by an array's elements, each filled by set.
func List[T any](v *fastjson.Value, dst *[]T, set func(*T, *fastjson.Value) error) error {
	if v.Type() == fastjson.TypeNull {
		*dst = nil
		return nil
	}
	elements, err := v.Array()
	if err != nil {
		return err
	}
	*dst = make([]T, len(elements))
	for i, element := range elements {
		if err := set(&(*dst)[i], element); err != nil {
			return err
		}
	}
	return nil
}

// Map adds an object's members to *dst.
func Map(v *fastjson.Value, dst *map[string]any) error {
	if v.Type() == fastjson.TypeNull {
		*dst = nil
		return nil
	}
	object, err := v.Object()
	if err != nil {
		return err
	}
	if *dst == nil {
		*dst = make(map[string]any, object.Len())
	}
	m := *dst
	object.Visit(func(key []byte, v *fastjson.Value) {
		if err == nil {
			m[string(key)], err = Any(v)
		}
	})
	return err
}
