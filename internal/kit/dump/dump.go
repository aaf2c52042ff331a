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
	// Heartbeat, if set, is called now and then during a long dump.
	Heartbeat func()

	types map[reflect.Type]*typeInfo
	steps int // towards the next heartbeat

	// The last dump, and what was found while it was made.
	out    []byte
	memory *memory
	maps   map[reflect.Type]int
	opaque bool
}

// A typeInfo says how a struct type is dumped.
type typeInfo struct {
	// meaning is set for a type such as time.Time, which is dumped as text and not by its fields.
	meaning func(reflect.Value) string
	// content is set for a type such as sync.Map, which hides its content behind an unsafe pointer.
	content func(reflect.Value) reflect.Value
	fields  []fieldInfo
}

type fieldInfo struct {
	shape.Label
	typ          reflect.Type
	offset, size uintptr
	// zero caches the dump of the field's label and zero value. That saves much
	// time on probes, which leave nearly all fields of a wide type zero.
	zero []byte
}

// Dump returns the dump of the value that ptr points at. It is valid until the next dump.
func (d *Dumper) Dump(ptr any) Node { return d.dump(ptr, nil) }

// DumpBeside is like Dump, but also shows as Shared what the value has in common
// with the last one, which must still be in use.
func (d *Dumper) DumpBeside(ptr any) Node { return d.dump(ptr, d.memory) }

// Maps counts by type the maps with several entries in the last value. Their
// order is what an encoder may vary from call to call.
func (d *Dumper) Maps() map[reflect.Type]int { return d.maps }

// Opaque reports whether the last value has a part that cannot be seen, such as a function.
func (d *Dumper) Opaque() bool { return d.opaque }

func (d *Dumper) dump(ptr any, earlier *memory) Node {
	if d.types == nil {
		d.types = map[reflect.Type]*typeInfo{}
	}
	d.out = d.out[:0]
	d.memory = &memory{earlier: earlier}
	d.maps = map[reflect.Type]int{}
	d.opaque = false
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
	case d.shared(v): // which has written the node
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

// dynamic dumps what an interface holds, with the name of its type.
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
	d.close(run)
	d.close(list)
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
		d.field(&info.fields[i], unsafe.Pointer(v.UnsafeAddr()))
	}
	d.close(start)
}

// field dumps a field's label and value. It reads the field through its address,
// since reflect does not hand out unexported fields otherwise.
func (d *Dumper) field(f *fieldInfo, structure unsafe.Pointer) {
	at := structure
	if f.size > 0 { // or it might point past the end
		at = unsafe.Add(structure, f.offset)
	}
	const maxCachedSize = 256
	isZero := f.size <= maxCachedSize && allZero(unsafe.Slice((*byte)(at), f.size))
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
	d.value(reflect.NewAt(f.typ, at).Elem())
	if isZero {
		f.zero = bytes.Clone(d.out[start:])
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
		info = &typeInfo{meaning: meaningOf(t), content: contentOf(t)}
		for field := range t.Fields() {
			label := shape.LabelOf(field)
			// Dumps are compared across an edit of tags, which may put json:"-" on such a field.
			label.Promotes = label.Promotes || label.Hidden && promotesNothing(field)
			info.fields = append(info.fields, fieldInfo{
				Label:  label,
				typ:    field.Type,
				offset: field.Offset,
				size:   field.Type.Size(),
			})
		}
		d.types[t] = info
	}
	return info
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
		d.maps[v.Type()]++
	}
	start := d.open(Map)
	for _, e := range entries {
		d.out = append(d.out, e.key...)
		d.value(e.value)
	}
	d.close(start)
}

// key dumps a map key with a dumper of its own. Keys are met in random order,
// which must not affect how shared memory is numbered.
func (d *Dumper) key(v reflect.Value) Node {
	apart := Dumper{types: d.types, maps: d.maps, memory: &memory{earlier: d.memory}}
	apart.value(v)
	return apart.out
}

func (d *Dumper) leaf(kind Kind, text string) {
	start := d.open(kind)
	d.out = append(d.out, text...)
	d.close(start)
}

// open writes the header of a node, and returns where its payload starts.
func (d *Dumper) open(kind Kind) (start int) {
	d.step()
	d.out = append(d.out, byte(kind), 0, 0, 0, 0)
	return len(d.out)
}

// close writes the length of a node's payload into its header.
func (d *Dumper) close(start int) {
	d.step()
	binary.LittleEndian.PutUint32(d.out[start-4:], uint32(len(d.out)-start))
}

func (d *Dumper) step() {
	const stepsPerHeartbeat = 1 << 14
	d.steps++
	if d.steps%stepsPerHeartbeat == 0 && d.Heartbeat != nil {
		d.Heartbeat()
	}
}
