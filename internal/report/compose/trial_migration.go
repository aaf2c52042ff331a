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

// A migration is that of a trial, with the methods that build its sections.
type migration struct {
	*result.Migration
	// moduleNames has no workloads, since a trial stores none.
	moduleNames
	trial *result.Trial
	id    candidate.ID
}

// migrationOf takes a trial that has a migration.
func migrationOf(t *result.Trial) migration {
	return migration{Migration: t.Migration, trial: t, id: t.Candidate.ID}
}

// migrationSections say what auto chose, and what the check of the switch found. A trial without a migration has none.
func migrationSections(t *result.Trial) []outline.Section {
	if t.Migration == nil {
		return nil
	}
	m := migrationOf(t)
	chosen := append([]outline.Block{chosenOptions(m.id, &m.Search, m.placeInModule)}, m.tagEdits(m.TagEdits)...)
	return nonEmpty(
		outline.Section{ID: "auto", Title: "What auto chose", Blocks: chosen},
		outline.Section{
			ID: "check", Title: "The check of the switch",
			Blocks: slices.Concat(m.coverage(), m.leftTypes(), m.remaining(), m.failures()),
		},
		outline.Section{ID: "causes", Title: "All that still differs", Priority: outline.Optional, Blocks: m.toleratedInFull()},
		tagEditsSection(m.allTagEdits("In the patch:", m.TagEdits)),
	)
}

// baseline returns what the untouched code runs on.
func (m migration) baseline() candidate.ID {
	if len(m.trial.From) == 0 {
		return candidate.Std()
	}
	return m.trial.From[0]
}

func (m migration) coverage() []outline.Block {
	var blocks []outline.Block
	if m.Types > 0 {
		blocks = append(blocks, outline.Paragraph{Text: fmt.Sprintf("Compared with your untouched code: %s, on %s and %s.",
			units.Count(m.Types, "type"), units.Count(m.Documents, "recorded document"), units.Count(m.Probes, "probe"))})
	}
	if m.Written > 0 {
		blocks = append(blocks, outline.Paragraph{Text: m.writtenAgain()})
	}
	if m.DocumentsLeftOut > 0 {
		blocks = append(blocks, caution("Not compared in either way: "+units.Count(m.DocumentsLeftOut, "recorded document")+
			", such as one that is too large, or that varies from run to run and does not decode back to its value."))
	}
	if len(m.Unchecked) > 0 {
		blocks = append(blocks, m.unchecked())
	}
	return blocks
}

func (m migration) writtenAgain() string {
	text := fmt.Sprintf("On the switched code, your tests wrote %d of their %s again, byte for byte.",
		m.WrittenAgain, units.Count(m.Written, "encoded document"))
	switch m.WrittenVarying {
	case 0:
		return text
	case m.Written - m.WrittenAgain:
		return text + " The rest vary between runs of your untouched code too."
	}
	return text + fmt.Sprintf(" A second run of your untouched code lacks %d of the rest too.", m.WrittenVarying)
}

func (m migration) unchecked() outline.List {
	const mostReasons = 5
	list := outline.List{Tone: outline.Caution, Title: "Not compared, or only in part:"}
	for i, alike := range lists.GroupBy(m.Unchecked, func(u result.UncomparedType) string { return oneLine(u.Reason) }) {
		names := lists.Map(alike, func(u result.UncomparedType) string { return u.Type })
		text := fmt.Sprintf("%s (%s): %s", units.Count(len(names), "type"), m.listTypes(names, 3), oneLine(alike[0].Reason))
		list.Items = append(list.Items, outline.Item{Text: text, Detail: i >= mostReasons})
	}
	return list
}

