package report

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// brief is how many findings are shown where all would push the answer off the screen.
const brief = 3

// findings shows those on the samples, and then the hazards.
func (p *page) findings(w *result.Workload) {
	timed := len(w.Timings) > 0 && p.result.Gate == nil
	for _, c := range w.Checks {
		found, ids := c.From(result.FromSample), sameAs(w, c)
		if len(found) == 0 && c.Reason == "" || ids[0] != c.Candidate.String() {
			continue
		}
		p.blank()
		p.paragraph(toneOf(c.Samples), "", strings.Join(ids, ", ")+": "+spoken(c.Samples))
		for line := range strings.Lines(c.Reason) {
			p.paragraph(plain, "  ", strings.TrimSpace(line))
		}
		p.list(w, c.Candidate.String(), found, timed)
	}

	// Beside timings, only the hazards of the candidate that is recommended matter yet.
	withHazards := slices.DeleteFunc(slices.Clone(w.Checks), func(c result.Check) bool {
		return len(c.From(result.FromProbe)) == 0 || timed && (w.Recommendation == nil || c.Candidate != w.Recommendation.Candidate)
	})
	for _, c := range withHazards {
		p.blank()
		p.paragraph(caution, "", c.Candidate.String()+" on probes: "+countHazards(c))
		p.list(w, c.Candidate.String(), c.From(result.FromProbe), timed || len(withHazards) > 2)
	}
}

func (p *page) list(w *result.Workload, id string, findings []result.Finding, briefly bool) {
	open := slices.DeleteFunc(slices.Clone(findings), func(f result.Finding) bool { return f.Accepted })
	shown := open
	if briefly {
		shown = shown[:min(len(shown), brief)]
	}
	for _, f := range shown {
		p.finding(f, w.Documents)
	}
	if rest := len(open) - len(shown); rest > 0 {
		p.paragraph(faint, "  ", fmt.Sprintf("and %d more; the JSON result has all, as does check with %s alone", rest, id))
	}
	if accepted := len(findings) - len(open); accepted > 0 {
		p.paragraph(faint, "  ", units.Count(accepted, "finding")+" that you have accepted")
	}
}

// sameAs returns the candidates of which there is just the same to say on the samples as of c.
func sameAs(w *result.Workload, c result.Check) []string {
	var ids []string
	for _, other := range w.Checks {
		if other.Samples == c.Samples && other.Reason == c.Reason && reflect.DeepEqual(stored(other), stored(c)) {
			ids = append(ids, other.Candidate.String())
		}
	}
	return ids
}

// stored returns the findings on the samples as a stored result has them.
func stored(c result.Check) []result.Finding {
	findings := c.From(result.FromSample)
	for i := range findings {
		findings[i].Recipe = nil
	}
	return findings
}

func (p *page) finding(f result.Finding, documents int) {
	p.paragraph(plain, "  ", fmt.Sprintf("%s %s", f.Op, f.Explanation))
	if f.Sample != "" || f.Path != "" || len(f.Paths) > 0 {
		p.paragraph(faint, "    at    ", placeOf(f, documents))
	}
	excerpts := excerptsOf(f)
	for _, excerpt := range excerpts {
		p.paragraph(plain, fmt.Sprintf("    %-6s", excerpt.Name), excerpt.Text)
	}
	if unescaped := unescapedIn(excerpts); unescaped != "" {
		p.paragraph(faint, "    ", unescaped)
	}
	if len(f.Alternatives) > 0 {
		p.paragraph(good, "    ", "not so in "+strings.Join(candidate.Strings(f.Alternatives), " or "))
	}
}
