package schema

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// Derive returns the schema for a type, without a name for its package. home is the import path of the
// package in which the conversions will stand, and whose unexported fields they can reach.
// The error names the first place that protobuf cannot express.
func Derive(t reflect.Type, home string) (*Schema, error) {
	d := &deriver{home: home, byType: map[reflect.Type]*Message{}, open: map[reflect.Type]bool{}}
	root, err := d.root(t)
	if err != nil {
		return nil, err
	}
	s := &Schema{Root: root, Messages: d.messages}
	s.assignNames()
	return s, nil
}

// A deriver collects the messages for one type. Its methods take the place that they
// work on as a JSON Pointer, with * for any index or key.
type deriver struct {
	home     string
	messages []*Message
	byType   map[reflect.Type]*Message
	// open has the types whose messages are not finished yet.
	open map[reflect.Type]bool
}

// cannotExpress returns the error for a place.
func cannotExpress(path string, t reflect.Type, reason string) error {
	if path == "" {
		return fmt.Errorf("protobuf cannot express %s: %s", t, reason)
	}
	return fmt.Errorf("protobuf cannot express %s (%s): %s", path, t, reason)
}

// root returns a message for the target, which is a wrapper unless that is a struct or points at one.
func (d *deriver) root(t reflect.Type) (Value, error) {
	pointee := withoutPointer(t)
	leaf, isLeaf := leafOf(pointee)
	if leaf.Form == Generated || !isLeaf && pointee.Kind() == reflect.Struct {
		return d.value(t, "")
	}
	return d.nested(t, "", d.wrapperFields)
}

func withoutPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// value returns the value for a singular field.
func (d *deriver) value(t reflect.Type, path string) (Value, error) {
	if t.Kind() != reflect.Pointer {
		return d.valueWithoutPointer(t, path)
	}
	v, err := d.valueWithoutPointer(t.Elem(), path)
	v.ByPointer = true
	return v, err
}

// valueWithoutPointer returns a value that is not ByPointer. So if t is a pointer, it gets a wrapper.
func (d *deriver) valueWithoutPointer(t reflect.Type, path string) (Value, error) {
	if leaf, ok := leafOf(t); ok {
		return leaf, nil
	}
	switch t.Kind() {
	case reflect.Struct:
		// As a last resort, a part stays JSON. For the target itself, that would only time the copying of bytes.
		if path != "" && t.PkgPath() != d.home && !hasExportedFields(t) && hasJSONForm(t) {
			return marshaled(t, "JSON", protoreflect.BytesKind), nil
		}
		return d.nested(t, path, d.structFields)
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer:
		return d.nested(t, path, d.wrapperFields)
	case reflect.Interface:
		return Value{}, cannotExpress(path, t, "an interface with methods does not say which types it holds")
	case reflect.Complex64, reflect.Complex128:
		return Value{}, cannotExpress(path, t, "it has no complex numbers")
	default:
		return Value{}, cannotExpress(path, t, "a channel, function or unsafe pointer is not data")
	}
}

// element returns the value for an element of a list or a map. Those cannot
// be optional, so a pointer to a scalar gets a wrapper, whose field is.
func (d *deriver) element(t reflect.Type, path string) (Value, error) {
	path += "/*"
	v, err := d.value(t, path)
	if err == nil && v.ByPointer && v.Kind != protoreflect.MessageKind {
		return d.nested(t, path, d.wrapperFields)
	}
	return v, err
}

// nested returns the value that is a type's own message. If the type has none yet, fieldsOf gives its fields.
func (d *deriver) nested(t reflect.Type, path string, fieldsOf func(reflect.Type, string) ([]*Field, error)) (Value, error) {
	v := Value{Form: Nested, Kind: protoreflect.MessageKind, GoType: t, Message: d.byType[t]}
	if v.Message != nil {
		return v, nil
	}
	// The message is known before its fields are, since they may refer to it.
	v.Message = &Message{GoType: t}
	d.byType[t] = v.Message
	d.messages = append(d.messages, v.Message)
	d.open[t] = true
	defer delete(d.open, t)
	var err error
	v.Message.Fields, err = fieldsOf(t, path)
	return v, err
}

func (d *deriver) wrapperFields(t reflect.Type, path string) ([]*Field, error) {
	f, err := d.field(t, path)
	if err != nil {
		return nil, err
	}
	f.Name = "values"
	if f.Label == Singular {
		f.Name = "value"
	}
	return []*Field{f}, nil
}

// field returns a field without its name and its GoPath.
func (d *deriver) field(t reflect.Type, path string) (f *Field, err error) {
	f = &Field{GoType: t}
	_, isLeaf := leafOf(t)
	switch kind := t.Kind(); {
	case !isLeaf && (kind == reflect.Slice || kind == reflect.Array):
		f.Label = Repeated
		f.Value, err = d.element(t.Elem(), path)
	case kind == reflect.Map:
		err = d.fillMap(f, path)
	default:
		f.Value, err = d.value(t, path)
	}
	return f, err
}