// leftTypes lists the types that are not switched, and gives each cause once.
func (m migration) leftTypes() []outline.Block {
	if len(m.Left) == 0 {
		return nil
	}
	list := outline.List{
		Tone: outline.Caution, Title: "Left on " + m.baseline().Title() + ", because neither a tag nor an option mends them:",
	}
	groups := lists.GroupBy(m.Left, func(left result.LeftType) string { return causeText(left.Cause) + left.Cause.Fix })
	for _, alike := range groups {
		c := alike[0].Cause
		var names []string
		var calls []result.Site
		for _, left := range alike {
			names = append(names, left.Type)
			calls = append(calls, left.Calls...)
		}
		item := outline.Item{Text: m.listTypes(names, mostListed) + ": " + causeText(c)}
		if len(c.Places) > 0 {
			item.Items = append(item.Items, outline.Item{Tone: outline.Faint, Text: "at " + m.firstPlaces(c.Places)})
		}
		if c.Fix != "" {
			item.Items = append(item.Items, outline.Item{Tone: outline.Good, Text: "fix: " + c.Fix})
		}
		calls = lists.Distinct(calls)
		for i, call := range calls {
			item.Items = append(item.Items, siteItem(call, i >= placesToShow(len(calls), len(groups))))
		}
		list.Items = append(list.Items, item)
	}
	return []outline.Block{list}
}

// leftCalls returns the places that stay for the sake of a type, without their reasons. m may be nil.
func leftCalls(m *result.Migration) []result.Site {
	if m == nil {
		return nil
	}
	var calls []result.Site
	for _, left := range m.Left {
		calls = append(calls, lists.Map(left.Calls, withoutReason)...)
	}
	return calls
}

func (m migration) remaining() []outline.Block {
	remaining := m.remaindersOf(m.Tolerated())
	remaining.listsOthers = true
	return remaining.summary(m.id, m.baseline())
}

// toleratedInFull gives pages the examples of what the summary only names.
func (m migration) toleratedInFull() []outline.Block {
	tolerated := m.Tolerated()
	if len(tolerated) == 0 {
		return nil
	}
	block := m.findings("tolerated", tolerated)
	block.Gist = units.Count(len(tolerated), "cause")
	block.Tone = outline.Caution
	return []outline.Block{outline.Detail{block}}
}

func (m migration) findings(id string, causes []result.AuditCause) outline.Findings {
	list := outline.FindingList{ID: id + "-list", Title: "In an example, want is what your untouched code gives"}
	for rank, c := range causes {
		shown := m.causeAt(c, m.firstPlaces(c.Places))
		shown.Extent = extentOf(c)
		shown.Rank = rank
		list.Items = append(list.Items, shown)
	}
	return outline.Findings{ID: id, Title: m.id.String(), Lists: []outline.FindingList{list}}
}

// failures shows what the switch may not have, and what to do about it.
func (m migration) failures() []outline.Block {
	if len(m.Failures) == 0 {
		return nil
	}
	block := m.findings("failures", m.Failures)
	block.Gist = "the switch fails its check, for " + units.Count(len(m.Failures), "cause")
	block.Tone = outline.Bad
	block.Open = true
	block.Brief = mostCausesInFull
	block.WhereAll = "add -o trial.html to see all"

	const keep = "leave the calls with these types as they are, with --keep FILE[:LINE]."
	options := m.optionsAgainstFailures()
	if len(options) == 0 {
		return []outline.Block{block, outline.Paragraph{
			Text: "Change the types, name an option in the id as in " + m.id.Name + "/auto:OPTION, or " + keep,
		}}
	}
	return []outline.Block{
		block,
		outline.Paragraph{Text: "Name the options that help in the id:"},
		shellCommand("marshalbench", "try", m.id.WithOptions(options).String()),
		outline.Paragraph{Text: "Or " + keep},
	}
}

// optionsAgainstFailures returns the id's options with those that fix a failure. It is empty if none does.
func (m migration) optionsAgainstFailures() []candidate.Option {
	var fixes []candidate.Option
	for _, c := range m.Failures {
		for _, option := range c.FixOptions {
			if !slices.Contains(fixes, option) && !slices.Contains(fixes, option.Opposite()) {
				fixes = append(fixes, option)
			}
		}
	}
	if len(fixes) == 0 {
		return nil
	}
	overridden := slices.Concat(fixes, lists.Map(fixes, candidate.Option.Opposite))
	return append(lists.Without(m.id.NamedOptions(), overridden), fixes...)
}

