package rawjson

import (
	"cmp"
	"slices"
)

// leastIndexed is the size from which an array or an object is indexed. A smaller one is quicker to read again.
const leastIndexed = 128

// An Index knows where the arrays and objects of one text end. Without it, a walk
// down into a text reads each part again for every level above that part.
type Index struct {
	// spans are in the order of their starts.
	spans []span
}

// A span is the offsets of an array or an object.
type span struct{ start, end int }

// Parse is like the function [Parse], and makes x the index of data.
func (x *Index) Parse(data []byte) (Value, error) {
	x.spans = nil
	return parse(data, x)
}

// AppendItems appends all that [Value.Items] yields. v must be a part of the text that x has parsed.
func (x *Index) AppendItems(items []Value, v Value) []Value {
	for item := range v.items(x) {
		items = append(items, item)
	}
	return items
}

// open records the start of an array or an object, and returns the number of its span.
func (x *Index) open(start int) int {
	x.spans = append(x.spans, span{start: start})
	return len(x.spans) - 1
}

// close records the end of a span, or drops the span if it is small.
func (x *Index) close(number, end int) {
	x.spans[number].end = end
	if end-x.spans[number].start < leastIndexed {
		x.spans = x.spans[:number]
	}
}

// endOfItem returns the end of the item that starts at an offset inside v. x may be nil.
func (x *Index) endOfItem(v Value, start int) int {
	first := v.Raw[start]
	if x == nil || first != '{' && first != '[' {
		return endOfItem(v.Raw, start)
	}
	i, isIndexed := slices.BinarySearchFunc(x.spans, v.Offset+start, func(s span, offset int) int {
		return cmp.Compare(s.start, offset)
	})
	if !isIndexed {
		return endOfItem(v.Raw, start)
	}
	return x.spans[i].end - v.Offset
}
