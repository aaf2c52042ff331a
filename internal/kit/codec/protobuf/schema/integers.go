package schema

import (
	"reflect"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// FitIntegers changes int32 and int64 to sint32 and sint64 in the fields where that makes the
// samples smaller. A negative int32 takes ten bytes. The samples are pointers to values of the target.
func (s *Schema) FitIntegers(samples []any) {
	saved := savings{}
	for _, sample := range samples {
		saved.addValue(&s.Root, reflect.ValueOf(sample).Elem())
	}
	for v, bytes := range saved {
		switch {
		case bytes <= 0:
		case v.Kind == protoreflect.Int32Kind:
			v.Kind = protoreflect.Sint32Kind
		default:
			v.Kind = protoreflect.Sint64Kind
		}
	}
}

// savings has the bytes that zigzag encoding, which sint32 and sint64 use, saves on each signed integer in a schema.
type savings map[*Value]int

func (s savings) addValue(v *Value, goValue reflect.Value) {
	if v.ByPointer {
		if goValue.IsNil() {
			return
		}
		goValue = goValue.Elem()
	}
	switch {
	case v.Kind == protoreflect.Int32Kind || v.Kind == protoreflect.Int64Kind:
		n := goValue.Int()
		s[v] += protowire.SizeVarint(uint64(n)) - protowire.SizeVarint(protowire.EncodeZigZag(n))
	case v.Form == Nested:
		for _, f := range v.Message.Fields {
			s.addField(f, goValue)
		}
	}
}

func (s savings) addField(f *Field, goValue reflect.Value) {
	for _, step := range f.GoPath {
		goValue = goValue.FieldByIndex(step.Index)
	}
	switch f.Label {
	case Singular:
		s.addValue(&f.Value, goValue)
	case Repeated:
		for i := range goValue.Len() {
			s.addValue(&f.Value, goValue.Index(i))
		}
	case Map, Set:
		for key, element := range goValue.Seq2() {
			s.addValue(&f.Key, key)
			s.addValue(&f.Value, element)
		}
	}
}