// failureHeadline takes a migration that has failures.
func (m migration) failureHeadline() string {
	headline := switchName(m.trial) + " fails its check: it differs from your untouched code, for " +
		units.Count(len(m.Failures), "cause") + "."
	if len(m.trial.Broken)+len(m.trial.UntimedWith(result.TrialBroken)) > 0 {
		headline += " It also breaks " + countBroken(m.trial) + "."
	}
	return headline
}

// conclusion says what the check has shown, and what it has not covered.
func (m migration) conclusion() []string {
	var sentences []string
	isOnSamples := func(c result.AuditCause) bool { return c.Source == result.FromSample }
	switch {
	case m.Types == 0 || m.HasFailures():
	case m.Documents == 0:
		sentences = append(sentences, "No document was recorded, so your types were compared on probes alone.")
	case slices.ContainsFunc(m.Causes, isOnSamples):
		sentences = append(sentences, "Some recorded documents come out differently.")
	default:
		sentences = append(sentences, fmt.Sprintf("It changes nothing on the %s that it was compared on.",
			units.Count(m.Documents, "recorded document")))
	}
	if len(m.Left) > 0 {
		sentences = append(sentences, "Left on "+m.baseline().Title()+": "+units.Count(len(m.Left), "type")+".")
	}
	if gaps := m.gaps(); gaps != "" {
		sentences = append(sentences, "Not compared, or only in part: "+gaps+".")
	}
	return sentences
}

// gaps returns a text such as "2 types and 5 recorded documents", or "".
func (m migration) gaps() string {
	var parts []string
	if len(m.Unchecked) > 0 {
		parts = append(parts, units.Count(len(m.Unchecked), "type"))
	}
	if m.DocumentsLeftOut > 0 {
		parts = append(parts, units.Count(m.DocumentsLeftOut, "recorded document"))
	}
	return strings.Join(parts, " and ")
}

// caveat ends the conclusion of a migration that has passed.
func (m migration) caveat() string {
	const otherData = "Tests are not production, where other data may show other differences."
	switch {
	case len(m.Causes) == 0:
		return otherData
	case len(m.trial.Risks) > 0: // the sentence before this one sends the reader to those
		return "Also read what it still does differently. " + otherData
	}
	return "Before you switch, read what it still does differently. " + otherData
}

// annotations has an error for each failure, a warning for what was left or not compared, and a notice with the choice.
func (m migration) annotations() []outline.Annotation {
	var notes []outline.Annotation
	for _, c := range m.Failures {
		note := annotation(c.Reach(), m.id.String(), "", m.causeAt(c, m.firstPlaces(c.Places)))
		note.Level = outline.Error
		note.Title = "The switch to " + m.id.String() + " fails its check"
		if len(c.Places) > 0 {
			note.File = inRepository(m.trial.Dir, c.Places[0].File)
			note.Line = c.Places[0].Line
		}
		notes = append(notes, note)
	}
	for _, left := range m.Left {
		note := outline.Annotation{
			Level: outline.Warning, Title: "Left on " + m.baseline().Title() + ": " + m.typeName(left.Type),
			Lines: lists.NonEmpty([]string{causeText(left.Cause), left.Cause.Fix}),
		}
		if len(left.Calls) > 0 {
			note.File = inRepository(m.trial.Dir, left.Calls[0].File)
			note.Line = left.Calls[0].Line
		}
		notes = append(notes, note)
	}
	if gaps := m.gaps(); gaps != "" {
		notes = append(notes, outline.Annotation{
			Level: outline.Warning, Title: "Not compared, or only in part",
			Lines: append([]string{gaps}, itemTexts(m.unchecked().Items)...),
		})
	}
	return append(notes, searchAnnotation(m.id, &m.Search))
}
