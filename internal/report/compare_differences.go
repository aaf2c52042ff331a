package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// differences has a sentence for each way in which the runs were not alike.
func (c comparison) differences() []string {
	var found []string
	differ := func(what string, values []string) {
		if len(distinct(given(values))) > 1 {
			found = append(found, what+": "+byResult(values))
		}
	}
	for i, r := range c {
		if r.Interrupted {
			found = append(found, letter(i)+" was interrupted, and has only what had finished")
		}
		if missing := where(c.lineups(), func(l lineup) bool { return l[i] == nil }); len(missing) > 0 {
			found = append(found, "the workloads differ: "+letter(i)+" lacks "+units.List(collect(missing, lineup.name), 6))
		}
		if missing := c.candidatesNotIn(i); len(missing) > 0 {
			found = append(found, "the candidates differ: "+letter(i)+" lacks "+units.List(missing, 6))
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
	for _, id := range where(distinct(ids), func(id string) bool { return libraryOf(id) != candidate.Std().String() }) {
		differ("the libraries differ", collect(c, func(r Stored) string {
			ran := r.Candidate(candidate.Parse(id))
			ran.Required = false // why it has its version makes no difference
			return whatRan(r.Result, ran)
		}))
	}
	return distinct(found)
}

// candidatesNotIn returns those that another result has for one of the i'th result's workloads, and it has not.
func (c comparison) candidatesNotIn(i int) []string {
	var ids []string
	for _, l := range c.lineups() {
		if l[i] != nil {
			ids = append(ids, where(l.candidates(), func(id string) bool { return l[i].Check(candidate.Parse(id)) == nil })...)
		}
	}
	return distinct(ids)
}
