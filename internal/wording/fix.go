package wording

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Fix returns a sentence that says what to change so that a candidate agrees with
// encoding/json, or "" if nothing is known. The declaration may be empty. Alternatives
// are the library's other configurations that do not have the difference.
func Fix(_ candidate.ID, _ result.Op, _ cause.Cause, _ cause.Declaration, alternatives []candidate.ID) string {
	if len(alternatives) == 0 {
		return ""
	}
	return "use " + units.List(candidate.Strings(alternatives), len(alternatives))
}
