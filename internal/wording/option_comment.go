package wording

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/result"
)

// OptionComment returns the sentence that says in a patch why an option was chosen, or "" if it was only kept.
// typeName is the type that needs it, or "". The sentence quotes nothing from the documents.
func OptionComment(chosen result.ChosenOption, typeName string) string {
	switch {
	case chosen.InCode:
		return ""
	case chosen.NeededByTest != "":
		return chosen.NeededByTest + " needs that."
	case chosen.NeededAt != "":
		return "The values from UseNumber need that."
	case chosen.Faster != nil:
		return fmt.Sprintf("That makes %s faster.", chosen.Faster.Op)
	case typeName != "":
		return typeName + " needs that."
	}
	return "Some types need that."
}
