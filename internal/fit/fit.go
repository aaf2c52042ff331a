// Package fit says how well the samples fit the target. Skipping a key is far
// quicker than decoding it, so a benchmark of the wrong type is worthless.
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
)

// Decode returns the baseline's dump of a document, or nil if it is refused.
type Decode func(document []byte) []byte

// Warnings names the keys that the target ignores and the fields that no sample fills.
func Warnings(target string, s shape.Shape, documents []sample.Document, decode Decode) []result.Warning {
	w := walker{shape: s, filled: map[fieldRef]bool{}, reached: map[int]bool{}, seen: map[keyRef]*unmatchedKey{}}
	for _, d := range documents {
		w.document = d.Data
		w.walk(d.Value(), 0, "", false)
	}

	var warnings []result.Warning
	if paths, bytes := ignored(w.unmatched, decode); len(paths) > 0 {
		share := float64(bytes) / float64(sample.Set{Documents: documents}.Bytes())
		warnings = append(warnings, result.Warning{Code: result.IgnoredKeys, Paths: paths, Args: &result.WarningArgs{
			Target: target, Count: len(paths), Share: share, MostlySkipped: len(w.filled) == 0 || share >= 0.5,
		}})
	}
	if paths := w.unfilled(0, "", map[int]bool{}); len(paths) > 0 {
		warnings = append(warnings, result.Warning{
			Code: result.UnfilledFields, Paths: paths, Args: &result.WarningArgs{Target: target, Count: len(paths)},
		})
	}
	if s[0].Generated {
		warnings = append(warnings, result.Warning{Code: result.GeneratedCode, Args: &result.WarningArgs{Target: target}})
	}
	return warnings
}

// unknown stands for the type of a value that only an unmarshaler knows.
const unknown = -1

// A fieldRef is a field of a struct, by their indexes in the shape.
type fieldRef struct{ typ, field int }

// A keyRef identifies an unmatched key: by its struct and its name, or by its
// whole pattern if the type is unknown.
type keyRef struct {
	typ int
	key string
}

// An unmatchedKey is a key in the samples that has no field, as it first occurred.
type unmatchedKey struct {
	pattern    string
	document   []byte
	key, value rawjson.Value
	// underUnmarshaler is set if an UnmarshalJSON method may read it all the same.
	underUnmarshaler bool
	bytes            int // of all occurrences
}

// A walker goes through the documents beside the shape, and notes what matches.
type walker struct {
	shape     shape.Shape
	document  []byte
	filled    map[fieldRef]bool
	reached   map[int]bool
	unmatched []*unmatchedKey
	seen      map[keyRef]*unmatchedKey
}

// maxUnmatched keeps an object that is really a map from filling the memory.
const maxUnmatched = 1000

func (w *walker) walk(v rawjson.Value, typ int, pattern string, custom bool) {
	t := shape.Type{Custom: true}
	if typ != unknown {
		t = w.shape[typ]
	}
	if v.Kind() != rawjson.Null {
		w.reached[typ] = true
	}
	custom = custom || t.Custom
	elem := unknown
	switch kind := v.Kind(); {
	case kind != rawjson.Object && kind != rawjson.Array, t.Kind == shape.Leaf && !t.Custom:
	case kind == rawjson.Array:
		if t.Kind == shape.List {
			elem = t.Elem
		}
		pattern += "/*"
		for item := range v.Items() {
			w.walk(item, elem, pattern, custom)
		}
	case t.Kind == shape.Map:
		pattern += "/*"
		for _, value := range v.Members() {
			w.walk(value, t.Elem, pattern, custom)
		}
	default:
		for key, value := range v.Members() {
			w.member(key, value, typ, t.Fields, pattern, custom)
		}
	}
}

func (w *walker) member(key, value rawjson.Value, typ int, fields []shape.Field, pattern string, custom bool) {
	name := key.Text()
	i := slices.IndexFunc(fields, func(f shape.Field) bool { return f.Key == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f shape.Field) bool { return strings.EqualFold(f.Key, name) })
	}
	pattern = pointer.Append(pattern, name)
	if i >= 0 {
		if value.Kind() != rawjson.Null {
			w.filled[fieldRef{typ, i}] = true
		}
		w.walk(value, fields[i].Type, pattern, custom)
		return
	}

	ref := keyRef{typ, name}
	if typ == unknown {
		ref.key = pattern
	}
	s := w.seen[ref]
	if s == nil {
		if len(w.unmatched) == maxUnmatched {
			return
		}
		s = &unmatchedKey{pattern: pattern, document: w.document, key: key, value: value, underUnmarshaler: custom}
		w.unmatched = append(w.unmatched, s)
		w.seen[ref] = s
	}
	s.bytes += value.End() - key.Offset
	if custom {
		w.walk(value, unknown, pattern, true)
	}
}

// unfilled returns the outermost fields that no sample gives a value, each once.
func (w *walker) unfilled(typ int, pattern string, done map[int]bool) []string {
	t := w.shape[typ]
	if done[typ] {
		return nil
	}
	done[typ] = true
	if t.Kind == shape.List || t.Kind == shape.Map {
		switch {
		case w.reached[t.Elem]:
			return w.unfilled(t.Elem, pattern+"/*", done)
		case !t.Custom && len(w.shape[t.Elem].Fields) > 0:
			return []string{pattern + "/*"}
		}
	}

	var paths []string
	matched := false
	for i, f := range t.Fields {
		path := pointer.Append(pattern, f.Key)
		if w.filled[fieldRef{typ, i}] {
			paths = append(paths, w.unfilled(f.Type, path, done)...)
			matched = true
		} else if f.Tagged || !t.Custom {
			paths = append(paths, diff.Display(path))
		}
	}
	// An unmarshaler that gets none of the struct's keys has a format of its own.
	if t.Custom && !matched {
		return nil
	}
	return paths
}
