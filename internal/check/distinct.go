package check

import (
	"bytes"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// Both bounds on distinct documents are odd, so that a goroutine does not get the same one every time.
const leastDistinct, mostDistinct = 5, 31

// distinctDocuments returns documents that differ from each other. A buffer that two
// calls share shows nothing if both write the same into it. If the samples have too
// few, it makes more by changing single letters and digits, as far as the baseline accepts that.
func distinctDocuments(
	ctx context.Context, baseline process.Program, op result.Op, documents []sample.Document,
) ([]sample.Document, error) {
	distinct := pickDistinct(documents)

	s := session{program: baseline}
	defer s.close()
	changed := distinct[0]
	offsets := changeableOffsets(changed.Value(), nil)
	const mostTries, mostBytes = 64, 2 << 20
	tries := min(len(offsets), max(min(mostBytes/len(changed.Data), mostTries), 2))
	for try := 0; try < tries && len(distinct) < leastDistinct; try++ {
		const stride = 7919 // a prime, to spread the changes over the document
		data := withChangesAt(changed.Data, offsets[try*stride%len(offsets)])
		o, err := s.observeOne(ctx, op, data)
		if err != nil && process.AsFault(err) == nil {
			return nil, err
		}
		if err == nil && o.failure() == nil {
			changed.Data = data
			distinct = append(distinct, changed)
		}
	}
	return distinct, nil
}

// pickDistinct returns different documents from all over the samples.
func pickDistinct(documents []sample.Document) []sample.Document {
	var distinct []sample.Document
	step := max(len(documents)/mostDistinct, 1)
	for i := 0; i < len(documents) && len(distinct) < mostDistinct; i += step {
		isSame := func(d sample.Document) bool { return bytes.Equal(d.Data, documents[i].Data) }
		if !slices.ContainsFunc(distinct, isSame) {
			distinct = append(distinct, documents[i])
		}
	}
	return distinct
}

// withChangesAt returns a copy of a document with other characters at some of its changeable offsets.
func withChangesAt(document []byte, offsets ...int) []byte {
	changed := bytes.Clone(document)
	for _, offset := range offsets {
		// Flipping the lowest bit turns a digit into a digit, and a letter from b to y into a letter.
		changed[offset] ^= 1
	}
	return changed
}

// changeableOffsets appends, for each number and string within v, the offset of its last
// digit or letter from b to y.
func changeableOffsets(v rawjson.Value, offsets []int) []int {
	switch v.Kind() {
	case rawjson.Object:
		for _, member := range v.Members() {
			offsets = changeableOffsets(member, offsets)
		}
	case rawjson.Array:
		for item := range v.Items() {
			offsets = changeableOffsets(item, offsets)
		}
	case rawjson.Number, rawjson.String:
		last := bytes.LastIndexFunc(v.Raw, func(r rune) bool { return '0' <= r && r <= '9' || 'b' <= r && r <= 'y' })
		if last >= 0 && !bytes.Contains(v.Raw, []byte(`\`)) {
			offsets = append(offsets, v.Offset+last)
		}
	default:
	}
	return offsets
}
