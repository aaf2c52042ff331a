package fit

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Advice returns a warning that says what to type instead, if a document is not
// of the target's type but holds such a value, or is an element of it.
func Advice(spec target.Spec, s shape.Shape, d sample.Document) []result.Warning {
	root, v := s[0], d.Value()
	if v.Kind() != rawjson.Object || root.Custom {
		return nil
	}
	var args result.WarningArgs
	switch {
	case root.Kind == shape.List && resembles(s[root.Elem], v):
		if element, ok := strings.CutPrefix(spec.Expr, "[]"); ok {
			args.ElementType = target.Spec{Package: spec.Package, Expr: element}.Quoted()
		}
	case root.Kind == shape.List:
		args.At = diff.Display(locate(s[root.Elem], v, "", envelopeDepth))
		args.TargetIsList = true
	case root.Kind == shape.Struct && !resembles(root, v):
		members, alike := 0, 0
		for _, value := range v.Members() {
			members++
			if resembles(root, value) {
				alike++
			}
		}
		if alike > 0 && alike == members {
			args.MapType = spec.Within("map[string]").Quoted()
		}
		if alike <= 1 {
			args.At = diff.Display(locate(root, v, "", envelopeDepth))
		}
	}
	if args.ElementType == "" && args.MapType == "" && args.At == "" {
		return nil
	}
	args.Samples = []string{d.Position(0)}
	return []result.Warning{{Code: result.OtherType, Args: &args}}
}

// envelopeDepth is how many levels of wrapping objects are searched for the target.
const envelopeDepth = 3

// resembles reports whether most keys of an object are fields of a struct.
func resembles(t shape.Type, v rawjson.Value) bool {
	keys, known := 0, 0
	for key := range v.Members() {
		name := key.Text()
		keys++
		if slices.ContainsFunc(t.Fields, func(f shape.Field) bool { return strings.EqualFold(f.Key, name) }) {
			known++
		}
	}
	return 2*known > keys || known > 0 && known == len(t.Fields)
}

// locate returns the pointer to a member that resembles t, or whose first element does.
func locate(t shape.Type, v rawjson.Value, path string, depth int) string {
	for key, value := range v.Members() {
		at := pointer.Append(path, key.Text())
		first := value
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
