package dump

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A Dumper makes dumps. Its zero value is ready, and it is not safe for
// concurrent use.
type Dumper struct {
	// Maps counts by type the maps with several entries in the last value.
	// Their order is what an encoder may vary from call to call.
	Maps map[reflect.Type]int
	// Opaque is set if the last value has a part that cannot be seen.
	Opaque bool
	// Busy, if set, is called now and then during a long dump.
	Busy func()

	out    []byte
	nodes  int
	memory *memory
	types  map[reflect.Type]*typeInfo
}

type typeInfo struct {
	meaning func(reflect.Value) string        // nil if the type is dumped by its parts
	content func(reflect.Value) reflect.Value // nil unless it hides them behind an unsafe pointer
	fields  []fieldInfo
}

type fieldInfo struct {
	shape.Label
	typ          reflect.Type
	offset, size uintptr
	// zero is the dump of the label and a zero value, once one was met. Probes
	// leave nearly all fields of a wide type so.
	zero []byte
}

// Dump returns the dump of the value that ptr points at. It is valid until the next.
func (d *Dumper) Dump(ptr any) Node { return d.dump(ptr, nil) }

// DumpBeside is like Dump, but also shows as Shared what the value has in common
// with the last one, which must still be in use.
func (d *Dumper) DumpBeside(ptr any) Node { return d.dump(ptr, d.memory) }

func (d *Dumper) dump(ptr any, earlier *memory) Node {
	if d.types == nil {
		d.types = map[reflect.Type]*typeInfo{}
	}
	d.out, d.memory, d.Maps, d.Opaque = d.out[:0], &memory{earlier: earlier}, map[reflect.Type]int{}, false
	d.value(reflect.ValueOf(ptr).Elem())
	d.memory.earlier = nil
	return d.out
}

func (d *Dumper) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		d.leaf(Scalar, strconv.FormatBool(v.Bool()))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		d.leaf(Scalar, strconv.FormatInt(v.Int(), 10))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		d.leaf(Scalar, strconv.FormatUint(v.Uint(), 10))
	case reflect.Float32, reflect.Float64:
		d.leaf(Scalar, formatFloat(v.Float(), v.Type().Bits()))
	case reflect.Complex64, reflect.Complex128:
		d.leaf(Scalar, strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits()))
	case reflect.String:
		d.leaf(String, v.String())
	case reflect.Struct:
		d.structure(v)
	case reflect.Array:
		d.list(v)
	default:
		d.nilable(v)
	}
}

func (d *Dumper) nilable(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.IsNil():
		d.leaf(Nil, "")
	case kind == reflect.Interface:
		d.dynamic(v.Elem())
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map:
		d.Opaque = true
		d.leaf(Opaque, kind.String())
	case d.shared(v):
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		d.leaf(Bytes, string(v.Bytes()))
	case kind == reflect.Slice:
		d.list(v)
	case kind == reflect.Map:
		d.mapping(v)
	default:
		start := d.open(Pointer)
		d.value(v.Elem())
		d.close(start)
	}
}

func (d *Dumper) dynamic(v reflect.Value) {
	if t, ok := reflect.TypeAssert[reflect.Type](v); ok {
		d.leaf(Scalar, t.String())
		return
	}
	start := d.open(Dynamic)
	d.leaf(String, typeName(v.Type()))
	d.value(v)
	d.close(start)
}

func (d *Dumper) list(v reflect.Value) {
	start := d.open(List)
	for i := range v.Len() {
		d.value(v.Index(i))
	}
	d.close(start)
}

func (d *Dumper) structure(v reflect.Value) {
	if !v.CanAddr() {
		addressable := reflect.New(v.Type()).Elem()
		addressable.Set(v)
		v = addressable
	}
	info := d.info(v.Type())
	if info.meaning != nil {
		d.leaf(Scalar, info.meaning(v))
		return
	}
	if info.content != nil {
		d.value(info.content(v))
		return
	}
	start := d.open(Struct)
	for i := range info.fields {
		d.field(&info.fields[i], unsafe.Pointer(v.UnsafeAddr()))
	}
	d.close(start)
}

// field goes through the address, which lifts reflect's ban on unexported fields.
func (d *Dumper) field(f *fieldInfo, structure unsafe.Pointer) {
	at := structure
	if f.size > 0 { // or it might point past the end
		at = unsafe.Add(structure, f.offset)
	}
	const largest = 256
	isZero := f.size <= largest && !slices.ContainsFunc(unsafe.Slice((*byte)(at), f.size), func(b byte) bool { return b != 0 })
	if isZero && f.zero != nil {
		d.out = append(d.out, f.zero...)
		return
	}
	start := len(d.out)
	if f.Promotes {
		d.leaf(Embedded, f.Key)
	} else {
		d.leaf(String, f.Key)
	}
	if d.value(reflect.NewAt(f.typ, at).Elem()); isZero {
		f.zero = bytes.Clone(d.out[start:])
	}
}

func (d *Dumper) info(t reflect.Type) *typeInfo {
	info := d.types[t]
	if info == nil {
		info = &typeInfo{meaning: meaningOf(t), content: contentOf(t)}
		for field := range t.Fields() {
			info.fields = append(info.fields, fieldInfo{Label: shape.LabelOf(field), typ: field.Type, offset: field.Offset, size: field.Type.Size()})
		}
		d.types[t] = info
	}
	return info
}

func (d *Dumper) mapping(v reflect.Value) {
	type entry struct {
		key   Node
		value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		entries = append(entries, entry{d.key(key), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.key[headerSize:], b.key[headerSize:]) })
	if len(entries) > 1 {
		d.Maps[v.Type()]++
	}
	start := d.open(Map)
	for _, e := range entries {
		d.out = append(d.out, e.key...)
		d.value(e.value)
	}
	d.close(start)
}

// key dumps a map key apart, since keys are met in random order.
func (d *Dumper) key(v reflect.Value) Node {
	apart := Dumper{types: d.types, Maps: d.Maps, memory: &memory{earlier: d.memory}}
	apart.value(v)
	return apart.out
}

func (d *Dumper) leaf(kind Kind, text string) {
	start := d.open(kind)
	d.out = append(d.out, text...)
	d.close(start)
}

func (d *Dumper) open(kind Kind) (start int) {
	if d.nodes++; d.nodes%(1<<14) == 0 && d.Busy != nil {
		d.Busy()
	}
	d.out = append(d.out, byte(kind), 0, 0, 0, 0)
	return len(d.out)
}

func (d *Dumper) close(start int) {
	if d.nodes++; d.nodes%(1<<14) == 0 && d.Busy != nil {
		d.Busy()
	}
	binary.LittleEndian.PutUint32(d.out[start-4:], uint32(len(d.out)-start))
}
