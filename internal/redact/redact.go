// Package redact removes the samples' content from a result.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Result removes all that may come from the samples' content. That includes
// findings on probes, which are made from samples, the text of errors, which
// may quote them, and the steps of a path, which may be the keys of a map,
// unless the target declares them.
func Result(r *result.Result) {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		for j, warning := range w.Warnings {
			w.Warnings[j] = Warning(warning, w.Keys)
		}
		for j := range w.Checks {
			c := &w.Checks[j]
			c.Uncompared = redactPaths(c.Uncompared, w.Keys)
			for k, f := range c.Findings {
				c.Findings[k] = finding(f, w.Keys)
			}
		}
		if w.Probing != nil {
			w.Probing.Unreached = redactPaths(w.Probing.Unreached, w.Keys)
		}
		if len(w.Keys) == 0 && strings.Contains(w.Name, inferredPackage) {
			redactInferredNames(w)
		}
	}
}

// inferredPackage starts the name of an inferred type, whose parts are named for the samples' keys.
const inferredPackage = "inferred."

// redactInferredNames removes what may quote the type: a compiler's messages,
// and the functions that a library or the compiler has made for it.
func redactInferredNames(w *result.Workload) {
	for i, c := range w.Checks {
		if c.Samples == result.Unavailable {
			w.Checks[i].Reason = result.Redacted
		}
	}
	for _, p := range w.Profiles {
		for i, spot := range p.Top {
			if strings.Contains(spot.Function, inferredPackage) {
				p.Top[i].Function = result.Redacted
			}
		}
	}
}

func finding(f result.Finding, keys []string) result.Finding {
	f.Input, f.Want, f.Got, f.Recipe = result.Redacted, result.Redacted, result.Redacted, nil
	paths := redactPaths(append([]string{f.Path}, f.Paths...), keys)
	f.Path, f.Paths = paths[0], paths[1:]
	return f
}

// Warning returns the warning with no keys in it but those that the target declares.
// A warning quotes the samples only in a worker's error, in advice on --at, and
// through its paths, the first few of which it lists.
func Warning(w result.Warning, keys []string) result.Warning {
	if what, _, ok := strings.Cut(w.Message, ": "); ok && w.Code == result.SwapDidNotRun {
		w.Message = what + ": " + result.Redacted
	}
	if advice, pointer, ok := strings.Cut(w.Message, "--at /"); ok && w.Code == result.OtherType {
		w.Message = advice + "--at " + redactPaths([]string{"/" + pointer}, keys)[0]
	}
	if len(w.Paths) == 0 {
		return w
	}
	redacted := result.Warning{Code: w.Code, Message: string(w.Code) + " " + result.Redacted, Paths: redactPaths(w.Paths, keys)}
	const mostListed = 10
	for n := mostListed; n > 0; n-- {
		if before, after, ok := strings.Cut(w.Message, listPaths(w.Paths, n)); ok {
			redacted.Message = before + listPaths(redacted.Paths, n) + after
			break
		}
	}
	return redacted
}

func listPaths(paths []string, most int) string {
	paths = slices.Clone(paths)
	paths[0] = cmp.Or(paths[0], "the top level")
	return " " + units.List(paths, most)
}

// redactPaths writes * for every step but the keys, and drops the paths that
// then repeat. Numbers go too: an index cannot be told from a map's key.
func redactPaths(paths, keys []string) []string {
	var redacted []string
	for _, path := range paths {
		steps := strings.Split(path, "/")
		for i, step := range steps {
			key := strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
			if step != "" && !slices.Contains(keys, key) {
				steps[i] = "*"
			}
		}
		if path = strings.Join(steps, "/"); !slices.Contains(redacted, path) {
			redacted = append(redacted, path)
		}
	}
	return redacted
}
