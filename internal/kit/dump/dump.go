package dump

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A Dumper makes dumps. Its zero value is ready, and it is not safe for
// concurrent use.
type Dumper struct {
	// Heartbeat, if set, is called now and then during a long dump.
	Heartbeat func()
	// Content, if set, takes the pointer to each value, and returns a pointer to what is dumped in its place.
	Content func(ptr any) any

	types map[reflect.Type]*typeInfo
	steps int // towards the next heartbeat
	// digits is where a number is formatted.
	digits [32]byte
	// entries has those of the maps that are being dumped, the innermost last.
	entries []entry

	// The last dump, and what was found while it was made.
	out    output
	memory *memory
	maps   map[reflect.Type]int
	opaque bool
}

// A typeInfo says how a type is dumped.
type typeInfo struct {
	// name is how the type is shown in an interface. isReflectType is set if it implements [reflect.Type].
	name          string
	isReflectType bool
	// keys and values are for a map.
	keys, values variables

	// meaning is set for a type such as time.Time, which is dumped as text and not by its fields.
	meaning func(reflect.Value) string
	// content is set for a type such as sync.Map, which hides its content behind an unsafe pointer.
	content func(reflect.Value) reflect.Value
	fields  []fieldInfo
}

type fieldInfo struct {
	// label is the node with the field's name.
	label        []byte
	index        int
	isExported   bool
	typ          reflect.Type
	offset, size uintptr
	// zero caches the dump of the field's label and zero value. That saves much
	// time on probes, which leave nearly all fields of a wide type zero.
	zero []byte
}

// Reserve makes room for a dump of the size, which saves copying a large one as it grows.
func (d *Dumper) Reserve(size int) {
	d.out.reset(nil)
	d.out.reserve(size)
}

// Dump returns the dump of the value that ptr points at. It is valid until the next dump.
func (d *Dumper) Dump(ptr any) Node {
	d.dump(ptr, nil, nil)
	return d.out.bytes()
}

// DumpLike is like Dump, but its result stays valid. If that equals the known dump,
// it is the known dump itself, and takes no memory. known may be nil.
func (d *Dumper) DumpLike(ptr any, known Node) Node {
	d.dump(ptr, known, nil)
	return d.out.keep()
}

// DumpBeside is like DumpLike, but also shows as Shared what the value has in common
// with the last one, which must still be in use. It does not keep the value alive.
func (d *Dumper) DumpBeside(ptr any, known Node) Node {
	d.dump(ptr, known, d.memory)
	d.memory = &memory{}
	return d.out.keep()
}

// Maps counts by type the maps with several entries in the last value. Their
// order is what an encoder may vary from call to call.
func (d *Dumper) Maps() map[reflect.Type]int { return d.maps }

// Opaque reports whether the last value has a part that cannot be seen, such as a function.
func (d *Dumper) Opaque() bool { return d.opaque }

func (d *Dumper) dump(ptr any, known Node, earlier *memory) {
	if d.types == nil {
		d.types = map[reflect.Type]*typeInfo{}
	}
	d.out.reset(known)
	d.entries = d.entries[:0]
	if known != nil && d.memory != nil {
		d.memory = d.memory.another()
	} else {
		d.memory = &memory{}
	}
	d.memory.earlier = earlier
	d.maps = map[reflect.Type]int{}
	d.opaque = false
	if d.Content != nil {
		ptr = d.Content(ptr)
	}
	d.value(reflect.ValueOf(ptr).Elem())
	d.memory.earlier = nil
}

func (d *Dumper) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		d.leaf(Scalar, strconv.FormatBool(v.Bool()))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		d.number(strconv.AppendInt(d.digits[:0], v.Int(), 10))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		d.number(strconv.AppendUint(d.digits[:0], v.Uint(), 10))
	case reflect.Float32, reflect.Float64:
		d.number(appendFloat(d.digits[:0], v.Float(), v.Type().Bits()))
	case reflect.Complex64, reflect.Complex128:
		d.leaf(Scalar, strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits()))
	case reflect.String:
		d.leaf(String, v.String())
	case reflect.Struct:
		d.structure(v)
	case reflect.Array:
		d.array(v)
	default:
		d.nilable(v)
	}
}

// nilable dumps a value of a kind that can be nil.
func (d *Dumper) nilable(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.IsNil():
		d.leaf(Nil, "")
	case kind == reflect.Interface:
		d.dynamic(v.Elem())
	case kind != reflect.Pointer && kind != reflect.Slice && kind != reflect.Map:
		d.opaque = true
		d.leaf(Opaque, kind.String())
	case kind == reflect.Map && shape.IsMessageExtensions(v.Type()):
		d.opaque = true
		d.leaf(Opaque, "extensions")
	case d.shared(v): // which has written the node
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		d.step()
		writeNode(&d.out, Bytes, v.Bytes())
	case kind == reflect.Slice && v.Type() == reflect.TypeFor[Fields]():
		d.namedFields(v.Interface().(Fields))
	case kind == reflect.Slice:
		d.list(v)
	case kind == reflect.Map:
		d.mapping(v)
	default:
		start := d.open(Pointer)
		d.value(v.Elem())
		d.out.close(start)
	}
}