func (d *deriver) fillMap(f *Field, path string) (err error) {
	key, ok := mapKeyOf(f.GoType.Key())
	if !ok {
		return cannotExpress(path, f.GoType, "the key of a map must be a string, an integer or a bool, or have a text form")
	}
	f.Key = key
	if elem := f.GoType.Elem(); elem.Kind() == reflect.Struct && elem.NumField() == 0 {
		f.Label = Set
		f.Value = Value{Kind: protoreflect.BoolKind, GoType: elem}
		return nil
	}
	f.Label = Map
	f.Value, err = d.element(f.GoType.Elem(), path)
	return err
}

// structFields returns the fields that JSON sees. A struct with marshalers may write any of its
// fields, so it also gets the others, as far as they can be reached and expressed.
func (d *deriver) structFields(t reflect.Type, path string) ([]*Field, error) {
	hasMarshalers := shape.MarshalsItself(t)
	keyed := shape.KeyedFields(t)
	var fields []*Field
	for _, goPath := range flatFields(t, nil) {
		goField := goPath[len(goPath)-1]
		label := shape.LabelOf(goField)
		fieldPath := pointer.Append(path, label.Key)
		index := indexOf(goPath)
		hasKey := slices.ContainsFunc(keyed, func(other []int) bool { return slices.Equal(other, index) })
		isHidden := !label.Promotes && !hasKey
		isReachable := d.canSelect(t, goPath)

		var f *Field
		var err error
		switch {
		case isHidden && hasMarshalers && isReachable:
			f = d.hiddenField(goField.Type, fieldPath)
		case isHidden:
		case !isReachable:
			err = cannotExpress(fieldPath, goField.Type, "only its own package can set this embedded field")
		default:
			f, err = d.field(goField.Type, fieldPath)
		}
		if err != nil {
			return nil, err
		}
		if f != nil {
			f.Name = fieldName(label.Key, goField.Name)
			f.GoPath = goPath
			fields = append(fields, f)
		}
	}
	if hasMarshalers && len(fields) == 0 && t.Size() > 0 {
		return nil, cannotExpress(path, t, "its data is in fields that cannot be reached or expressed, and it has no text or binary form")
	}
	return fields, nil
}

// flatFields returns the path to each field of a struct. In the place of an embedded struct it has
// that one's fields, as JSON does. An embedded pointer stays one field, since it may be nil.
func flatFields(t reflect.Type, outer []reflect.StructField) [][]reflect.StructField {
	var all [][]reflect.StructField
	for f := range t.Fields() {
		goPath := append(slices.Clip(outer), f)
		_, isLeaf := leafOf(f.Type)
		if shape.LabelOf(f).Promotes && f.Type.Kind() == reflect.Struct && !isLeaf {
			all = append(all, flatFields(f.Type, goPath)...)
		} else {
			all = append(all, goPath)
		}
	}
	return all
}

// indexOf returns the index of the last field of a path, as in [reflect.Type.FieldByIndex].
func indexOf(goPath []reflect.StructField) []int {
	var index []int
	for _, f := range goPath {
		index = append(index, f.Index...)
	}
	return index
}

// canSelect reports whether the conversions can name the last field of a path. They have to
// leave out an embedded struct that another package does not export, so the next name must be promoted.
func (d *deriver) canSelect(t reflect.Type, goPath []reflect.StructField) bool {
	for i, f := range goPath {
		if f.Name == "_" || !f.IsExported() && f.PkgPath != d.home {
			continue
		}
		selected, ok := t.FieldByName(f.Name)
		isSelected := ok && slices.Equal(selected.Index, indexOf(goPath[:i+1]))
		return isSelected && (i == len(goPath)-1 || d.canSelect(f.Type, goPath[i+1:]))
	}
	return false
}

// hiddenField returns the field for a type that JSON does not see, or nil if it is not data: if it
// cannot be expressed, has no fields of its own (as a mutex), or points back at an enclosing struct.
func (d *deriver) hiddenField(t reflect.Type, path string) *Field {
	if t.Kind() == reflect.Pointer && d.open[t.Elem()] {
		return nil
	}
	before := len(d.messages)
	f, err := d.field(t, path)
	if err == nil && (f.Value.Form != Nested || len(f.Value.Message.Fields) > 0 || d.open[f.Value.GoType]) {
		return f
	}
	added := d.messages[before:]
	maps.DeleteFunc(d.byType, func(_ reflect.Type, m *Message) bool { return slices.Contains(added, m) })
	d.messages = d.messages[:before]
	return nil
}
