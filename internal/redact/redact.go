// Package redact removes from a result all that may come from the samples' content.
//
// That is more than the excerpts of samples. Probes are made from samples, the text
// of an error may quote them, and a step of a path may be the key of a map. Only
// the keys that the target's structs declare are kept in paths. File names, the
// digest and the command line stay.
package redact

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// Result redacts a result in place. Doing so a second time changes nothing.
func Result(r *result.Result) {
	for i := range r.Failures {
		r.Failures[i].Message = result.Redacted
	}
	// The workers of an inferred type serve the run's other target too.
	hasInferred := slices.ContainsFunc(r.Workloads, func(w result.Workload) bool { return w.Inferred })
	for i := range r.Workloads {
		workload(&r.Workloads[i])
		if hasInferred {
			inferredNames(&r.Workloads[i])
		}
	}
	if r.Audit != nil {
		audit(r.Audit, r.Workloads)
	}
}

func audit(a *result.Audit, workloads []result.Workload) {
	keys := map[string][]string{}
	for _, w := range workloads {
		keys[w.Target] = w.Keys
	}
	for _, causes := range [][]result.AuditCause{a.Causes, a.UnusedCauses} {
		for i, c := range causes {
			causes[i].Example = example(c.Example, keys[c.Example.Type])
		}
	}
	for _, c := range a.Candidates {
		search(c.Search, func(typeName string) []string { return keys[typeName] })
		if c.ErrorTexts != nil {
			c.ErrorTexts.Examples = nil // they have keys of the documents, and errors quote values
		}
	}
	for i, t := range a.Types {
		// The other reasons come up before any document is read.
		if t.Skip != nil && t.Skip.Code == result.BaselineFails {
			t.Skip.Detail = result.Redacted
			a.Types[i].Reason = wording.Skip(*t.Skip)
		}
	}
}

func example(e result.Example, keys []string) result.Example {
	return result.Example{
		Type: e.Type, Path: Path(e.Path, keys), Input: result.Redacted, Want: result.Redacted, Got: result.Redacted,
	}
}

// search redacts the reasons for the chosen options. s may be nil. keysOf takes the Type of a finding.
func search(s *result.Search, keysOf func(typeName string) []string) {
	if s == nil {
		return
	}
	for i, chosen := range s.Options {
		if chosen.Needed != nil {
			finding(chosen.Needed, keysOf(chosen.Needed.Type))
		}
		s.Options[i].NeededByTest = withoutSubtest(chosen.NeededByTest)
	}
}

func workload(w *result.Workload) {
	for i, warning := range w.Warnings {
		w.Warnings[i] = Warning(warning, w)
	}
	for i := range w.Checks {
		c := &w.Checks[i]
		c.Uncompared = Paths(c.Uncompared, w.Keys)
		for f := range c.AllFindings() {
			finding(f, w.Keys)
		}
		search(c.Search, func(string) []string { return w.Keys })
	}
	if w.Probing != nil {
		w.Probing.Unreached = Paths(w.Probing.Unreached, w.Keys)
	}
}

func finding(f *result.Finding, keys []string) {
	f.Input = result.Redacted
	f.Want = result.Redacted
	f.Got = result.Redacted
	f.Recipe = nil
	f.UnlistedPaths = nil
	paths := Paths(f.AllPaths(), keys)
	f.Path, f.Paths = paths[0], paths[1:]
}

// inferredNames removes what may quote an inferred type: a compiler's messages,
// and the names of functions that a library or the compiler has made for it.
func inferredNames(w *result.Workload) {
	for i, c := range w.Checks {
		if c.Samples == result.Unavailable {
			w.Checks[i].Reason = result.Redacted
		}
	}
	for _, p := range w.Profiles {
		for i, spot := range p.Top {
			if strings.Contains(spot.Function, result.InferredQualifier) {
				p.Top[i].Function = result.Redacted
			}
		}
	}
}

// Warning returns one of a workload's warnings with its paths and arguments
// redacted, and with a message that is worded again from what is left.
func Warning(warning result.Warning, w *result.Workload) result.Warning {
	// Of the warnings that releases stored without arguments, only these quote the samples.
	quotesSamples := len(warning.Paths) > 0 || warning.Code == result.OtherType || warning.Code == result.SwapDidNotRun
	if warning.Args == nil && !quotesSamples {
		return warning
	}
	warning.Paths = Paths(warning.Paths, w.Keys)
	if warning.Args != nil {
		args := *warning.Args
		args.At = Path(args.At, w.Keys)
		if args.Error != "" {
			args.Error = result.Redacted
		}
		warning.Args = &args
	}
	warning.Message = wording.Warning(warning, w.Baseline)
	return warning
}

// Paths redacts each path, and drops those that then repeat.
func Paths(paths, keys []string) []string {
	var redacted []string
	for _, p := range paths {
		p = Path(p, keys)
		if !slices.Contains(redacted, p) {
			redacted = append(redacted, p)
		}
	}
	return redacted
}

// Path writes * for every step that is not one of the keys. Numbers go too, since
// an index cannot be told from a map's key.
func Path(p string, keys []string) string {
	steps := strings.Split(p, "/")
	for i, step := range steps {
		if step != "" && !slices.Contains(keys, pointer.Unescape(step)) {
			steps[i] = "*"
		}
	}
	return strings.Join(steps, "/")
}
