package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

const (
	// maxExamples is the most values from the samples that are looked at for one place.
	maxExamples = 16
	// maxExampleBytes limits a value that is taken from a sample.
	maxExampleBytes = 4 << 10
	// maxDocumentBytes limits a whole document that probes start from.
	maxDocumentBytes = 64 << 10
	// maxPickedBytes limits the total size of the documents that serve as examples.
	maxPickedBytes = 1 << 20
	// maxTrimDepth is the most levels of nesting that a trimmed value keeps.
	maxTrimDepth = 8
)

// pickExamples returns a few documents, spread evenly over the samples, so that the cost
// of probing does not grow with the samples. It returns at least one, if there is any.
func pickExamples(documents []sample.Document) []rawjson.Value {
	if len(documents) == 0 {
		return nil
	}
	var examples []rawjson.Value
	total := 0
	stride := (len(documents) + maxExamples - 1) / maxExamples
	for i := 0; i < len(documents); i += stride {
		d := documents[i]
		if total+len(d.Data) <= maxPickedBytes && d.Value().Kind() != rawjson.Null {
			examples = append(examples, d.Value())
			total += len(d.Data)
		}
	}
	if examples != nil {
		return examples
	}

	// Every document that was looked at is null or too large.
	smallest := slices.MinFunc(documents, func(a, b sample.Document) int { return len(a.Data) - len(b.Data) })
	if len(smallest.Data) > maxPickedBytes {
		return []rawjson.Value{asValue(trimToDepth(smallest.Value(), maxTrimDepth))}
	}
	return []rawjson.Value{smallest.Value()}
}

// asValue wraps a text that is valid JSON.
func asValue(text string) rawjson.Value { return rawjson.Value{Raw: []byte(text)} }

// trim returns a short form of a value, without white space. It keeps the start of each
// array and object, and as many levels of nesting as fit into maxExampleBytes.
func trim(v rawjson.Value) string {
	text := trimToDepth(v, maxTrimDepth)
	for depth := maxTrimDepth - 1; len(text) > maxExampleBytes && depth > 0; depth-- {
		text = trimToDepth(asValue(text), depth)
	}
	return text
}

// trimToDepth is like trim, but empties the arrays and objects below a given depth.
func trimToDepth(v rawjson.Value, depth int) string {
	const (
		maxMembers     = 64
		maxTupleBytes  = 64
		maxStringBytes = maxExampleBytes / 4
	)
	var parts []string
	switch {
	case v.Kind() == rawjson.Array:
		// A short array may be a tuple, which has to stay whole. Others keep one element.
		mayBeTuple := len(v.Raw) <= maxTupleBytes
		for item := range v.Items() {
			if depth == 0 || (len(parts) > 0 && !mayBeTuple) {
				break
			}
			parts = append(parts, trimToDepth(item, depth-1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.Kind() == rawjson.Object:
		for key, value := range v.Members() {
			if depth == 0 || len(parts) == maxMembers {
				break
			}
			parts = append(parts, string(key.Raw)+":"+trimToDepth(value, depth-1))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case v.Kind() == rawjson.String && len(v.Raw) > maxStringBytes:
		// This is valid as text, as base64 and as a quoted number.
		return `"1234"`
	}
	return string(v.Raw)
}

// childExamples are the values found directly inside the examples of a place, without nulls.
type childExamples struct {
	// keys has the keys in the order of their first appearance.
	keys []string
	// byKey has the values. The elements of arrays and maps are all under the key "".
	byKey map[string][]rawjson.Value
}

// childrenOf collects the members and elements of the examples of a place of type t.
func childrenOf(examples []rawjson.Value, t shape.Type) childExamples {
	isMap := t.Kind == shape.Map
	maxMembers := 2000
	if isMap {
		maxMembers = maxExamples
	}
	children := childExamples{byKey: map[string][]rawjson.Value{}}
	for _, example := range examples {
		count := 0
		for key, value := range example.Members() {
			count++
			if count > maxMembers {
				break
			}
			children.add(key.Text(), value, isMap)
		}
		for item := range example.Items() {
			count++
			if example.Kind() != rawjson.Array || count > maxExamples {
				break
			}
			children.add("", item, isMap)
		}
	}
	return children
}

// add records a key and its value.
func (c *childExamples) add(key string, value rawjson.Value, isMap bool) {
	if _, ok := c.byKey[key]; !ok {
		c.keys = append(c.keys, key)
		c.byKey[key] = nil
	}
	if isMap {
		key = ""
	}
	if value.Kind() != rawjson.Null && len(c.byKey[key]) < maxExamples {
		c.byKey[key] = append(c.byKey[key], value)
	}
}

// elements returns the examples for the element of an array or a map.
func (c *childExamples) elements() []rawjson.Value { return c.byKey[""] }

// ofField returns the examples for a struct field. Like encoding/json, it prefers the exact
// key, and otherwise ignores case.
func (c *childExamples) ofField(f shape.Field) []rawjson.Value {
	if examples, ok := c.byKey[f.Key]; ok {
		return examples
	}
	for _, key := range c.keys {
		if strings.EqualFold(key, f.Key) {
			return c.byKey[key]
		}
	}
	return nil
}
