package wording

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/result"
)

// OptionComment returns the comment that a patch puts beside a chosen option, after what the option
// does. typeName is the type that needs it, or "". The comment quotes nothing from the documents.
func OptionComment(summary string, chosen result.ChosenOption, typeName string) string {
	reason := "some types need that"
	switch {
	case chosen.NeededByTest != "":
		reason = chosen.NeededByTest + " needs that"
	case chosen.Faster != nil:
		reason = fmt.Sprintf("that makes %s faster", chosen.Faster.Op)
	case typeName != "":
		reason = typeName + " needs that"
	}
	if chosen.Option.Off {
		return reason
	}
	return summary + "; " + reason
}
