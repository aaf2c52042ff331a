package probe

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
)

// Build stores the probe's value in the variable that ptr points at, which must be zero.
// known has the types that its edits put into interfaces.
func (p Probe) Build(ptr any, known Implementations) error {
	if len(p.Base) > 0 {
		if err := json.Unmarshal(p.Base, ptr); err != nil {
			return err
		}
	}
	for _, edit := range p.Edits {
		e := editor{Edit: edit, known: known}
		if err := e.apply(reflect.ValueOf(ptr).Elem()); err != nil {
			return err
		}
	}
	return nil
}

// An editor applies one edit.
type editor struct {
	Edit
	known Implementations
	// passed has the value at the start of each step so far.
	passed []reflect.Value
}

// apply follows the remaining steps from v, allocating what is nil, and assigns the value at their end.
func (e *editor) apply(v reflect.Value) error {
	if len(e.passed) == len(e.Steps) {
		if e.Value.Kind == Cycle {
			return e.closeCycle(v)
		}
		return assign(v, e.Value)
	}
	step := e.Steps[len(e.passed)]
	e.passed = append(e.passed, v)
	switch step.Kind {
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
		return e.applyToEntry(v, step.Text)
	case Held:
		return e.applyToHeld(v, step.Text)
	}
	return e.apply(v)
}

// applyToEntry goes on at a map's entry. An entry cannot be changed in place, so it is
// copied, edited and stored again.
func (e *editor) applyToEntry(m reflect.Value, keyText string) error {
	key := reflect.New(m.Type().Key()).Elem()
	elem := reflect.New(m.Type().Elem()).Elem()
	if keyText != "" {
		if err := assignConstant(key, keyText); err != nil {
			return err
		}
	}
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	if present := m.MapIndex(key); present.IsValid() {
		elem.Set(present)
	}
	err := e.apply(elem)
	m.SetMapIndex(key, elem)
	return err
}

// applyToHeld goes on at what an interface holds, which is copied like a map's entry.
func (e *editor) applyToHeld(iface reflect.Value, typeName string) error {
	t, ok := e.known.find(typeName, iface.Type())
	if !ok {
		return fmt.Errorf("unknown type %s", typeName)
	}
	held := reflect.New(t).Elem()
	if !iface.IsNil() && iface.Elem().Type() == t {
		held.Set(iface.Elem())
	}
	err := e.apply(held)
	iface.Set(held)
	return err
}

// closeCycle makes v refer to a value that it is inside of.
func (e *editor) closeCycle(v reflect.Value) error {
	steps, err := strconv.Atoi(e.Value.Text)
	if err != nil {
		return err
	}
	outer := e.passed[steps]
	if outer.Kind() != reflect.Map && outer.Kind() != reflect.Slice {
		outer = outer.Addr()
	}
	v.Set(outer)
	return nil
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
	default:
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
