// Package fit finds out how well the samples fit the target type.
//
// A decoder skips an unknown key far faster than it decodes a known one. So samples of the
// wrong type decode without an error, and give timings that mean nothing.
//
// The host cannot import the user's type, so it works from the type's [shape.Shape].
// [Warnings] walks each document together with the shape, and reports the keys that have
// no field and the fields that get no value. The shape cannot tell which keys an
// UnmarshalJSON method reads. For those keys, the baseline decodes a changed copy of the
// document: if the value stays the same, the key is ignored.
//
// [Advice] recognizes common mistakes, such as samples that wrap the target in an
// envelope, and says what to type instead.
package fit

import (
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// Decode decodes a document with the baseline, and returns the dump of the value.
// It returns nil if the baseline refuses the document.
type Decode func(document []byte) []byte

// rootType is the index of the target itself in a shape.
const rootType = 0

// mostlySkippedShare is the share of ignored bytes from which the samples count as mostly skipped.
const mostlySkippedShare = 0.5

// Warnings returns warnings about the keys that the target ignores, about the fields that
// no sample fills, and about a target whose unmarshaler is generated code.
func Warnings(target string, s shape.Shape, documents []sample.Document, decode Decode) []result.Warning {
	w := newWalker(s)
	for _, d := range documents {
		w.walkDocument(d)
	}

	var warnings []result.Warning
	ignoredPaths, ignoredBytes := ignoredKeys(w.unmatched, decode)
	if len(ignoredPaths) > 0 {
		totalBytes := sample.Set{Documents: documents}.Bytes()
		share := float64(ignoredBytes) / float64(totalBytes)
		warnings = append(warnings, result.Warning{
			Code:  result.IgnoredKeys,
			Paths: ignoredPaths,
			Args: &result.WarningArgs{
				Target:        target,
				Count:         len(ignoredPaths),
				Share:         share,
				MostlySkipped: len(w.filled) == 0 || share >= mostlySkippedShare,
			},
		})
	}

	unfilledPaths := w.unfilledFields(rootType, "", map[int]bool{})
	if len(unfilledPaths) > 0 {
		warnings = append(warnings, result.Warning{
			Code:  result.UnfilledFields,
			Paths: unfilledPaths,
			Args:  &result.WarningArgs{Target: target, Count: len(unfilledPaths)},
		})
	}

	if s[rootType].Generated {
		warnings = append(warnings, result.Warning{
			Code: result.GeneratedCode,
			Args: &result.WarningArgs{Target: target},
		})
	}
	return warnings
}
