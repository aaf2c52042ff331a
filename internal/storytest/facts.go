package storytest

import (
	"fmt"
	"io"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// facts prints a stored result with one fact on each line, for a story to match. It leaves out what varies
// between runs, such as times.
//
//	facts FILE
func facts(ts *testscript.TestScript, args []string) {
	r, err := result.Parse([]byte(ts.ReadFile(args[0])))
	ts.Check(err)
	out := ts.Stdout()
	printLine(out, "format %d, interrupted %t", r.Format, r.Interrupted)
	for _, c := range r.Candidates {
		printLine(out, "ran %s: %s %s go=%s required=%t replacement=%s engine=%s moved=%v",
			c.ID, c.Module, c.Version, c.Go, c.Required, c.Replacement, c.Engine, c.Moved)
	}
	for _, w := range r.Workloads {
		printWorkload(out, w)
	}
	if r.Audit != nil {
		printAudit(out, r.Audit)
	}
}

func printWorkload(out io.Writer, w result.Workload) {
	printLine(out, "workload %s: %d documents, %d bytes", w.Name, w.Documents, w.Bytes)
	for _, warning := range w.Warnings {
		printLine(out, "warning %s: %s", warning.Code, strings.Join(warning.Paths, " "))
	}
	for _, c := range w.Checks {
		printCheck(out, c, w.Ops)
	}
	for _, t := range w.Timings {
		printLine(out, "timing %s %s: %d forks, %.0f allocs, size %d",
			t.Candidate, t.Op, len(t.Forks), t.AllocsPerOp, t.EncodedBytes)
	}
	for _, t := range w.Timings {
		if t.GzipBytes > 0 {
			printLine(out, "gzip %s %s: size %d", t.Candidate, t.Op, t.GzipBytes)
		}
		if t.WithConversion != nil {
			printLine(out, "converted %s %s: %.0f allocs", t.Candidate, t.Op, t.WithConversion.AllocsPerOp)
		}
	}
	if w.Recommendation != nil {
		printLine(out, "recommends %s", w.Recommendation.Candidate)
	}
}

func printCheck(out io.Writer, c result.Check, ops []result.Op) {
	printLine(out, "check %s (%s): %s %s", c.Candidate, c.Class, c.Samples, strings.ReplaceAll(c.Reason, "\n", " "))
	for _, op := range ops {
		printLine(out, "verdict %s %s: %s", c.Candidate, op, c.Ops[op].Samples)
	}
	printSearch(out, c.Candidate, c.Search)
	for f := range c.AllFindings() {
		printTriedFixes(out, c.Candidate, f.Cause, f.TriedFixes)
	}
	printHazard := func(label string, f result.Finding) {
		line := fmt.Sprintf("%s %s %s %s at '%s': want %s, got %s (%s) input %s not in %v%s",
			label, c.Candidate, f.Op, f.Kind, f.Path, f.Want, f.Got, f.Explanation, f.Input, f.Alternatives,
			callFacts(f.With, f.ReliedOn))
		if f.Type != "" {
			line += " in the type " + f.Type
		}
		printLine(out, "%s", strings.ReplaceAll(line, "\n", `\n`)) // a stream has several lines
	}
	for _, f := range c.FindingsFrom(result.FromProbe) {
		printHazard("hazard", f)
	}
	for _, f := range c.UnusedFindings {
		printHazard("unused", f)
	}
	for _, f := range c.FindingsFrom(result.FromSample) {
		printLine(out, "finding %s %s %s at '%s': want %s, got %s (%s)",
			c.Candidate, f.Op, f.Kind, f.Path, f.Want, f.Got, f.Explanation)
	}
}

// printSearch prints a line with all the chosen options, and one with the reason for each. search may be nil.
func printSearch(out io.Writer, id candidate.ID, search *result.Search) {
	if search == nil {
		return
	}
	printLine(out, "options %s: %v, %d tag edits", id, search.Chosen(), len(search.TagEdits))
	for _, chosen := range search.Options {
		switch f := chosen.Needed; {
		case f != nil:
			printLine(out, "needs %s %s: %s from a %s at '%s'", id, chosen.Option, f.Cause, f.Source, f.Path)
		case chosen.Faster != nil:
			printLine(out, "faster %s %s: %s", id, chosen.Option, chosen.Faster.Op)
		}
	}
}

func printTriedFixes(out io.Writer, id candidate.ID, code cause.Code, tried result.TriedFixes) {
	if tried.HasVerifiedFix() || tried.NoOptionFixes {
		printLine(out, "fixed %s %s: options %v, tags %v", id, code, tried.FixOptions, tried.FixTags)
	}
}

// callFacts returns the end of a line about a finding: what the call needs, and where the code makes it.
func callFacts(with string, reliedOn []string) string {
	text := ""
	if with != "" {
		text += " with " + with
	}
	if len(reliedOn) > 0 {
		text += " used at " + strings.Join(reliedOn, " ")
	}
	return text
}

// printLine drops the space that an empty last value would leave at the end of the line.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf(format, args...)))
}
