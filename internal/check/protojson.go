package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/result"
)

// So that nobody relies on its bytes, protojson adds spaces or not by a hash of the program. Every process of
// one worker makes the same choice, so a rerun cannot show that. Where the target is protojson, its worker takes
// those spaces out. This file is about the messages in other targets, whose marshalers are likely to call protojson.

// withoutSpacesOfMessages drops the mismatches that are only in the white space which the marshaler of a message writes.
// That is for two builds of one library, which may each pass the spaces on.
func withoutSpacesOfMessages(target shape.Shape, found []mismatch) []mismatch {
	return slices.DeleteFunc(found, func(m mismatch) bool {
		return m.Cause.Code == cause.WhiteSpace && target.IsMarshaledMessageAt(m.Path)
	})
}

// protojsonWarnings says so if a target holds messages with marshalers. A library that passes
// their output on as it is writes other bytes than encoding/json in about every second build.
func protojsonWarnings(target shape.Shape, ops []result.Op) []result.Warning {
	var names []string
	for _, t := range target {
		if t.MarshaledMessage {
			names = append(names, t.Name)
		}
	}
	encodes := slices.ContainsFunc(ops, func(op result.Op) bool { return !op.Decodes() })
	if !encodes || len(names) == 0 {
		return nil
	}
	return []result.Warning{{Code: result.WhiteSpaceVaries, Args: &result.WarningArgs{Types: names}}}
}
