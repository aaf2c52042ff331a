package wording

import (
	"fmt"
	"path"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// OptionComment returns the comment that a patch puts beside a chosen option. It
// names a type or a test, and quotes nothing from the documents.
func OptionComment(chosen result.ChosenOption, baseline candidate.ID) string {
	switch {
	case chosen.NeededByTest != "":
		return fmt.Sprintf("%s needs the errors of %s.", chosen.NeededByTest, baseline.Title())
	case chosen.Faster != nil:
		return fmt.Sprintf("This makes the operation %s faster.", chosen.Faster.Op)
	case chosen.Needed == nil:
		return ""
	}
	subject := "Without this, it"
	// The name of an anonymous or a generic type is too long for a comment.
	if name := path.Base(chosen.Needed.Type); !strings.ContainsAny(chosen.Needed.Type, "[ ") {
		subject = "For " + name + ", it otherwise"
	}
	return subject + " " + Explanation(chosen.Needed.FullCause(), baseline) + "."
}
