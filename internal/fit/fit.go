// Package fit says how well the samples fit the target. Skipping a key is far
// quicker than decoding it, so a benchmark of the wrong type is worthless.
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
	"github.com/marshalbench/marshalbench/internal/units"
)

// Decode returns the baseline's dump of a document, or nil if it is refused.
type Decode func(document []byte) []byte

// Warnings names the keys that the target ignores and the fields that no sample fills.
func Warnings(target string, s shape.Shape, documents []sample.Document, decode Decode) []result.Warning {
	w := walker{shape: s, filled: map[fieldRef]bool{}, reached: map[int]bool{}, seen: map[strayRef]*stray{}}
	for _, d := range documents {
		w.document = d.Data
		w.walk(d.Value(), 0, "", false)
	}

	var warnings []result.Warning
	if paths, bytes := ignored(w.strays, decode); len(paths) > 0 {
		share := 100 * float64(bytes) / float64(sample.Set{Documents: documents}.Bytes())
		message := fmt.Sprintf("%s ignores %s in the samples (%.0f%% of their bytes): %s",
			target, units.Count(len(paths), "key"), share, units.List(paths, 6))
		if len(w.filled) == 0 || share >= 50 {
			message += "; this mostly times skipping, so check that it is the right type"
		}
		warnings = append(warnings, result.Warning{Code: result.IgnoredKeys, Message: message, Paths: paths})
	}
	if paths := w.unfilled(0, "", map[int]bool{}); len(paths) > 0 {
		warnings = append(warnings, result.Warning{Code: result.UnfilledFields, Paths: paths, Message: fmt.Sprintf(
			"no sample fills %s of %s: %s; add samples that do, or the results say little about them",
			units.Count(len(paths), "field"), target, units.List(paths, 6))})
	}
	if s[0].Generated {
		warnings = append(warnings, result.Warning{Code: result.GeneratedCode, Message: target + " has an UnmarshalJSON method beside easyjson's, " +
			"so every candidate, encoding/json too, likely runs easyjson's code; generate with -no_std_marshalers to compare the libraries"})
	}
	return warnings
}

// unknown stands for the type of a value that only an unmarshaler knows.
const unknown = -1

type fieldRef struct{ typ, field int }

// A strayRef is a key of a struct, or a whole pattern if the type is unknown.
type strayRef struct {
	typ int
	key string
}

// A stray is a key that has no field, as it first occurred.
type stray struct {
	pattern    string
	document   []byte
	key, value rawjson.Value
	// doubtful is set beneath an unmarshaler, which may read it all the same.
	doubtful bool
	bytes    int // of all occurrences
}

type walker struct {
	shape    shape.Shape
	document []byte
	filled   map[fieldRef]bool
	reached  map[int]bool
	strays   []*stray
	seen     map[strayRef]*stray
}

// maxStrays keeps an object that is really a map from filling the memory.
const maxStrays = 1000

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
	pattern = rawjson.Pointer(pattern, name)
	if i >= 0 {
		if value.Kind() != rawjson.Null {
			w.filled[fieldRef{typ, i}] = true
		}
		w.walk(value, fields[i].Type, pattern, custom)
		return
	}

	ref := strayRef{typ, name}
	if typ == unknown {
		ref.key = pattern
	}
	s := w.seen[ref]
	if s == nil {
		if len(w.strays) == maxStrays {
			return
		}
		s = &stray{pattern: pattern, document: w.document, key: key, value: value, doubtful: custom}
		w.strays, w.seen[ref] = append(w.strays, s), s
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
		if path := rawjson.Pointer(pattern, f.Key); w.filled[fieldRef{typ, i}] {
			paths, matched = append(paths, w.unfilled(f.Type, path, done)...), true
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
