package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func platform(env result.Environment) string { return env.Go + " " + env.OS + "/" + env.Arch }

func sizeOfSamples(w *result.Workload) string {
	if w.Documents == 0 {
		return "no samples"
	}
	return units.Count(w.Documents, "document") + ", " + units.Size(float64(w.Bytes))
}

// facts says what a workload's figures are for, and how noisy they are.
func (w workload) facts() []string {
	facts := []string{sizeOfSamples(w.Workload), platform(w.result.Environment)}
	if c := w.MainCondition(); c != result.DefaultCondition() {
		facts = append(facts, c.String())
	}
	if e, ok := w.ControlError(); ok {
		facts = append(facts, fmt.Sprintf("control ±%.1f%%", 100*e))
	}
	return facts
}

// whatRan names each library's version, and says how far the probes reached.
func (w workload) whatRan() outline.Section {
	ran := lists.Filter(w.result.Candidates, func(c result.Candidate) bool { return ranIn(w.Workload, c.ID) })
	for i, c := range ran {
		ran[i].Options = lookup.Options(w.result, w.Workload, c.ID)
	}
	blocks := []outline.Block{versions(ran, w.result.Environment)}
	if w.Probing != nil && w.Probing.Ran > 0 {
		blocks = append(blocks, outline.Paragraph{Tone: outline.Faint, Label: "Probes", Text: w.probeCoverage()})
	}
	ids := lists.Map(w.Checks, func(c result.Check) candidate.ID { return c.Candidate })
	blocks = append(blocks, unaskedNotes(ids, func(id candidate.ID) bool { return w.Check(id).Unasked })...)
	return w.section("ran", "What ran", outline.Context, append(blocks, moves(ran)...)...)
}

// unaskedNotes say why there are rows that the user has not asked for.
func unaskedNotes(ids []candidate.ID, isUnasked func(candidate.ID) bool) []outline.Block {
	const noStatus = "That changes no exit status."
	unasked := lists.Filter(ids, isUnasked)
	asked := lists.Without(ids, unasked)
	// An auto that the user has asked for can have a current version beside it too.
	searches := lists.Filter(unasked, func(id candidate.ID) bool { return id.IsAuto() && !slices.ContainsFunc(asked, id.HasConfigOf) })
	var notes []outline.Block
	if current := lists.Without(unasked, searches); len(current) > 0 {
		notes = append(notes, note("Your go.mod has an older version only as an indirect requirement, so the current one ran too:",
			units.List(candidate.Strings(current), 6)+".", noStatus))
	}
	if len(searches) > 0 {
		notes = append(notes, note(units.List(candidate.Strings(searches), 6), "ran too, because plain",
			searches[0].Name, "differs on your data.", noStatus))
	}
	return notes
}

// versions names the version of each library that ran, and the options that no id shows.
func versions(ran []result.Candidate, env result.Environment) outline.Paragraph {
	const mostOptions = 3
	var libraries, compilers, options []string
	for _, c := range ran {
		libraries = append(libraries, versionOf(c, env.Go))
		if c.IsCPP() {
			compilers = append(compilers, c.Compiler)
		}
		if chosen := lists.Without(c.Options, c.ID.NamedOptions()); len(chosen) > 0 {
			options = append(options, c.ID.Outer().String()+" with "+units.List(optionNames(chosen), mostOptions))
		}
	}
	parts := lists.Distinct(slices.Concat(libraries, compilers, options))
	if env.PGO != "" {
		parts = append(parts, "PGO "+pgoState(env))
	}
	return outline.Paragraph{Tone: outline.Faint, Label: "Ran", Text: strings.Join(parts, " · ")}
}

// moves has a paragraph for each of the user's dependencies that any of the candidates moves.
func moves(ran []result.Candidate) []outline.Block {
	var notes []string
	for _, c := range ran {
		notes = append(notes, moveNotes(c)...)
	}
	return lists.Map(lists.Distinct(notes), func(text string) outline.Block { return caution(text) })
}

