package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// RefusesArrays reports whether there are arrays among the documents, and the target cannot take one.
func RefusesArrays(ctx context.Context, baseline Candidate, documents []sample.Document) (bool, error) {
	isArray := func(d sample.Document) bool { return d.Value().Kind() == rawjson.Array }
	if !slices.ContainsFunc(documents, isArray) {
		return false, nil
	}
	b := newBaseline(baseline, nil)
	defer b.release()
	s, err := b.describe(ctx)
	if err != nil {
		return false, err
	}
	if root := s[0]; !root.Custom {
		takesArray := root.Kind == shape.List ||
			root.Scalar == shape.Any || root.Scalar == shape.Raw || root.Scalar == shape.Bytes
		return !takesArray, nil
	}

	// Only a trial shows what an unmarshaler takes: here, of the first array that
	// has elements, the first element but not the whole.
	takes := func(document []byte) bool { return b.read(ctx, document) != nil }
	for _, d := range documents {
		if !isArray(d) {
			continue
		}
		for first := range d.Value().Items() {
			return first.Kind() != rawjson.Null && takes(first.Raw) && !takes(d.Data), ctx.Err()
		}
	}
	return false, nil
}
