package data

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A benchFile is text in Go's benchmark format while it is written.
type benchFile struct{ strings.Builder }

// WriteGobench writes Go's benchmark format, for benchstat. Each result has a configuration
// of its own, so that benchstat makes a table of each and compares no times across machines.
func WriteGobench(out io.Writer, all []compose.Stored) error {
	var f benchFile
	f.comment("Compare the candidates with: benchstat -col /candidate FILE")
	// These are totals over all forks, so they have no spread to test.
	f.WriteString("Unit B/op assume=exact\nUnit allocs/op assume=exact\nUnit encoded-B/op assume=exact better=lower\n")
	for i, r := range all {
		f.WriteByte('\n')
		if len(all) > 1 {
			f.config("result", compose.Letter(i)+" "+r.Name)
		}
		f.config("goos", r.Environment.OS)
		f.config("goarch", r.Environment.Arch)
		f.config("cpu", r.Environment.CPU)
		f.comment(r.Environment.Go)
		if pgo := r.Environment.PGO; pgo != "" {
			f.comment("PGO: " + pgo)
		}
		for _, sentence := range compose.Failures(r.Result) {
			f.comment(sentence)
		}
		if r.Audit != nil {
			f.audit(r.Result)
			continue
		}
		for j := range r.Workloads {
			w := &r.Workloads[j]
			f.workload(r.Result, w.Name+": "+strings.Join(compose.Conclusion(r.Result, w), " "), w.Name, w)
		}
	}
	_, err := io.WriteString(out, f.String())
	return err
}

func (f *benchFile) config(key, value string) {
	fmt.Fprintf(f, "%s: %s\n", key, terminal.Escape(value))
}

func (f *benchFile) comment(text string) { fmt.Fprintf(f, "# %s\n", terminal.Escape(text)) }

// audit leaves out the types that were not timed, which are nearly all.
func (f *benchFile) audit(r *result.Result) {
	f.comment(strings.Join(compose.AuditConclusion(r), " "))
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if len(w.Timings) > 0 {
			f.workload(r, w.Name, lookup.WorkloadName(r, w), w)
		}
	}
}

// workload writes a comment with the heading, and the timings under the workload's name.
func (f *benchFile) workload(r *result.Result, heading, workloadName string, w *result.Workload) {
	f.WriteByte('\n')
	f.comment(heading)
	for _, c := range w.Checks {
		if search := lookup.Search(r, w, c.Candidate); search != nil {
			f.comment(c.Candidate.String() + " has the options of " + search.Pinned(c.Candidate).String())
		}
	}
	for _, warning := range w.Warnings {
		f.comment("warning: " + warning.Message)
	}
	if len(w.Timings) == 0 {
		f.comment("Nothing was timed.")
	}
	// benchstat compares with the column that it meets first, so the baseline comes first.
	var baseline, others []result.Timing
	for _, t := range w.Timings {
		if w.IsBaseline(t.Candidate) {
			baseline = append(baseline, t)
		} else {
			others = append(others, t)
		}
	}
	for _, t := range slices.Concat(baseline, others) {
		name := benchName(workloadName, w, t)
		for _, ns := range t.ComparableForks() {
			// A fork's figure is already for one document, so it counts as one iteration.
			fmt.Fprintf(f, "%s\t1\t%.2f ns/op\t%s MB/s\t%s B/op\t%s allocs/op\t%d encoded-B/op\n", name, ns,
				units.Digits(t.MBPerSecond*t.NsPerOp/ns),
				units.Exact(t.BytesPerOp), units.Exact(t.AllocsPerOp), t.EncodedBytes)
		}
	}
}

// benchName puts the operation first, as in BenchmarkStreamDecode/workload=otio_large/candidate=sonic_std-4.
func benchName(workloadName string, w *result.Workload, t result.Timing) string {
	var name strings.Builder
	name.WriteString("Benchmark")
	for word := range strings.SplitSeq(benchValue(string(t.Op)), "-") {
		if letters := []rune(word); len(letters) > 0 {
			name.WriteString(strings.ToUpper(string(letters[:1])) + string(letters[1:]))
		}
	}
	name.WriteString("/workload=" + benchValue(workloadName))
	if t.Goroutines != 1 {
		fmt.Fprintf(&name, "/goroutines=%d", t.Goroutines)
	}
	if t.GC != result.DefaultGC {
		name.WriteString("/gc=" + benchValue(t.GC))
	}
	name.WriteString("/candidate=" + benchValue(t.Candidate.String()))
	// benchstat shows only names. Without its verdict there, a decoder that drops fields would simply win.
	if c := w.Check(t.Candidate); c != nil && !lookup.SampleVerdict(w, *c).Matches() {
		name.WriteString("(" + string(lookup.SampleVerdict(w, *c)) + ")")
	}
	// As with go test, -1 is left out, unless the end of the name would be taken for GOMAXPROCS.
	if t.CPU != 1 || strings.HasSuffix(strings.TrimRight(name.String(), "0123456789"), "-") {
		fmt.Fprintf(&name, "-%d", t.CPU)
	}
	return name.String()
}

// benchValue spells a slash, which would end the value, as an underscore. What
// else has a meaning in a name is percent-encoded, so that no two texts collide.
func benchValue(text string) string {
	var b strings.Builder
	for _, c := range text {
		switch {
		case c == '/':
			b.WriteByte('_')
		case c == '_' || c == '%' || c == ' ' || !unicode.IsPrint(c):
			for _, octet := range []byte(string(c)) {
				fmt.Fprintf(&b, "%%%02X", octet)
			}
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}
