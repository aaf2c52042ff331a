package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// LibraryWork returns a clause such as "jsoniter decodes", for what a library does inside the marshalers.
func LibraryWork(use result.LibraryUse) string {
	if len(use.Ops) == 0 {
		return use.Library.String() + " likely runs"
	}
	verbs := lists.Map(use.Ops, func(op result.Op) string { return string(op) + "s" })
	return use.Library.String() + " " + strings.Join(verbs, " and ")
}

// marshalersUseLibrary words the warning of that name.
func marshalersUseLibrary(a *result.WarningArgs, baseline candidate.ID) string {
	if a.Use == nil {
		return "the marshalers of " + a.Target + " call another library than encoding/json"
	}
	use := *a.Use
	rows := "every row"
	switch {
	case len(a.Candidates) == a.Total:
	case baseline.Deep:
		rows = units.List(candidate.Strings(a.Candidates), 6)
	default:
		rows += " without +deep"
	}
	message := fmt.Sprintf("the marshalers of %s call %s (%s:%d), so %s in %s",
		a.Target, use.Library, use.Site.File, use.Site.Line, LibraryWork(use), rows)

	runsInBaseline := slices.Contains(a.Candidates, baseline)
	isSameLibrary := func(id candidate.ID) bool { return id != baseline && id.Name == use.Library.Name }
	if runsInBaseline && slices.ContainsFunc(a.Candidates, isSameLibrary) {
		message += ", and " + use.Library.Name + " is compared with itself there"
	}
	switch {
	case use.Stays:
		return message + "; no swap can change those calls"
	case runsInBaseline && !use.IsOf(baseline) && baseline.IsStandard():
		return message + "; --baseline std+deep compares with encoding/json throughout, and --baseline " +
			use.Library.String() + " with the library that you use"
	case runsInBaseline && !use.IsOf(baseline):
		return message + "; an id with +deep, also after --baseline, swaps those calls too"
	}
	return message + "; an id with +deep swaps those calls too"
}
