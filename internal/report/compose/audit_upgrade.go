package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// isAboutUpgrade reports whether the only candidate is the baseline under another version
// of Go. The user then asks what will change, and not which library to choose.
func (a audit) isAboutUpgrade() bool {
	return len(a.candidates) == 1 && a.IsUpgrade(a.candidates[0].ID)
}

func goName(toolchain string) string { return "Go " + strings.TrimPrefix(toolchain, "go") }

func (a audit) upgradeOutcome() []string {
	c := a.candidates[0]
	if c.ID.Version == a.result.Environment.Go {
		return []string{"Your module is built with " + goName(c.ID.Version) + " already, so that was compared with itself. " +
			"To start from an older Go, name it in GOTOOLCHAIN."}
	}
	subject := "Going from " + goName(a.result.Environment.Go) + " to " + goName(c.ID.Version)
	breaks := len(c.open(result.OnSamples))
	var headline string
	switch {
	case breaks > 0:
		headline = subject + " changes results on your data: " + units.Count(breaks, "cause") + "."
	case len(a.documented) == 0:
		headline = subject + " was checked only on probes made from your types, since " + a.whyNoDocuments() + "."
	case !c.isComplete():
		headline = subject + " changes no bytes and no values on your data where it was compared."
	default:
		headline = subject + " changes no bytes and no values on your data" + butForAccepted(c) + "."
	}
	next := shellCommand("marshalbench", "try", candidate.ID{Name: candidate.Std().Name, Version: c.ID.Version}.String())
	sentences := []string{headline}
	if n := len(c.open(result.OnOrdinaryData)); n > 0 {
		sentences = append(sentences, "Ordinary data can meet "+units.Count(n, "hazard")+"; read about that before you upgrade.")
	}
	return lists.NonEmpty(append(sentences, c.speedChanges(), a.errorTextSentence(c), "Next: "+string(next)))
}

// speedChanges returns a sentence such as "On the timed types, decode gets faster (1.60×).", or "" if nothing was timed.
func (c auditCandidate) speedChanges() string {
	var clauses []string
	for _, op := range auditOps() {
		speedup := c.speedupIn(op)
		switch {
		case speedup == nil:
		case speedup.Low > 1:
			clauses = append(clauses, fmt.Sprintf("%s gets faster (%s)", op, times(speedup.Value)))
		case speedup.High < 1:
			clauses = append(clauses, fmt.Sprintf("%s gets slower (%s)", op, times(speedup.Value)))
		default:
			clauses = append(clauses, fmt.Sprintf("%s gets neither clearly faster nor slower", op))
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "On the timed types, " + strings.Join(clauses, ", and ") + "."
}

func (a audit) errorTextSentence(c auditCandidate) string {
	texts := c.ErrorTexts
	switch {
	case texts == nil:
		return "The text of errors was not compared, and may change."
	case texts.Changed == 0:
		return "The text of the error stays the same for " + units.Count(texts.Compared, "broken document") +
			". Other errors may be reworded."
	}
	sentence := fmt.Sprintf("The text of the error changes for %d of %s", texts.Changed, units.Count(texts.Compared, "broken document"))
	if texts.ChangedInTests > 0 {
		sentence += fmt.Sprintf(", %d of them from your tests", texts.ChangedInTests)
	}
	return sentence + ". That matters where you match it or send it to clients."
}

// upgradeNotes says what an audit with other candidates too leaves open about a version of Go.
func (a audit) upgradeNotes() []string {
	if a.isAboutUpgrade() {
		return nil
	}
	var sentences []string
	for _, c := range a.candidates {
		alone := a.InUse()
		alone.Version = c.ID.Version
		switch {
		case a.IsUpgrade(c.ID):
			sentences = append(sentences, c.ID.String()+": "+a.errorTextSentence(c))
		case c.ID.Name == candidate.Std().Name && c.ID.Version != "" && alone.Name != c.ID.Name && a.Candidate(alone) == nil:
			sentences = append(sentences, c.ID.String()+" also leaves "+a.InUse().Title()+". "+
				"For the upgrade of Go alone, use --libs "+alone.String()+".")
		}
	}
	return sentences
}

// errorChanges lists how errors and streams change with a version of Go. These differences fail
// nothing, but they are most of what an upgrade changes.
func (a audit) errorChanges() outline.Section {
	var blocks []outline.Block
	for _, c := range a.candidates {
		if !a.IsUpgrade(c.ID) {
			continue
		}
		if c.ErrorTexts != nil && len(c.ErrorTexts.Examples) > 0 {
			title := "Errors that " + goName(c.ID.Version) + " words differently, for example:"
			blocks = append(blocks, outline.List{Title: title, Items: lists.Map(c.ErrorTexts.Examples, a.errorTextItem)})
		}
		unused := lists.Filter(a.UnusedCauses, func(cause result.AuditCause) bool { return cause.Candidate == c.ID })
		if len(unused) > 0 {
			title := "What " + goName(c.ID.Version) + " changes in calls and errors that your code does not use, but its callers may:"
			items := lists.Map(unused, func(cause result.AuditCause) outline.Item { return outline.Item{Text: causeText(cause)} })
			blocks = append(blocks, outline.List{Title: title, Items: slices.CompactFunc(items, haveSameText)})
		}
	}
	return outline.Section{ID: "errors", Title: "Errors and streams", Blocks: blocks}
}

func haveSameText(a, b outline.Item) bool { return a.Text == b.Text }

func (a audit) errorTextItem(example result.Example) outline.Item {
	return outline.Item{
		Text: a.typeName(example.Type) + ", given " + oneLine(example.Input),
		Items: []outline.Item{
			{Text: "before: " + oneLine(example.Want)},
			{Text: "after:  " + oneLine(example.Got)},
		},
	}
}
