package recorder

import (
	"reflect"
	"strconv"
	"strings"
)

// describe returns a type as the log has it. mainPackage is the import path for the package main.
func describe(t reflect.Type, mainPackage string) Type {
	d := describer{mainPackage: mainPackage}
	name := d.name(t)
	return Type{Name: name, Fields: d.fields}
}

// A describer spells types, and collects the fields of the named structs that it meets.
type describer struct {
	mainPackage string
	fields      map[string][]string
}

func (d *describer) name(t reflect.Type) string {
	if t.Name() != "" {
		return d.declaredName(t)
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + d.name(t.Elem())
	case reflect.Slice:
		return "[]" + d.name(t.Elem())
	case reflect.Array:
		return "[" + strconv.Itoa(t.Len()) + "]" + d.name(t.Elem())
	case reflect.Map:
		return "map[" + d.name(t.Key()) + "]" + d.name(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " " + d.name(t.Elem())
	case reflect.Func:
		return "func" + d.signature(t)
	case reflect.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name+d.signature(method.Type))
		}
		return braced("interface", methods)
	default:
		return d.structName(t)
	}
}

func (d *describer) declaredName(t reflect.Type) string {
	name := t.Name()
	if t.PkgPath() != "" {
		name = t.PkgPath() + "." + name
	}
	// The package main can also be in type arguments.
	if rest, isMain := strings.CutPrefix(name, "main."); isMain {
		name = d.mainPackage + "." + rest
	}
	for _, before := range []string{"[", "]", ",", "*", " "} {
		name = strings.ReplaceAll(name, before+"main.", before+d.mainPackage+".")
	}
	if t.Kind() != reflect.Struct {
		return name
	}
	fields := []string{}
	for field := range t.Fields() {
		fields = append(fields, field.Name+" "+string(field.Tag))
	}
	if d.fields == nil {
		d.fields = map[string][]string{}
	}
	d.fields[name] = fields
	return name
}

func (d *describer) structName(t reflect.Type) string {
	var fields []string
	for field := range t.Fields() {
		text := d.name(field.Type)
		if !field.Anonymous {
			text = field.Name + " " + text
		}
		if field.Tag != "" {
			text += " " + strconv.Quote(string(field.Tag))
		}
		fields = append(fields, text)
	}
	return braced("struct", fields)
}

func (d *describer) signature(t reflect.Type) string {
	var parameters, results []string
	for parameter := range t.Ins() {
		parameters = append(parameters, d.name(parameter))
	}
	if t.IsVariadic() {
		last := len(parameters) - 1
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	for result := range t.Outs() {
		results = append(results, d.name(result))
	}
	text := "(" + strings.Join(parameters, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	default:
		return text + " (" + strings.Join(results, ", ") + ")"
	}
}

// braced spells a struct or an interface as [reflect.Type.String] does.
func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}
