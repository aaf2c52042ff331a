package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// searches says for each candidate in the configuration auto what was chosen, and what still differs.
func (w workload) searches() outline.Section {
	var blocks []outline.Block
	for _, c := range w.searched() {
		full := append([]outline.Block{chosenOptions(c.Candidate, c.Search, w.placeInType)}, pinAdvice(c.Candidate, c.Search)...)
		open := lists.Filter(c.Findings, func(f result.Finding) bool { return !f.Accepted })
		remaining := lists.Map(open, func(f result.Finding) remainder { return remainder{Finding: f, place: w.placeInType(f)} })
		full = append(full, sortRemainders(remaining, decide.AutoRule{}).summary(c.Candidate, w.Baseline)...)
		if c.Unasked {
			full = briefOnTerminal(c.Candidate, c.Search, full)
		}
		blocks = append(blocks, full...)
	}
	return w.section("auto", "What auto chose", outline.Main, blocks...)
}

// briefOnTerminal leaves the account of a search that the user has not asked for to pages.
func briefOnTerminal(id candidate.ID, s *result.Search, full []outline.Block) []outline.Block {
	text := id.String() + " ran " + withChanges(s)
	if len(s.Options) > 0 {
		text += ". The options are " + strings.Join(optionNames(s.Chosen()), ", ")
	}
	text += ". With --libs " + id.String() + ", this report says why."
	return []outline.Block{outline.Paragraph{Text: text}, outline.Detail(full)}
}

// searched returns the checks that have a search.
func (w workload) searched() []result.Check {
	return lists.Filter(w.Checks, func(c result.Check) bool { return c.Search != nil })
}

// placeInType returns a finding's first place, and the type if that is not the target.
func (w workload) placeInType(f result.Finding) string {
	place := cutMiddle(pathName(f.Path))
	if f.Type != "" {
		place = withoutImportPaths(f.Type) + " " + place
	}
	if f.Sample != "" {
		place += " in " + f.Sample
	}
	return place
}

// searchVerdicts has a sentence for each search that ended in a verdict on the samples.
func (w workload) searchVerdicts() []string {
	compared := lists.Filter(w.searched(), func(c result.Check) bool { return c.Samples.Compared() })
	return lists.Map(compared, func(c result.Check) string {
		return fmt.Sprintf("%s %s: %s on your samples.", c.Candidate, withChanges(c.Search), verdictName(c.Samples))
	})
}

// searchSentence follows the recommendation of a candidate that was searched.
func searchSentence(id candidate.ID, s *result.Search) string {
	text := id.String() + " ran " + withChanges(s)
	if len(s.Options) > 0 && len(s.TagEdits) == 0 {
		text += ": " + strings.Join(optionNames(s.Chosen()), ", ")
	}
	return text + "."
}

// withChanges returns a text such as "with 3 options and 41 tag edits".
func withChanges(s *result.Search) string {
	text := "with no option"
	if len(s.Options) > 0 {
		text = "with " + units.Count(len(s.Options), "option")
	}
	if len(s.TagEdits) > 0 {
		text += " and " + units.Count(len(s.TagEdits), "tag edit")
	}
	return text
}

// chosenOptions lists the options, each with the reason for it. placeOf says where a finding shows.
func chosenOptions(id candidate.ID, s *result.Search, placeOf func(result.Finding) string) outline.Block {
	if s.Package != "" {
		names := strings.Join(optionNames(s.Pinned(id).NamedOptions()), ", ")
		text := id.String() + " did not search, and ran with the options in " + s.Package + ": " + cmp.Or(names, "none") + "."
		return outline.Paragraph{Tone: outline.Strong, Text: text}
	}
	verb := " chose "
	if s.Reviewed {
		verb = ", as reviewed, has "
	}
	if len(s.Options) == 0 {
		text := id.String() + verb + "no option"
		if id.Options != "" {
			text += " besides those that you named"
		}
		return outline.Paragraph{Tone: outline.Strong, Text: text + "."}
	}
	list := outline.List{Tone: outline.Strong, Title: id.String() + verb + units.Count(len(s.Options), "option") + ":"}
	for _, chosen := range s.Options {
		item := outline.Item{Text: chosen.Option.String() + ": " + whyChosen(chosen)}
		if f := chosen.Needed; f != nil {
			item.Items = []outline.Item{{Tone: outline.Faint, Text: briefEvidence(*f, placeOf(*f))}}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func whyChosen(chosen result.ChosenOption) string {
	switch {
	case chosen.Needed != nil:
		return "without it, " + string(chosen.Needed.Op) + " " + chosen.Needed.Explanation
	case chosen.NeededAt != "":
		return "without it, the numbers from UseNumber at " + chosen.NeededAt + " are written as strings"
	case chosen.InCode:
		return "your code has it already"
	case chosen.Faster != nil:
		speedup := chosen.Faster.Speedup
		return fmt.Sprintf("with it, %s is %s as fast (%s to %s)",
			chosen.Faster.Op, times(speedup.Value), times(speedup.Low), times(speedup.High))
	}
	return "without it, " + chosen.NeededByTest + " fails"
}

// briefEvidence returns a text such as "at /tags, input the zero value: want null, got []".
func briefEvidence(f result.Finding, place string) string {
	text := "at " + place
	if f.IsRedacted() {
		return text
	}
	// A sample's input is in its file, but a probe's and a recorded document's are nowhere else.
	if f.Sample == "" && f.Input != "" {
		text += ", input " + briefExcerpt(f.Input)
	}
	if f.With != "" {
		text += " (" + f.With + ")"
	}
	want, got := fromFirstDifference(f.Want, f.Got)
	return text + ": want " + briefExcerpt(want) + ", got " + briefExcerpt(got)
}

// longestExcerpt is the number of characters after which a brief excerpt is cut.
const longestExcerpt = 60

func briefExcerpt(text string) string { return cutEnd(cmp.Or(text, "(empty)"), longestExcerpt) }

// fromFirstDifference drops most of what two excerpts start with, if they would look the same once they are cut.
func fromFirstDifference(want, got string) (string, string) {
	const context = 10
	a, b := []rune(want), []rune(got)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same < longestExcerpt-context {
		return want, got
	}
	return "…" + string(a[same-context:]), "…" + string(b[same-context:])
}

// pinAdvice gives the id that has the same options without a search.
func pinAdvice(id candidate.ID, s *result.Search) []outline.Block {
	if s.Package != "" {
		return nil
	}
	text := "To pin that choice, as in CI:"
	if len(s.TagEdits) > 0 {
		text = "To pin that choice once the tags are edited, as in CI:"
	}
	return []outline.Block{note(text), shellCommand("--libs", s.Pinned(id).String())}
}

// searchAnnotation returns a notice with what was chosen.
func searchAnnotation(id candidate.ID, s *result.Search) outline.Annotation {
	lines := lists.Map(s.Options, func(chosen result.ChosenOption) string {
		return chosen.Option.String() + ": " + whyChosen(chosen)
	})
	return outline.Annotation{
		Level: outline.Notice, Title: id.String() + " ran " + withChanges(s),
		Lines: append(lines, "The id with the same options: "+s.Pinned(id).String()),
	}
}

func optionNames(options []candidate.Option) []string {
	return lists.Map(options, candidate.Option.String)
}

// optionsInFull names every option, for a comparison of results.
func optionsInFull(s *result.Search) string {
	if s == nil {
		return ""
	}
	return cmp.Or(strings.Join(slices.Sorted(slices.Values(optionNames(s.Chosen()))), " and "), "none")
}
