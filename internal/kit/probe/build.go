package probe

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
)

// Build stores the probe's value in the variable that ptr points at, which must be zero.
func (p Probe) Build(ptr any) error {
	if len(p.Base) > 0 {
		if err := json.Unmarshal(p.Base, ptr); err != nil {
			return err
		}
	}
	for _, edit := range p.Edits {
		if err := apply(reflect.ValueOf(ptr).Elem(), edit.Steps, edit.Value); err != nil {
			return err
		}
	}
	return nil
}

// apply follows the steps from v, allocating what is nil, and assigns the value at their end.
func apply(v reflect.Value, steps []Step, value Literal) error {
	if len(steps) == 0 {
		return assign(v, value)
	}
	switch step := steps[0]; step.Kind {
	case Field:
		v = v.FieldByName(step.Text)
	case Deref:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = v.Elem()
	case SliceFirst:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		v = v.Index(0)
	case ArrayFirst:
		v = v.Index(0)
	case Entry:
		return applyToEntry(v, steps, value)
	}
	return apply(v, steps[1:], value)
}

// applyToEntry is apply for steps that start at a map's entry. An entry cannot be changed
// in place, so it is copied, edited and stored again.
func applyToEntry(m reflect.Value, steps []Step, value Literal) error {
	key := reflect.New(m.Type().Key()).Elem()
	elem := reflect.New(m.Type().Elem()).Elem()
	if text := steps[0].Text; text != "" {
		if err := assignConstant(key, text); err != nil {
			return err
		}
	}
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	if present := m.MapIndex(key); present.IsValid() {
		elem.Set(present)
	}
	err := apply(elem, steps[1:], value)
	m.SetMapIndex(key, elem)
	return err
}

// assign sets v to the value of a literal.
func assign(v reflect.Value, value Literal) error {
	switch value.Kind {
	case Zero:
		v.SetZero()
	case EmptyMap:
		v.Set(reflect.MakeMap(v.Type()))
	case Slice:
		n, err := strconv.Atoi(value.Text)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		return err
	case Bytes:
		text, err := strconv.Unquote(value.Text)
		v.SetBytes([]byte(text))
		return err
	case Expression:
		for _, e := range expressions() {
			if e.source == value.Text {
				v.Set(reflect.ValueOf(e.value).Convert(v.Type()))
				return nil
			}
		}
		return fmt.Errorf("unknown expression %s", value.Text)
	case Constant:
		return assignConstant(v, value.Text)
	}
	return nil
}

// assignConstant parses text as a Go constant of v's kind, and sets v to it.
func assignConstant(v reflect.Value, text string) error {
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
		return err
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(n)
		return err
	case v.CanFloat():
		f, err := strconv.ParseFloat(text, v.Type().Bits())
		v.SetFloat(f)
		return err
	case v.Kind() == reflect.Bool:
		v.SetBool(text == "true")
		return nil
	}
	s, err := strconv.Unquote(text)
	v.SetString(s)
	return err
}
