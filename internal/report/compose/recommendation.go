package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// recommendation returns the stored one, or nil. An old result may recommend the
// baseline although nothing was compared with it, and that is no recommendation.
func recommendation(w *result.Workload) *result.Recommendation {
	if !w.AnyCompared() {
		return nil
	}
	return w.Recommendation
}

// advice words the recommendation, with all that speaks against it.
func (w workload) advice() []string {
	best := w.Recommendation
	under := ""
	if len(w.Conditions) > 1 {
		under = ", with " + conditionName(w.MainCondition())
	}
	switch {
	case best.Candidate != w.Baseline:
	case w.isOnBaseline():
		return []string{"Stay with " + w.baselineWithID() + ": no " + w.choiceNoun() +
			" that matches your samples is clearly faster" + under + "." + w.warningsReminder()}
	default:
		return []string{
			"No " + w.choiceNoun() + " that matches your samples is clearly faster than " + w.baselineWithID() + under + ".",
			w.notOnBaseline() + w.warningsReminder(),
		}
	}

	among := "that matches your samples" + under
	if w.ranksMoreThanChoices() {
		among = w.choiceNoun() + " " + among
	}
	check := *w.Check(best.Candidate)
	sentences := []string{fastestOf(among, best, w.describe) + "."}
	sentences = append(sentences, adviceOnTie(best)...)
	if check.Search != nil {
		sentences = append(sentences, searchSentence(best.Candidate, check.Search))
	}
	if w.callsOtherLibraryMost() {
		sentences = append(sentences, w.notOnBaseline())
	}
	if swap := w.Swap(best.Candidate); swap != nil {
		sentences = append(sentences, w.deepAdvice(*swap))
	}
	sentences = append(sentences, w.limitsOf(best.Candidate)...)
	if check.Samples == result.Equivalent {
		sentences = append(sentences,
			"It writes the same JSON in other bytes, which matters if you hash, sign or compare them."+w.sameBytesAdvice())
	}
	if costly := w.costlyStart(best.Candidate); costly != "" {
		sentences = append(sentences, "In a short-lived program, mind that "+costly+".")
	}
	if hazards := countHazards(check); hazards != "" {
		sentences = append(sentences, "Before you switch, read its "+hazards+".")
	}
	if best.Cautious != nil {
		sentences = append(sentences, w.cautiousAdvice(best.Cautious))
	}
	probes := "no probes"
	if check.ProbesRun > 0 {
		probes = units.Count(check.ProbesRun, "probe")
	}
	return append(sentences, "It was tried on "+units.Count(w.Documents, "document")+" and "+probes+
		"; other data may show other differences."+w.warningsReminder())
}

// baselineWithID returns the baseline's title, followed by its id if that is another text: encoding/json (std).
func (w workload) baselineWithID() string {
	if w.Baseline.Title() == w.Baseline.String() {
		return w.Baseline.Title()
	}
	return w.Baseline.Title() + " (" + w.Baseline.String() + ")"
}

// ranksMoreThanChoices reports whether the tables rank C++ or other formats, which
// may be faster than the recommended candidate.
func (w workload) ranksMoreThanChoices() bool {
	return slices.ContainsFunc(w.Checks, func(c result.Check) bool {
		return decide.IsRanked(c) && !decide.IsChoice(w.result, c)
	})
}

// choiceNoun returns what to call the candidates that can be recommended.
func (w workload) choiceNoun() string {
	switch {
	case slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Class == result.OtherJSON }):
		return "candidate in the same format"
	case w.ranksMoreThanChoices():
		return "Go library for JSON"
	}
	return "candidate"
}

// warningsReminder returns a sentence, with a space before it, if a warning bears on the figures.
func (w workload) warningsReminder() string {
	if slices.ContainsFunc(w.Warnings, func(warning result.Warning) bool { return warning.Code != result.SkippedFiles }) {
		return " Mind the warnings."
	}
	return ""
}

// sameBytesAdvice returns a sentence, with a space before it, on what to use if the bytes must not change.
func (w workload) sameBytesAdvice() string {
	switch identical := decide.FastestIdentical(w.result, w.Workload); {
	case identical == nil:
		return ""
	case identical.Candidate == w.Baseline:
		verb := "stay with "
		if !w.isOnBaseline() {
			verb = "use "
		}
		return " For the same bytes, " + verb + w.baselineWithID() + ": no " + w.choiceNoun() +
			" that writes them is clearly faster."
	default:
		return " " + fastestOf("with the same bytes", identical, w.describe) + "."
	}
}

// cautiousAdvice names the choice for a user who cannot accept the recommended candidate's hazards.
func (w workload) cautiousAdvice(cautious *result.Recommendation) string {
	check := *w.Check(cautious.Candidate)
	switch {
	case cautious.Candidate == w.Baseline:
		return "The probes found a crash or a silent change of data in every " + w.choiceNoun() +
			" that matches your samples and is clearly faster than " + w.Baseline.String() + "."
	case !check.Probes.Compared():
		return "Another choice is " + w.describe(cautious.Candidate) +
			", but too few probes ran to say that it has no crash or silent change of data."
	}
	fastest := fastestOf("with no crash or silent change of data on the probes", cautious, w.describe)
	hazards := cmp.Or(countHazards(check), "no hazard")
	if len(cautious.TiedWith) > 0 {
		return fastest + ". " + cautious.Candidate.String() + " has " + hazards + "."
	}
	return fastest + ", with " + hazards + "."
}

// describe returns a text such as "goccy (decode 5.67×, encode 2.22×)".
func (w workload) describe(id candidate.ID) string {
	var gains []string
	for _, op := range w.DecisiveOps() {
		gains = append(gains, string(op)+" "+times(w.Timing(id, op).Speedup.Value))
	}
	return id.String() + " (" + strings.Join(gains, ", ") + ")"
}

// fastestOf returns a text such as "Fastest with the same bytes: goccy". It
// puts none of several candidates that are tied above another.
func fastestOf(among string, choice *result.Recommendation, describe func(candidate.ID) string) string {
	if len(choice.TiedWith) == 0 {
		return "Fastest " + among + ": " + describe(choice.Candidate)
	}
	all := append([]candidate.ID{choice.Candidate}, choice.TiedWith...)
	return "Tied for the fastest " + among + ": " + units.List(lists.Map(all, describe), len(all))
}

// adviceOnTie says which of several tied candidates the following sentences are about.
func adviceOnTie(choice *result.Recommendation) []string {
	if len(choice.TiedWith) == 0 {
		return nil
	}
	return []string{"In total time, they are too close to call. What follows is about " + choice.Candidate.String() + "."}
}

// deepAdvice says what it takes to get a deep candidate's figures.
func (w workload) deepAdvice(s result.Swap) string {
	advice := "That takes a change at " + units.Count(s.Sites, "call site")
	if len(s.Dependencies) > 0 {
		return advice + ", and in the dependency " + units.List(s.Dependencies, 4) + ", which no patch of yours can make."
	}
	return advice + ". " + w.tryCommand(s.Candidate) + " runs a module's tests with it, and --patch prints it."
}
