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

// rivalsOf returns documents that differ from each other, since a buffer that two
// calls share shows nothing if both write the same. Where the samples have too
// few, it changes single letters and digits, as far as the baseline allows.
func rivalsOf(ctx context.Context, baseline process.Program, op result.Op, documents []sample.Document) ([]sample.Document, error) {
	const most, least, mostTried = 31, 5, 2 << 20 // the first two odd, so that a goroutine does not always get the same
	var rivals []sample.Document
	for i := 0; i < len(documents); i += max(len(documents)/most, 1) {
		if len(rivals) < most && !slices.ContainsFunc(rivals, func(d sample.Document) bool { return bytes.Equal(d.Data, documents[i].Data) }) {
			rivals = append(rivals, documents[i])
		}
	}

	base := session{program: baseline}
	defer base.close()
	changed := rivals[0]
	places := changeable(changed.Value(), nil)
	tries := min(len(places), max(min(mostTried/len(changed.Data), 64), 2))
	for try := 0; try < tries && len(rivals) < least; try++ {
		data := bytes.Clone(changed.Data)
		// The neighbour of a digit is a digit, and that of b to y a letter.
		data[places[try*7919%len(places)]] ^= 1
		o, err := base.observeOne(ctx, op, data)
		if err != nil && process.AsFault(err) == nil {
			return nil, err
		}
		if err == nil && o.failure() == nil {
			changed.Data = data
			rivals = append(rivals, changed)
		}
	}
	return rivals, nil
}

// changeable adds the offset of the last byte of each number and string that
// ends in a digit or a small letter.
func changeable(v rawjson.Value, offsets []int) []int {
	switch text := bytes.TrimSuffix(v.Raw, []byte(`"`)); v.Kind() {
	case rawjson.Object:
		for _, member := range v.Members() {
			offsets = changeable(member, offsets)
		}
	case rawjson.Array:
		for item := range v.Items() {
			offsets = changeable(item, offsets)
		}
	case rawjson.Number, rawjson.String:
		if last := text[len(text)-1]; ('0' <= last && last <= '9' || 'b' <= last && last <= 'y') && !bytes.Contains(text, []byte(`\`)) {
			offsets = append(offsets, v.Offset+len(text)-1)
		}
	default:
	}
	return offsets
}
