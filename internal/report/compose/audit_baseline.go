package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// isOnBaseline reports whether the code is on the baseline now, so that a user can stay with it.
func (a audit) isOnBaseline() bool { return a.Baseline.Outer() == a.InUse() }

// baselineFacts are for the heading.
func (a audit) baselineFacts() []string {
	facts := []string{"now on " + briefTitle(a.InUse())}
	if a.Baseline != a.InUse() {
		facts = append(facts, "compared with "+briefTitle(a.Baseline))
	}
	return facts
}

// briefTitle counts the options of an id that has too many for a sentence, as that of a migrated module does.
func briefTitle(id candidate.ID) string {
	const mostOptions = 2
	options := id.NamedOptions()
	if len(options) <= mostOptions {
		return id.Title()
	}
	return id.WithOptions(nil).Title() + " with " + units.Count(len(options), "option")
}

// usesOnlyStd reports whether the code calls no library but encoding/json. There is then no choice to explain.
func (a audit) usesOnlyStd() bool {
	return !slices.ContainsFunc(a.Libraries, func(use result.LibraryCalls) bool { return use.ID != candidate.Std() })
}

// baselineSentences say why the audit has its baseline, and where that is not what the user's program does.
func (a audit) baselineSentences() []string {
	var sentences []string
	switch {
	case a.BaselineReason == result.OnlyCandidateInUse:
		sentences = append(sentences, "Your code is on "+briefTitle(a.InUse())+" already, so that is compared with "+
			a.describeBaseline()+". To compare other libraries with it, name them after --libs.")
	case a.BaselineReason == result.Reviewed && a.Baseline != a.InUse():
		sentences = append(sentences, "As in the result after --accept, the baseline is "+a.describeBaseline()+".")
	case a.BaselineReason == result.MostUsedUnavailable:
		sentences = append(sentences, "Your code calls "+a.InUse().Title()+" most, but with this Go and processor your version "+
			"of it only runs its fallback. So the baseline is "+a.Baseline.Title()+".")
	case a.BaselineReason == result.MostUsed && !a.usesOnlyStd():
		sentences = append(sentences, "The baseline is "+briefTitle(a.Baseline)+", which your code calls most; "+
			"--baseline sets another.")
	}
	if a.baselineLeavesStdInMarshalers() {
		sentences = append(sentences, "Your marshalers call encoding/json, which does that work for the baseline too, so the "+
			"results say nothing of "+a.Baseline.Title()+" there; --baseline "+a.Baseline.String()+"+deep swaps those calls.")
	}
	if a.isOnBaseline() && len(a.Libraries) > 0 && a.Libraries[0].Custom {
		sentences = append(sentences, "Some of your calls have settings of their own, and "+briefTitle(a.InUse())+
			" is only the nearest preset. For those very settings, write a --codec and name it after --baseline.")
	}
	for _, use := range a.Libraries {
		if use.ID.Name == a.Baseline.Name && !use.ID.HasConfigOf(a.Baseline) && use.Calls > 0 {
			sentences = append(sentences, "Your code calls "+use.ID.Title()+" in "+units.Count(use.Calls, "place")+
				". To see what a switch changes there, audit with --baseline "+use.ID.String()+".")
		}
	}
	for _, registrations := range lists.GroupBy(a.Registrations, func(r result.Registration) string { return r.Library }) {
		sentences = append(sentences, a.registrationSentences(registrations)...)
	}
	return sentences
}

// baselineLeavesStdInMarshalers reports whether encoding/json runs in the name of another baseline, where
// the candidates take over its calls. Any other library in marshalers gets a warning for each type.
func (a audit) baselineLeavesStdInMarshalers() bool {
	if a.InUse() != candidate.Std() || a.Baseline.Deep || a.Baseline.IsStandard() {
		return false
	}
	library, err := catalog.Parse(a.Baseline.String())
	return err == nil && library.CanRewrite() && len(a.Libraries) > 0 && a.Libraries[0].InMarshalers > 0
}

func (a audit) describeBaseline() string {
	if !a.Baseline.Deep {
		return a.Baseline.Title()
	}
	// Only the package that a patch adds gives calls of json/v2 an id with options, and its callers can be swapped.
	if !catalog.IsSource(a.InUse().Name) && a.InUse().Options == "" {
		return a.Baseline.Outer().Title() + " (" + a.Baseline.String() + "), though calls of " + a.InUse().Name +
			" inside your marshalers cannot be swapped"
	}
	return a.Baseline.Outer().Title() + ", also in the calls inside your marshalers (" + a.Baseline.String() + ")"
}

// registrationSentences takes the registrations with one library.
func (a audit) registrationSentences(all []result.Registration) []string {
	library := all[0].Library
	var sentences []string
	for _, group := range lists.GroupBy(all, func(r result.Registration) bool { return r.InWorkers }) {
		places := lists.Map(group, func(r result.Registration) string { return fmt.Sprintf("%s:%d", r.File, r.Line) })
		start := "Your code registers codecs or extensions with " + library + " (" + units.List(places, 1) + ")"
		names := lists.Distinct(lists.Map(group, func(r result.Registration) string { return r.Type }))
		if !slices.Contains(names, "") {
			start = "Your code gives " + library + " codecs for " + a.listTypes(names, 3) + " (" + units.List(places, 1) + ")"
		}
		didRun := a.Baseline.Name == library || slices.ContainsFunc(a.candidates, func(c auditCandidate) bool { return c.ID.Name == library })
		switch {
		case !didRun:
			sentences = append(sentences, start+". They hold only where "+library+" is called, as it may be by a --codec or a marshaler.")
		case group[0].InWorkers:
			sentences = append(sentences, start+". "+library+" ran with them and the other libraries without, as after a "+
				"switch, so results and speeds may differ for that reason alone.")
		default:
			sentences = append(sentences, start+" in a place that the audit may not run, so "+library+
				" may have run without them. To be sure, write a --codec that sets them up, and name it after --baseline.")
		}
	}
	return sentences
}

// librariesCalled has the counts behind the choice of the baseline.
func (a audit) librariesCalled() string {
	if a.usesOnlyStd() {
		return ""
	}
	describe := func(use result.LibraryCalls) string {
		var notes []string
		if use.ThroughFramework > 0 {
			notes = append(notes, fmt.Sprintf("%d through %s", use.ThroughFramework, use.Framework))
		}
		if use.InMarshalers > 0 {
			notes = append(notes, fmt.Sprintf("and %d inside marshalers", use.InMarshalers))
		}
		text := briefTitle(use.ID) + " in " + units.Count(use.Calls, "place")
		if len(notes) > 0 {
			text += " (" + strings.Join(notes, ", ") + ")"
		}
		return text
	}
	return "outside tests, " + strings.Join(lists.Map(a.Libraries, describe), "; ")
}

func (a audit) unrecordedLibraries() []result.UnrecordedLibrary {
	if a.Recording == nil {
		return nil
	}
	return a.Recording.Unrecorded
}

func (a audit) librariesNotRecorded() string {
	describe := func(l result.UnrecordedLibrary) string {
		return "the calls of " + strings.TrimSpace(l.Library+" "+l.Version) + ", whose source the recorder does not fit (" +
			cutEnd(oneLine(l.Detail), 200) + ")"
	}
	return strings.Join(lists.Map(a.unrecordedLibraries(), describe), "; ")
}
