package dump

import "reflect"

// Fields are dumped as a struct. They are for a [Dumper.Content] that knows the fields only at run time.
type Fields []Field

// A Field is a value under its JSON key.
type Field struct {
	Key   string
	Value any
}

func (d *Dumper) namedFields(fields Fields) {
	start := d.open(Struct)
	for i := range fields {
		d.leaf(String, fields[i].Key)
		d.value(reflect.ValueOf(&fields[i].Value).Elem())
	}
	d.out.close(start)
}