// dynamic dumps what an interface holds, with the name of its type.
func (d *Dumper) dynamic(v reflect.Value) {
	info := d.info(v.Type())
	if info.isReflectType {
		t, _ := reflect.TypeAssert[reflect.Type](v)
		d.leaf(Scalar, t.String())
		return
	}
	start := d.open(Dynamic)
	d.leaf(String, info.name)
	d.value(v)
	d.out.close(start)
}

func (d *Dumper) list(v reflect.Value) {
	start := d.open(List)
	for i := range v.Len() {
		d.value(v.Index(i))
	}
	d.out.close(start)
}

// array is like list, but writes a long run of zero elements at the end as one node. Otherwise
// every probe of a type with a very large array would be as large.
func (d *Dumper) array(v reflect.Value) {
	const shortestRun = 256
	if v.Len() < shortestRun || !v.CanAddr() || v.Type().Size() == 0 {
		d.list(v)
		return
	}
	memory := unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
	elementSize := len(memory) / v.Len()
	used := (len(trimZeros(memory)) + elementSize - 1) / elementSize
	if v.Len()-used < shortestRun {
		d.list(v)
		return
	}
	list := d.open(List)
	for i := range used {
		d.value(v.Index(i))
	}
	run := d.open(repeated)
	d.leaf(Scalar, strconv.Itoa(v.Len()-used))
	d.value(v.Index(used))
	d.out.close(run)
	d.out.close(list)
}

// trimZeros returns memory without the zero bytes at its end.
func trimZeros(memory []byte) []byte {
	var zeros [4096]byte
	for bytes.HasSuffix(memory, zeros[:]) {
		memory = memory[:len(memory)-len(zeros)]
	}
	return bytes.TrimRight(memory, "\x00")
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
		d.field(&info.fields[i], v)
	}
	d.out.close(start)
}

// field dumps the label and the value of a field of an addressable struct.
func (d *Dumper) field(f *fieldInfo, structure reflect.Value) {
	at := unsafe.Pointer(structure.UnsafeAddr())
	if f.size > 0 { // or it might point past the end
		at = unsafe.Add(at, f.offset)
	}
	const maxCachedSize = 256
	isZero := f.size <= maxCachedSize && allZero(unsafe.Slice((*byte)(at), f.size))
	if isZero && f.zero != nil {
		d.out.write(f.zero)
		return
	}
	start := len(d.out.bytes())
	d.out.write(f.label)
	if f.isExported {
		d.value(structure.Field(f.index))
	} else {
		// Only through its address does reflect hand out an unexported field. That is slower.
		d.value(reflect.NewAt(f.typ, at).Elem())
	}
	if isZero {
		f.zero = bytes.Clone(d.out.bytes()[start:])
	}
}

func allZero(memory []byte) bool {
	for _, b := range memory {
		if b != 0 {
			return false
		}
	}
	return true
}

func (d *Dumper) info(t reflect.Type) *typeInfo {
	info := d.types[t]
	if info == nil {
		info = newTypeInfo(t)
		d.types[t] = info
	}
	return info
}

func newTypeInfo(t reflect.Type) *typeInfo {
	info := &typeInfo{isReflectType: t.Implements(reflect.TypeFor[reflect.Type]()), name: typeName(t)}
	if t.Kind() == reflect.Map {
		info.keys.typ = t.Key()
		info.values.typ = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return info
	}
	info.meaning = meaningOf(t)
	info.content = contentOf(t)
	for field := range t.Fields() {
		if shape.IsMessageState(t, field) {
			continue
		}
		info.fields = append(info.fields, fieldInfo{
			label:      labelNode(field),
			index:      field.Index[0],
			isExported: field.IsExported(),
			typ:        field.Type,
			offset:     field.Offset,
			size:       field.Type.Size(),
		})
	}
	return info
}

// labelNode returns the node with a field's name.
func labelNode(field reflect.StructField) Node {
	label := shape.LabelOf(field)
	kind := String
	// Dumps are compared across an edit of tags, which may put json:"-" on such a field.
	if label.Promotes || label.Hidden && promotesNothing(field) {
		kind = Embedded
	}
	var node output
	writeNode(&node, kind, label.Key)
	return node.bytes()
}

// promotesNothing reports whether a field embeds a struct that has only unexported fields, as sync.Mutex has.
func promotesNothing(field reflect.StructField) bool {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return field.Anonymous && t.Kind() == reflect.Struct &&
		!slices.ContainsFunc(slices.Collect(t.Fields()), reflect.StructField.IsExported)
}

func (d *Dumper) leaf(kind Kind, text string) {
	d.step()
	writeNode(&d.out, kind, text)
}

func (d *Dumper) number(digits []byte) {
	d.step()
	writeNode(&d.out, Scalar, digits)
}

// open writes the header of a node, and returns where its payload starts.
func (d *Dumper) open(kind Kind) (start int) {
	d.step()
	return d.out.open(kind)
}

func (d *Dumper) step() {
	const stepsPerHeartbeat = 1 << 13
	d.steps++
	if d.steps%stepsPerHeartbeat == 0 && d.Heartbeat != nil {
		d.Heartbeat()
	}
}
