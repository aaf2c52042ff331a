package compose

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// unusedFindings has a folded block for each candidate that differs on calls which the user's
// code does not make. A terminal only counts them, unless the report is about one candidate.
func (w workload) unusedFindings(isOnlyCandidate bool) []outline.Block {
	var blocks []outline.Block
	var counts []string
	for i, c := range w.Checks {
		if len(c.UnusedFindings) == 0 {
			continue
		}
		block := unusedBlock(w.id(fmt.Sprintf("candidate-%d-unused", i)), c.Candidate.String(), len(c.UnusedFindings))
		for _, op := range w.allOps() {
			list := outline.FindingList{ID: block.ID + "-" + string(op), Title: opOn(op, result.FromProbe)}
			for rank, f := range c.UnusedFindings {
				if f.Op == op {
					list.Items = append(list.Items, asUnused(w.finding(f, rank)))
				}
			}
			if len(list.Items) > 0 {
				block.Lists = append(block.Lists, list)
			}
		}
		blocks = append(blocks, block)
		counts = append(counts, fmt.Sprintf("%s %d", c.Candidate, len(c.UnusedFindings)))
	}
	if len(blocks) == 0 || isOnlyCandidate && !w.isBenchmark() {
		return blocks
	}
	return []outline.Block{unusedSummary(counts), outline.Detail(blocks)}
}

// unusedCauses is like unusedFindings, for an audit.
func (a audit) unusedCauses() []outline.Block {
	var blocks []outline.Block
	var counts []string
	for _, c := range a.candidates {
		causes := lists.Filter(a.UnusedCauses, func(cause result.AuditCause) bool { return cause.Candidate == c.ID })
		if len(causes) == 0 {
			continue
		}
		block := unusedBlock(a.candidateID(c)+"-unused", c.ID.String(), len(causes))
		list := outline.FindingList{ID: block.ID + "-all", Title: "Causes that change no verdict"}
		for _, cause := range causes {
			shown := asUnused(a.causeAt(cause, ""))
			shown.Everywhere = true
			list.Items = append(list.Items, shown)
		}
		block.Lists = []outline.FindingList{list}
		blocks = append(blocks, block)
		counts = append(counts, fmt.Sprintf("%s %d", c.ID, len(causes)))
	}
	if len(blocks) == 0 {
		return nil
	}
	return []outline.Block{unusedSummary(counts), outline.Detail(blocks)}
}

const whereUnused = "-o report.html or --format json has them all"

func unusedBlock(id, candidate string, findings int) outline.Findings {
	const onTerminal = 5
	return outline.Findings{
		ID:       id,
		Title:    candidate + " on calls and errors that your code does not use",
		Gist:     units.Count(findings, "finding") + ", not counted",
		Tone:     outline.Faint,
		Brief:    onTerminal,
		WhereAll: whereUnused,
	}
}

func unusedSummary(counts []string) outline.Paragraph {
	return outline.Paragraph{
		Tone:  outline.Faint,
		Label: "Not counted",
		Text:  "findings on calls and errors that your code does not use (" + strings.Join(counts, ", ") + "); " + whereUnused + ".",
	}
}

func asUnused(f outline.Finding) outline.Finding {
	f.Tone = outline.Faint
	f.Terse = true
	return f
}
