package fit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Advice says what to type instead, if a document is not the target but holds it.
func Advice(spec target.Spec, s shape.Shape, d sample.Document) []result.Warning {
	root, v := s[0], d.Value()
	var advice []string
	switch {
	case v.Kind() != rawjson.Object || root.Custom:
	case root.Kind == shape.List && resembles(s[root.Elem], v):
		if element, ok := strings.CutPrefix(spec.Expr, "[]"); ok {
			advice = append(advice, "is one element, and not a list: give the type "+target.Spec{Package: spec.Package, Expr: element}.Quoted())
		}
	case root.Kind == shape.List:
		if at := locate(s[root.Elem], v, "", envelopeDepth); at != "" {
			advice = append(advice, "holds the list in an envelope: add --at "+diff.Display(at))
		}
	case root.Kind == shape.Struct && !resembles(root, v):
		members, alike := 0, 0
		for _, value := range v.Members() {
			if members++; resembles(root, value) {
				alike++
			}
		}
		if alike > 0 && alike == members {
			advice = append(advice, "would fit a map: give the type "+spec.Within("map[string]").Quoted())
		}
		if at := locate(root, v, "", envelopeDepth); at != "" && alike <= 1 {
			advice = append(advice, "holds the type in an envelope: add --at "+diff.Display(at))
		}
	}
	if len(advice) == 0 {
		return nil
	}
	return []result.Warning{{Code: result.OtherType, Message: fmt.Sprintf("%s %s", d.Position(0), strings.Join(advice, "; or it "))}}
}

const envelopeDepth = 3

// resembles reports whether most keys of an object are fields of a struct.
func resembles(t shape.Type, v rawjson.Value) bool {
	keys, known := 0, 0
	for key := range v.Members() {
		name := key.Text()
		if keys++; slices.ContainsFunc(t.Fields, func(f shape.Field) bool { return strings.EqualFold(f.Key, name) }) {
			known++
		}
	}
	return 2*known > keys || known > 0 && known == len(t.Fields)
}

// locate returns the pointer to a member that resembles t, or whose first element does.
func locate(t shape.Type, v rawjson.Value, pointer string, depth int) string {
	for key, value := range v.Members() {
		at, first := rawjson.Pointer(pointer, key.Text()), value
		if value.Kind() == rawjson.Array {
			for first = range value.Items() {
				break
			}
		}
		if resembles(t, first) {
			return at
		}
		if depth > 1 {
			if at := locate(t, value, at, depth-1); at != "" {
				return at
			}
		}
	}
	return ""
}
