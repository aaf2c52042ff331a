package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/result"
)

// So that nobody relies on its bytes, protojson adds spaces or not by a hash of the program.
// Every process of one worker makes the same choice, so a rerun of the baseline cannot show that.

// withoutProtojsonSpaces drops the mismatches that are only in the white space of protojson.
func withoutProtojsonSpaces(target shape.Shape, found []mismatch) []mismatch {
	return slices.DeleteFunc(found, func(m mismatch) bool {
		return m.Cause.Code == cause.WhiteSpace && target.IsProtojsonAt(m.Path)
	})
}

// protojsonWarnings says so if a target holds messages whose marshalers call protojson. A library that
// passes their output on as it is writes other bytes than encoding/json in about every second build.
func protojsonWarnings(target shape.Shape, ops []result.Op) []result.Warning {
	encodes := slices.ContainsFunc(ops, func(op result.Op) bool { return !op.Decodes() })
	if !encodes || len(target) == 0 || target[0].Protojson && !target[0].MarshalsItself {
		return nil
	}
	var names []string
	for _, t := range target {
		if t.Protojson {
			names = append(names, t.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []result.Warning{{Code: result.WhiteSpaceVaries, Args: &result.WarningArgs{Types: names}}}
}
