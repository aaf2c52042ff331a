package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A migration is a switch to a candidate in the configuration auto. It is an audit with that one candidate:
//
//	findTypes, buildGroups  the types, their recorded documents and the baseline    as in audit.go
//	choose                  the tags, the options, and the calls that must stay     migration.go
//	compareWritten          the options for what only the tests can encode          migration_written.go
//	prove                   the switched code against the untouched code            migration_proof.go
//
// The tests come last, as in any trial.
type migration struct {
	*auditor
	// chosen is the candidate with its tags and options.
	chosen         plannedCandidate
	left           []result.LeftType
	writtenChanges writtenChanges
}

// learnMigration audits the module, and works out a switch of the selected code that changes nothing.
func learnMigration(
	ctx context.Context, o Options, t TryOptions, builder *build.Builder, testPackages []string,
) (*migration, error) {
	o.Probes = true
	m := &migration{auditor: &auditor{
		stages: stages{Options: o, builder: builder, binaries: binaryCache{}, manyTargets: true},
		options: AuditOptions{
			Packages: builder.OwnPackages(), Candidates: []catalog.Candidate{t.Candidate}, Ops: []result.Op{wire.Decode, wire.Encode},
			Record: true, TestPackages: testPackages, TestArgs: t.GoTestArgs,
		},
	}}
	if err := m.readCode(ctx); err != nil {
		return nil, err
	}
	selection, err := t.selection(ctx, builder, m.code)
	if err != nil {
		return nil, err
	}
	m.selection = &selection
	if err := m.findTypes(ctx); err != nil {
		return nil, err
	}
	if err := m.setBaseline(ctx, m.mostUsedOf(t.From), result.MostUsed); err != nil {
		return nil, err
	}
	if err := m.buildGroups(ctx); err != nil {
		return nil, err
	}
	if err := m.choose(ctx); err != nil {
		return nil, err
	}
	return m, m.compareWritten(ctx)
}

// mostUsedOf returns the configuration that the code calls most, among those of the libraries that it leaves.
func (m *migration) mostUsedOf(libraries []string) candidate.ID {
	used := lists.Find(m.summary.Libraries, func(use result.LibraryCalls) bool { return slices.Contains(libraries, use.ID.Name) })
	if used == nil {
		return candidate.Std() // only a framework has calls
	}
	return used.ID
}

// choose searches for the options. It does so again if types turn out to be
// beyond mending, since an option may have been needed only for those.
func (m *migration) choose(ctx context.Context) error {
	for {
		chosen, unfixable, err := m.chooseForModule(ctx, m.plan.candidates[0])
		if err != nil {
			return err
		}
		m.chosen = chosen
		before := len(m.left)
		for _, t := range m.types {
			if f := lists.Find(unfixable[t], m.rulesOutSwitch); f != nil && !t.isLeft {
				m.leave(t, *f)
			}
		}
		if len(m.left) == before {
			return nil
		}
	}
}

// rulesOutSwitch reports whether a type with a finding cannot be switched. Every other
// library has hazards that no option removes, and whoever picks one accepts those.
// json/v2 can do what encoding/json does, so there ordinary data must not change either.
func (m *migration) rulesOutSwitch(f result.Finding) bool {
	isStrict := m.options.Candidates[0].SeeksFewestOptions() && m.summary.Baseline.IsStandard()
	return f.Source == result.FromSample || isStrict && !f.Exotic && decide.AutoRule{}.Counts(f)
}

// leave keeps the calls that may handle a type on the old library.
func (m *migration) leave(t *auditedType, f result.Finding) {
	containing := m.module.Containing(t.Type)
	for _, other := range m.types {
		other.isLeft = other.isLeft || slices.Contains(containing, other.Type)
	}
	left := result.LeftType{Type: t.Name, Cause: m.causeOf(t.Type, m.chosen.id, f), Calls: []result.Site{}}
	for _, place := range m.module.CallsOn([]*discover.Type{t.Type}) {
		m.selection.Incompatible = append(m.selection.Incompatible, swap.IncompatibleCall{Place: place, Type: t.Symbol.Name})
		call := lists.Find(m.code.Calls(), func(c swap.Call) bool { return c.Path == place.Path && c.Line == place.Line })
		if call != nil {
			left.Calls = append(left.Calls, call.Site.Site)
		}
	}
	m.left = append(m.left, left)
}

// causeOf returns a finding that no option removes as an audit shows it.
func (m *migration) causeOf(t *discover.Type, id candidate.ID, f result.Finding) result.AuditCause {
	restoreTypeNames(&f)
	w := &result.Workload{Baseline: m.summary.Baseline, Checks: []result.Check{{Candidate: id, Findings: []result.Finding{f}}}}
	wording.ExplainFindings(w)
	causes := audit.NewCauses(m.module, m.summary.Baseline)
	causes.Add(t, w)
	return causes.Sorted()[0].AuditCause
}

// withLegacyErrors returns the migration with the option that brings back encoding/json's errors.
// No document shows a need for that, but a test may. It is nil if there is no such option left to set.
func (m *migration) withLegacyErrors(ctx context.Context) *migration {
	c := m.chosen.recipe.Candidate
	declared := lists.Find(c.Options(), func(o catalog.Option) bool {
		return o.ChangesErrors && c.Value(o.Name).Off && !c.IsNamed(o.Name)
	})
	if declared == nil {
		return nil
	}
	option := candidate.Option{Name: declared.Name}
	search := *m.chosen.search
	search.Options = append(slices.Clone(search.Options), result.ChosenOption{Option: option})
	changed := *m
	changed.chosen = m.replanned(ctx, m.chosen, c.With(option))
	changed.chosen.search = &search
	return &changed
}

// blameLegacyErrorsOn gives the option from [migration.withLegacyErrors] its reason.
func (m *migration) blameLegacyErrorsOn(test string) {
	options := m.chosen.search.Options
	for i := range options {
		if m.chosen.recipe.Candidate.Option(options[i].Option.Name).ChangesErrors {
			options[i].NeededByTest = test
		}
	}
}

// candidate returns what the code is switched to. Each option has the comment that the patch gives it.
func (m *migration) candidate() catalog.Candidate {
	c := m.chosen.recipe.Candidate
	comments := map[string]string{}
	for _, chosen := range m.chosen.search.Options {
		typeName := ""
		needing := lists.Find(m.types, func(t *auditedType) bool { return chosen.Needed != nil && t.Name == chosen.Needed.Type })
		if needing != nil && (*needing).isNamed() {
			typeName = (*needing).Symbol.Name
		}
		comments[chosen.Option.Name] = wording.OptionComment(chosen, typeName)
	}
	return c.WithReasons(comments)
}

// switchedCode returns the code that the switch may change, with the edits of its tags.
func (m *migration) switchedCode() swap.Selection {
	selection := *m.selection
	selection.Tags = m.chosen.tags
	return selection
}
