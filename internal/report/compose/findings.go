package compose

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// briefFindings is how many a terminal shows for a candidate where all would push the answer off the screen.
const briefFindings = 3

// isBenchmark reports whether the report is about speed, so that findings come second.
func (w workload) isBenchmark() bool { return len(w.Timings) > 0 && w.result.Gate == nil }

// sampleFindings has a block for each candidate with findings on the samples, or with a
// reason why it was not compared. Candidates of which there is the same to say share one.
func (w workload) sampleFindings(unfolded bool) []outline.Block {
	var blocks []outline.Block
	for _, c := range w.Checks {
		if len(c.FindingsFrom(result.FromSample)) == 0 && c.Reason == "" {
			continue
		}
		alike := w.alikeOnSamples(c)
		if alike[0] != c.Candidate {
			continue
		}
		block := w.findings(c, result.FromSample)
		block.Title = strings.Join(candidate.Strings(alike), ", ")
		block.Gist = verdictName(c.Samples)
		block.Tone = verdictTone(c.Samples)
		block.Reason = c.Reason
		block.Open = unfolded
		if w.isBenchmark() {
			block.Brief = briefFindings
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// alikeOnSamples returns the candidates that have the same verdict, reason and findings on the samples as c.
func (w workload) alikeOnSamples(c result.Check) []candidate.ID {
	var ids []candidate.ID
	for _, other := range w.Checks {
		sameFindings := reflect.DeepEqual(storedSampleFindings(other), storedSampleFindings(c))
		if other.Samples == c.Samples && other.Reason == c.Reason && sameFindings {
			ids = append(ids, other.Candidate)
		}
	}
	return ids
}

// storedSampleFindings leaves out what is not stored, so that a run and its stored result give the same report.
func storedSampleFindings(c result.Check) []result.Finding {
	var findings []result.Finding
	for _, f := range c.FindingsFrom(result.FromSample) {
		f.Recipe = nil
		findings = append(findings, f)
	}
	return findings
}

func hasHazards(c result.Check) bool { return len(c.FindingsFrom(result.FromProbe)) > 0 }

// hazards has a block for each candidate with findings on the probes. In a
// benchmark, a terminal shows only those of the recommended candidate.
func (w workload) hazards(unfolded bool) []outline.Block {
	checks := lists.Filter(w.Checks, hasHazards)
	var blocks []outline.Block
	for _, c := range checks {
		block := w.findings(c, result.FromProbe)
		block.Title = c.Candidate.String() + " on probes"
		block.Gist = countHazards(c)
		block.Tone = outline.Caution
		block.Open = unfolded
		if w.isBenchmark() || len(checks) > 2 {
			block.Brief = briefFindings
		}
		if w.isBenchmark() && w.role(c.Candidate) != outline.Recommended {
			blocks = append(blocks, outline.Detail{block})
		} else {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// findings returns a block without its heading, with a list for each operation.
func (w workload) findings(c result.Check, source result.Source) outline.Findings {
	block := outline.Findings{
		ID:       w.findingsID(c, source),
		WhereAll: "the JSON result has all, as does check with " + c.Candidate.String() + " alone",
	}
	for _, op := range w.allOps() {
		list := outline.FindingList{ID: w.findingListID(c, source, op), Title: opOn(op, source)}
		for rank, f := range c.FindingsFrom(source) {
			if f.Op == op {
				list.Items = append(list.Items, w.finding(f, rank))
			}
		}
		if len(list.Items) > 0 {
			block.Lists = append(block.Lists, list)
		}
	}
	return block
}

// findingsID returns the id of the block that has a candidate's findings from one source.
func (w workload) findingsID(c result.Check, source result.Source) string {
	owner := c.Candidate
	if source == result.FromSample {
		owner = w.alikeOnSamples(c)[0]
	}
	index := slices.IndexFunc(w.Checks, func(other result.Check) bool { return other.Candidate == owner })
	return w.id(fmt.Sprintf("candidate-%d-%s", index, source))
}

func (w workload) findingListID(c result.Check, source result.Source, op result.Op) string {
	return fmt.Sprintf("%s-%d", w.findingsID(c, source), slices.Index(w.allOps(), op))
}

// allOps returns the run's operations, followed by those that are only probed.
func (w workload) allOps() []result.Op { return lists.Distinct(slices.Concat(w.Ops, wire.AllOps())) }

func (w workload) finding(f result.Finding, rank int) outline.Finding {
	place := ""
	if f.Sample != "" || f.Path != "" || len(f.Paths) > 0 {
		place = w.placeOf(f)
	}
	shown := findingAt(f, place)
	if f.Type != "" {
		behind := outline.Term{Name: "type", Text: withoutImportPaths(f.Type) + ", which a marshaler hands to JSON"}
		shown.Evidence = slices.Insert(shown.Evidence, 0, behind)
	}
	shown.Rank = rank
	shown.Op = string(f.Op)
	if f.Reach() == result.OnExoticData {
		shown.Reach = reachName(f.Reach())
	}
	return shown
}

// findingAt returns what every report says of a finding: what differs, the evidence and the remedy.
func findingAt(f result.Finding, place string) outline.Finding {
	shown := outline.Finding{
		Tone:     outline.Caution,
		Text:     f.Explanation,
		Label:    string(f.Kind),
		Code:     string(f.Cause),
		Accepted: f.Accepted,
	}
	if f.Accepted {
		shown.Tone = outline.Faint
	} else if f.Harm().IsSevere() {
		shown.Tone = outline.Bad
	}
	if place != "" {
		shown.Evidence = outline.Terms{{Name: "at", Text: place}}
	}
	if f.IsRedacted() {
		shown.Note = "Its excerpts are redacted."
	} else {
		shown.Evidence = append(shown.Evidence, excerptsOf(f)...)
		shown.Note = unescapedNote(excerptsOf(f))
	}
	if f.With != "" {
		shown.Evidence = append(shown.Evidence, outline.Term{Name: "with", Text: f.With})
	}
	if len(f.ReliedOn) > 0 {
		shown.Evidence = append(shown.Evidence, outline.Term{Name: "used", Text: units.List(f.ReliedOn, 3)})
	}
	shown.Remedy = remedyOf(f)
	return shown
}

// remedyOf returns what to do about a finding, or "" if nothing is known.
func remedyOf(f result.Finding) string {
	const noOption = "no option fixes it"
	remedy := ""
	// A fix names the alternatives itself.
	if f.Fix != "" {
		remedy = "fix: " + f.Fix
	} else if len(f.Alternatives) > 0 {
		remedy = "not so in " + strings.Join(candidate.Strings(f.Alternatives), " or ")
	}
	switch {
	case !f.NoOptionFixes || f.HasVerifiedFix():
		return remedy
	case remedy == "":
		return noOption
	}
	return remedy + " (" + noOption + ")"
}

// reachName returns the word that marks a finding by the data that shows it.
func reachName(reach result.Reach) string {
	switch reach {
	case result.OnSamples:
		return "on your data"
	case result.OnOrdinaryData:
		return "hazard"
	}
	return "exotic"
}

// countHazards says how many there are, how many are of the kinds that do most harm, and
// how many are exotic. It is empty for none.
func countHazards(c result.Check) string {
	hazards := c.FindingsFrom(result.FromProbe)
	var crashes, silent, exotic int
	for _, f := range hazards {
		if f.Exotic {
			exotic++
		}
		if f.Kind == result.Crash || f.Kind == result.Hang {
			crashes++
		} else if f.Harm().IsSevere() {
			silent++
		}
	}
	var worst []string
	if crashes > 0 {
		worst = append(worst, fmt.Sprintf("%d crash or hang", crashes))
	}
	if silent > 0 {
		worst = append(worst, fmt.Sprintf("%d silently changing data", silent))
	}
	if len(hazards) == 0 {
		return ""
	}
	text := units.Count(len(hazards), "hazard")
	if len(worst) > 0 {
		text += " (" + strings.Join(worst, ", ") + ")"
	}
	if exotic > 0 {
		text += fmt.Sprintf(", %d exotic", exotic)
	}
	return text
}

// placeOf says where a finding shows, as in "/id in orders.jsonl:1 (2 of 3 documents), also /status".
func (w workload) placeOf(f result.Finding) string {
	place := cutMiddle(pathName(f.Path))
	if f.Sample != "" {
		place += " in " + f.Sample
	}
	if f.Documents > 1 {
		place += fmt.Sprintf(" (%d of %d documents)", f.Documents, w.Documents)
	}
	if len(f.Paths) > 0 {
		place += ", also " + cutMiddle(units.List(lists.Map(f.Paths, pathName), 2))
	}
	return place
}

func pathName(path string) string { return cmp.Or(path, "the top level") }

// excerptsOf returns what was wanted and what came. It adds the input of a probe; that of a sample is in its file.
func excerptsOf(f result.Finding) outline.Terms {
	excerpt := func(name, text string) outline.Term { return outline.Term{Name: name, Text: cmp.Or(text, "(empty)")} }
	var terms outline.Terms
	if f.Source == result.FromProbe {
		terms = append(terms, excerpt("input", f.Input))
	}
	return append(terms, excerpt("want", f.Want), excerpt("got", f.Got))
}

var jsonEscape = regexp.MustCompile(`^\\[ubfnrt]`)

// unescapedNote names the invisible characters in excerpts that the writers print just as
// JSON would escape them. Without it, a want with \u2028 and a got with the character
// itself would read the same. It is empty if there are none.
func unescapedNote(excerpts outline.Terms) string {
	var clauses []string
	for _, excerpt := range excerpts {
		var escapes []string
		for _, c := range lists.Distinct([]rune(excerpt.Text)) {
			if printed := terminal.Escape(string(c)); jsonEscape.MatchString(printed) {
				escapes = append(escapes, printed)
			}
		}
		if len(escapes) > 0 {
			clauses = append(clauses, units.List(escapes, 4)+" in "+excerpt.Name)
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "The character itself, and not an escape: " + strings.Join(clauses, "; ") + "."
}
