package check

import (
	"encoding/json"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// This file is about a baseline that does not sort the keys of maps, such as jsoniter. Reruns
// would excuse another order too, but a large document gets too few of them to be sure.

// noteUnsortedMaps records whether the baseline's own outputs for a document have a map in two orders.
func (b *sampleBatch) noteUnsortedMaps(want observation) {
	if b.baseline.leavesMapsUnsorted || b.baseline.id.IsStandard() || len(want.all(wire.ByPointer)) < 2 {
		return
	}
	b.baseline.leavesMapsUnsorted = slices.ContainsFunc(compareJSON(want, want), func(m mismatch) bool {
		return b.isOrderOfMap(want, m)
	})
}

// isOrderOfMap reports whether a mismatch is in the order of a Go map that the library writes, and no marshaler.
func (b *sampleBatch) isOrderOfMap(want observation, m mismatch) bool {
	if b.op.Decodes() || !m.Cause.Code.IsAboutOrder() {
		return false
	}
	isWrittenByLibrary := !mayHaveMarshalers(b.target) || b.target.IsPlainAt(m.Path)
	return isWrittenByLibrary && diff.IsMap(want.first(wire.Source).Data, m.Path)
}

// hasMapsInBrokenJSON reports whether a value with maps was encoded as text that is not JSON.
// In such text, another order of keys cannot be told from any other difference.
func hasMapsInBrokenJSON(o observation) bool {
	return o[0].Maps && o.output() != nil && !json.Valid(o.output())
}

// compare returns how got differs from the baseline's observation of a document. The order
// of a map is no mismatch if the baseline has no fixed one.
func (b *sampleBatch) compare(i int, got observation) []mismatch {
	found := compare(b.op, b.documents[i].Data, b.want[i], got)
	if !b.baseline.leavesMapsUnsorted {
		return found
	}
	return slices.DeleteFunc(found, func(m mismatch) bool { return b.isOrderOfMap(b.want[i], m) })
}