func ranIn(w *result.Workload, id candidate.ID) bool {
	c := w.Check(id)
	return c != nil && c.Samples != result.Unavailable
}

// ranInAny reports whether a candidate ran on any workload. In an audit, its deep form counts too.
func ranInAny(r *result.Result, id candidate.ID) bool {
	deep := id
	deep.Deep = true
	return slices.ContainsFunc(r.Workloads, func(w result.Workload) bool {
		return ranIn(&w, id) || (r.Audit != nil && ranIn(&w, deep))
	})
}

// versionOf returns a text such as "sonic v1.15.5 (JIT)", which all configurations of a
// library share. It names the candidate's toolchain only if that is not the usual one.
func versionOf(c result.Candidate, usualGo string) string {
	var notes []string
	switch {
	case c.Indirect:
		notes = append(notes, "your version, an indirect requirement")
	case c.Required:
		notes = append(notes, "your version")
	}
	if c.Replacement != "" {
		notes = append(notes, "from "+c.Replacement)
	}
	if c.IsCPP() {
		notes = append(notes, "C++")
	}
	if c.Go != "" && c.Go != usualGo && c.Go != c.Version {
		notes = append(notes, c.Go)
	}
	if c.Engine != "" {
		notes = append(notes, c.Engine)
	}
	text := c.ID.Name
	if c.Version != "(devel)" {
		text += " " + c.Version
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

// buildOf is like versionOf, with a C++ library's compiler and flags. It is empty for a candidate that did not run.
func buildOf(r *result.Result, c result.Candidate) string {
	if !ranInAny(r, c.ID) {
		return ""
	}
	return strings.Join(strings.Fields(versionOf(c, r.Environment.Go)+" "+c.Compiler+" "+c.Flags), " ")
}

// moveNotes has a line for each of the user's dependencies that the candidate's build has at another version.
func moveNotes(c result.Candidate) []string {
	return lists.Map(c.Moved, func(m result.Move) string {
		return fmt.Sprintf("%s moves your %s from %s to %s", c.ID.Name, m.Module, m.From, m.To)
	})
}

func (w workload) probeCoverage() string {
	parts := []string{fmt.Sprintf("%d ran", w.Probing.Ran)}
	if n := w.Probing.SetAside; n > 0 {
		parts = append(parts, fmt.Sprintf(
			"%d were set aside, because %s itself fails or varies on them, or on similar ones", n, w.Baseline.Title()))
	}
	for _, c := range w.Checks {
		if c.ProbesSkipped > 0 {
			parts = append(parts, fmt.Sprintf(
				"%d were skipped for %s after others like them had ended it", c.ProbesSkipped, c.Candidate))
		}
	}
	if variants := w.Probing.Variants; len(variants) > 0 {
		parts = append(parts, "behind marshalers they tried "+units.List(lists.Map(variants, withoutImportPaths), 4))
	}
	gaps := probeGaps(w.Probing)
	skippedAny := slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.ProbesSkipped > 0 })
	if len(gaps) == 0 && !skippedAny {
		gaps = []string{"they reached every field"}
	}
	return strings.Join(append(parts, gaps...), "; ")
}

// probeGaps says what the probes have not reached.
func probeGaps(p *result.Probing) []string {
	var gaps []string
	if len(p.Unreached) > 0 {
		gaps = append(gaps, "none reached "+units.List(p.Unreached, 6))
	}
	if len(p.Interfaces) > 0 {
		gaps = append(gaps, "they lacked implementations of "+units.List(p.Interfaces, 4))
	}
	if len(p.BehindMarshalers) > 0 {
		gaps = append(gaps, "they may have missed what is behind the marshalers of "+units.List(p.BehindMarshalers, 4))
	}
	if len(p.BaselineLacks) > 0 {
		gaps = append(gaps, "the baseline lacks "+units.List(p.BaselineLacks, 4)+", so no candidate was probed in those calls")
	}
	if p.LeftOut > 0 {
		gaps = append(gaps, fmt.Sprintf("%d were left out, because the type's values are very large", p.LeftOut))
	}
	return gaps
}
