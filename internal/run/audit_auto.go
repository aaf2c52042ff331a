package run

import (
	"context"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// addAutoCandidates chooses the options of each candidate in the configuration auto, for
// the whole module, and gives the groups its workers. They have those of the others already.
func (a *auditor) addAutoCandidates(ctx context.Context) error {
	if err := a.planAutoIfV2Differs(ctx); err != nil {
		return err
	}
	for i, c := range a.plan.candidates {
		if !c.id.IsAuto() {
			continue
		}
		chosen, _, err := a.chooseForModule(ctx, c)
		if err != nil {
			return err
		}
		a.plan.candidates[i] = chosen
		if err := a.addToGroups(ctx, i, chosen); err != nil {
			return err
		}
	}
	return nil
}

// addToGroups builds a candidate's workers, and inserts them at an index of each group's candidates.
func (a *auditor) addToGroups(ctx context.Context, index int, c plannedCandidate) error {
	switches := switchCache{}
	for _, g := range a.groups {
		forms, err := a.buildForms(ctx, g, []plannedCandidate{c}, switches)
		if err != nil {
			return err
		}
		g.candidates = slices.Insert(g.candidates, index, forms...)
	}
	return nil
}

// planAutoIfV2Differs puts jsonv2/auto after plain jsonv2, if that differs on a recorded document.
func (a *auditor) planAutoIfV2Differs(ctx context.Context) error {
	if !a.options.UsesDefaultCandidates {
		return nil
	}
	var checks check.Module
	defer checks.StopWorkers()
	for _, t := range a.checkableTypes() {
		all := a.workersFor(t)
		i := slices.IndexFunc(all, isPlainV2)
		if i < 1 || t.usage == nil {
			continue
		}
		job, err := a.jobFor(ctx, &checks, t, a.searchJob([]builtCandidate{all[0], all[i]}, a.options.Ops))
		differs := false
		if err == nil {
			differs, err = differsOnSamples(ctx, job)
		}
		if err != nil || !differs {
			continue // the type's own check reports an error
		}
		auto, err := unaskedAuto(a.plan.candidates[i-1])
		a.plan.candidates = slices.Insert(a.plan.candidates, i, auto)
		return err
	}
	return ctx.Err()
}

// chooseForModule returns a candidate in the configuration auto with its edits of tags and its
// options. It also returns, for each type, the findings that count and that no option removes.
func (a *auditor) chooseForModule(
	ctx context.Context, c plannedCandidate,
) (plannedCandidate, map[*auditedType][]result.Finding, error) {
	auto := c.recipe.Candidate
	reviewed, err := a.reviewedSearch(c, target.Symbol{})
	if err != nil {
		return c, nil, err
	}
	c = a.withTags(ctx, c, a.plan, a.tagEdits(ctx, auto, reviewed))
	if reviewed != nil {
		c = a.replanned(ctx, c, auto.With(reviewed.Chosen()...))
		c.search = reviewed
		c.search.TagEdits = describeEdits(c.tags)
		return c, nil, nil
	}
	types, targets, err := a.searchTargets(ctx, a.replanned(ctx, c, auto.Configurable()))
	if err != nil {
		return c, nil, err
	}
	chosen, reasons, err := a.searchOptions(ctx, auto, targets, decide.AutoRule{CheckedErrors: true}, nil)
	if err != nil {
		return c, nil, err
	}

	for _, needed := range a.optionsForUseNumber(chosen) {
		chosen = chosen.With(needed.Option)
		reasons = append(reasons, needed)
	}
	for _, kept := range a.optionsToKeep(chosen) {
		chosen = chosen.With(kept)
		reasons = append(reasons, result.ChosenOption{Option: kept, InCode: true})
	}

	unfixable := map[*auditedType][]result.Finding{}
	for i, t := range types {
		unfixable[t] = targets[i].unfixable
	}
	c = a.replanned(ctx, c, chosen)
	c.search = &result.Search{Options: reasons, TagEdits: describeEdits(c.tags)}
	return c, unfixable, nil
}

// optionsForUseNumber returns the option that a call of UseNumber needs, unless it is chosen. Such
// a call may decode into a plain interface, which is no type that a search could be run on.
func (a *auditor) optionsForUseNumber(chosen catalog.Candidate) []result.ChosenOption {
	calls := a.reliance["UseNumber"]
	isOpen := chosen.Value(catalog.NumberOption).Off && !chosen.IsNamed(catalog.NumberOption)
	if len(calls) == 0 || !isOpen || !a.code.TakesNumberForString(chosen) {
		return nil
	}
	place := fmt.Sprintf("%s:%d", calls[0].File, calls[0].Line)
	return []result.ChosenOption{{Option: candidate.Option{Name: catalog.NumberOption}, NeededAt: place}}
}

// optionsToKeep returns the options of an earlier migration that a later one has not
// chosen. With them, the later one can use the same package, unless it needs more.
func (a *auditor) optionsToKeep(chosen catalog.Candidate) []candidate.Option {
	if a.selection == nil || len(a.sharedOptions) == 0 || a.sharedOptions[0].ID.Name != chosen.ID().Name {
		return nil
	}
	return lists.Filter(a.sharedOptions[0].ID.NamedOptions(), func(o candidate.Option) bool {
		return chosen.Value(o.Name) != o && !chosen.IsNamed(o.Name)
	})
}

// tagEdits returns the edits that the configuration auto makes. reviewed may be nil.
func (a *auditor) tagEdits(ctx context.Context, auto catalog.Candidate, reviewed *result.Search) []swap.TagEdit {
	if !auto.SeeksFewestOptions() {
		return nil
	}
	selection := a.replacedLibraries()
	selection.ForMerging = true // so that the edits are those that try makes
	edits := a.builder.TagEdits(ctx, a.code, auto, selection)
	if reviewed != nil {
		return reviewedEdits(edits, reviewed)
	}
	return edits
}

// searchTargets builds a candidate's configurable workers, and returns a target for each type that has one.
func (a *auditor) searchTargets(ctx context.Context, c plannedCandidate) ([]*auditedType, []*searchTarget, error) {
	formsByGroup := map[*workerGroup]candidateForms{}
	switches := switchCache{}
	for _, g := range a.groups {
		forms, err := a.buildForms(ctx, g, []plannedCandidate{c}, switches)
		if err != nil {
			return nil, nil, err
		}
		formsByGroup[g] = forms[0]
	}

	var types []*auditedType
	var targets []*searchTarget
	for _, t := range recordedNamedTypesFirst(a.checkableTypes()) {
		worker := a.forType(formsByGroup[t.group], t)
		if worker.binary != nil && !t.isLeft {
			types = append(types, t)
			targets = append(targets, a.searchTargetFor(t, worker))
		}
	}
	return types, targets, a.addTimedDocuments(ctx, c.recipe.Candidate, types, targets)
}

// recordedNamedTypesFirst starts with the named types that the tests have handled. An
// option is shown with the first input that needs it, and theirs say most to a reader.
func recordedNamedTypesFirst(types []*auditedType) []*auditedType {
	isRecordedAndNamed := func(t *auditedType) bool { return t.usage != nil && t.isNamed() }
	first := lists.Filter(types, isRecordedAndNamed)
	return append(first, lists.Without(types, first)...)
}

// isNamed reports whether a type's name is a plain one, such as shop.Order.
func (t *auditedType) isNamed() bool {
	_, name, _ := strings.Cut(t.Symbol.Name, ".")
	return token.IsIdentifier(name) && !strings.ContainsAny(t.Symbol.Name, "[* ")
}

func (a *auditor) searchTargetFor(t *auditedType, worker builtCandidate) *searchTarget {
	searched := &searchTarget{baseline: t.group.baseline.forTarget(t), candidate: worker, timed: map[result.Op][]sample.Document{}}
	searched.check = func(ctx context.Context, checks *check.Module, c builtCandidate) ([]result.Finding, error) {
		job, err := a.jobFor(ctx, checks, t, a.searchJob([]builtCandidate{searched.baseline, c}, a.options.Ops))
		if err != nil || len(job.Ops) == 0 {
			return nil, ctx.Err()
		}
		report, err := check.Run(ctx, job)
		if err != nil {
			return nil, ctx.Err() // the type's own check reports it
		}
		findings := report.Outcomes[c.id].Check.Findings
		for i := range findings {
			findings[i].Type = t.Name
			t.markIfOrdinary(&findings[i])
		}
		return findings, nil
	}
	return searched
}

// addTimedDocuments lets options be timed on the type that has most of each operation's recorded work.
func (a *auditor) addTimedDocuments(ctx context.Context, c catalog.Candidate, types []*auditedType, targets []*searchTarget) error {
	if c.SeeksFewestOptions() {
		return nil
	}
	var checks check.Module
	defer checks.StopWorkers()
	for _, t := range types {
		// A type that the baseline fails on has no documents, and its own check reports that.
		_ = a.screenOnce(ctx, &checks, t)
	}
	for _, op := range a.options.Ops {
		mixOf := func(t *auditedType) audit.Mix { return t.usage.Mix(op, t.screened.For(op)) }
		busiest := audit.Busiest(types, func(t *auditedType) int64 { return mixOf(t).Bytes })
		if len(busiest) > 0 {
			targets[slices.Index(types, busiest[0])].timed[op] = mixOf(busiest[0]).Documents
		}
	}
	return ctx.Err()
}
