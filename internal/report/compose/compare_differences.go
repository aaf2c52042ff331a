package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// differences has a sentence for each way in which the runs were not alike.
func (c comparison) differences() []string {
	return lists.NonEmpty(lists.Distinct(slices.Concat(
		c.omissions(), c.environmentDifferences(), c.workloadDifferences(), c.libraryDifferences(),
	)))
}

// difference says which result has which value. It is empty if all that have one have the same.
func difference(what string, values []string) string {
	if len(lists.Distinct(lists.NonEmpty(values))) < 2 {
		return ""
	}
	return what + ": " + byResult(values)
}

// omissions says what each result lacks.
func (c comparison) omissions() []string {
	var found []string
	for i, r := range c {
		if r.Interrupted {
			found = append(found, Letter(i)+" was interrupted, and has only what had finished")
		}
		for _, f := range r.Failures {
			found = append(found, Letter(i)+" is incomplete: "+failure(f))
		}
		var workloads, candidates []string
		for _, runs := range c.workloads() {
			if runs[i] == nil {
				workloads = append(workloads, runs.name())
				continue
			}
			for _, id := range runs.candidates() {
				if runs[i].Check(id) == nil {
					candidates = append(candidates, id.String())
				}
			}
		}
		if len(workloads) > 0 {
			found = append(found, "the workloads differ: "+Letter(i)+" lacks "+units.List(workloads, 6))
		}
		if len(candidates) > 0 {
			found = append(found, "the candidates differ: "+Letter(i)+" lacks "+units.List(lists.Distinct(candidates), 6))
		}
	}
	return found
}

func (c comparison) environmentDifferences() []string {
	var names []string
	values := map[string][]string{} // by a term's name, its text in each result
	for i, r := range c {
		for _, term := range environmentTerms(r.Result) {
			if values[term.Name] == nil {
				names = append(names, term.Name)
				values[term.Name] = make([]string, len(c))
			}
			values[term.Name][i] = term.Text
		}
	}
	var found []string
	for _, name := range names {
		// A result that lacks a setting had none, except that an older one does not say whether PGO was on.
		if name != pgoTerm {
			values[name] = lists.Map(values[name], func(text string) string { return cmp.Or(text, "none") })
		}
		found = append(found, difference("the environments differ in "+name, values[name]))
	}
	return found
}

func (c comparison) workloadDifferences() []string {
	baseline := func(w *result.Workload) string { return w.Baseline.Title() }
	samples := func(w *result.Workload) string {
		return fmt.Sprintf("%s (digest %.12s)", sizeOfSamples(w), cmp.Or(w.Digest, "unknown"))
	}
	var found []string
	for _, runs := range c.workloads() {
		name := runs.name()
		found = append(found,
			difference("the baselines of "+name+" differ, so its ratios cannot be compared", runs.describe(baseline)),
			difference("the samples of "+name+" differ, so its ratios are for other work", runs.describe(samples)),
			difference("the recommendations for "+name+" go by different conditions", runs.describe(recommendationBasis)),
		)
		for _, id := range runs.candidates() {
			chosen := runs.describe(func(w *result.Workload) string {
				if check := w.Check(id); check != nil {
					return optionsInFull(check.Search)
				}
				return ""
			})
			found = append(found, difference(id.String()+" chose other options for "+name, chosen))
		}
	}
	return found
}

// recommendationBasis returns the condition and the operations that a recommendation goes by.
func recommendationBasis(w *result.Workload) string {
	if len(w.Timings) == 0 {
		return ""
	}
	ops := lists.Map(w.DecisiveOps(), func(op result.Op) string { return string(op) })
	return conditionName(w.MainCondition()) + " for " + strings.Join(ops, " and ")
}

func (c comparison) libraryDifferences() []string {
	var ids []candidate.ID
	for _, runs := range c.workloads() {
		ids = append(ids, runs.candidates()...)
	}
	return c.libraryDifferencesOf(lists.Distinct(ids))
}

func (c comparison) libraryDifferencesOf(ids []candidate.ID) []string {
	var found []string
	for _, id := range ids {
		if id.Name == candidate.Std().Name {
			continue // its version is Go's, which is part of the environment
		}
		builds := lists.Map(c, func(r Stored) string {
			ran := r.Candidate(id)
			// Only the version matters, and not who chose it.
			ran.Required = false
			ran.Indirect = false
			return buildOf(r.Result, ran)
		})
		found = append(found, difference("the libraries differ", builds))
	}
	return found
}
