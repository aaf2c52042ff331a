package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// differences has a sentence for each way in which the runs were not alike.
func (c comparison) differences() []string {
	var found []string
	differ := func(what string, values []string) {
		if len(distinct(where(values, func(value string) bool { return value != "" }))) > 1 {
			found = append(found, what+": "+byResult(values))
		}
	}
	for i, r := range c {
		if r.Interrupted {
			found = append(found, letter(i)+" was interrupted, and has only what had finished")
		}
	}

	environments := collect(c, func(r Stored) outline.Terms { return environmentTerms(r.Result) })
	for _, name := range distinct(collect(slices.Concat(environments...), func(t outline.Term) string { return t.Name })) {
		differ("the environments differ in "+name, collect(environments, func(terms outline.Terms) string {
			if term := first(terms, func(t outline.Term) bool { return t.Name == name }); term != nil {
				return term.Text
			}
			return "none"
		}))
	}

	var ids []string
	for _, l := range c.lineups() {
		ids = append(ids, l.candidates()...)
		if len(l.present()) < len(l) {
			found = append(found, "the workloads differ: "+l.name()+" is "+byResult(collect(l, func(w *result.Workload) string {
				return map[bool]string{true: "missing", false: "present"}[w == nil]
			})))
		}
		differ("the samples of "+l.name()+" differ, so its ratios are for other work", l.each(func(w *result.Workload) string {
			return fmt.Sprintf("%s (digest %.12s)", samplesOf(w), cmp.Or(w.Digest, "unknown"))
		}))
		differ("the recommendations for "+l.name()+" go by different conditions", l.each(func(w *result.Workload) string {
			if len(w.Timings) == 0 {
				return ""
			}
			return conditionName(w.Main()) + " for " + strings.Join(collect(w.DecisiveOps(), func(op result.Op) string { return string(op) }), " and ")
		}))
	}

	// The baseline's version is Go's, which was compared above.
	for _, id := range where(distinct(ids), func(id string) bool { return libraryOf(id) != result.Baseline }) {
		differ("the libraries differ", collect(c, func(r Stored) string {
			ran := r.Candidate(id)
			if ran.Required = false; whatRan(r.Result, ran) == "nothing" {
				return ""
			}
			return whatRan(r.Result, ran)
		}))
	}
	return distinct(found)
}

// each returns something about the workload in each result, and "" for those that lack it.
func (l lineup) each(about func(*result.Workload) string) []string {
	return collect(l, func(w *result.Workload) string {
		if w == nil {
			return ""
		}
		return about(w)
	})
}
