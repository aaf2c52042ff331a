package run

import (
	"context"
	"errors"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A workerGroup is types that share their workers. All types do, except that each
// package main needs workers of its own, since it cannot be imported.
type workerGroup struct {
	types    []*auditedType
	baseline builtCandidate
	// candidates has the forms of each candidate but the baseline.
	candidates []candidateForms
}

func symbolsOf(types []*auditedType) []target.Symbol {
	var symbols []target.Symbol
	for _, t := range types {
		symbols = append(symbols, t.Symbol)
	}
	return symbols
}

// packageOf returns the import path of the package that a type is compiled in, or "" if any will do.
func packageOf(t *auditedType) string {
	if t.Symbol.Package == nil {
		return ""
	}
	return t.Symbol.Package.ImportPath
}

// buildGroups gives each type its workers, or a reason to skip it.
func (a *auditor) buildGroups(ctx context.Context) error {
	groups, err := a.buildAllBaselines(ctx)
	if err != nil {
		return err
	}
	if len(groups) > 0 && a.summary.Baseline != candidate.Std() {
		baseline := groups[0].baseline.forTarget(groups[0].types[0])
		err := check.Serves(ctx, baseline.forCheck(), a.options.Ops)
		if err != nil && ctx.Err() == nil && a.summary.BaselineReason == result.MostUsed {
			// The user has not asked for this baseline, and their program runs its fallback too.
			if err := a.setBaseline(ctx, candidate.Std(), result.MostUsedUnavailable); err != nil {
				return err
			}
			return a.buildGroups(ctx)
		}
		if err != nil {
			return err // it is a mistake in the command, and no fault of any type
		}
	}

	a.groups = groups
	// The options of the configuration auto are not known yet.
	settled := lists.Filter(a.plan.candidates, func(c plannedCandidate) bool { return !c.id.IsAuto() })
	switches := switchCache{}
	for _, g := range groups {
		g.candidates, err = a.buildForms(ctx, g, settled, switches)
		if err != nil {
			return err
		}
		for _, t := range g.types {
			t.group = g
		}
	}
	return nil
}

func (a *auditor) buildAllBaselines(ctx context.Context) ([]*workerGroup, error) {
	var groups []*workerGroup
	for _, types := range splitByMain(a.types) {
		a.begin("building the baseline for "+describeTypes(types), 1)
		built, err := a.buildBaselines(ctx, a.plan.baseline, types)
		if err != nil {
			return nil, err
		}
		groups = append(groups, built...)
	}
	return groups, nil
}

// splitByMain returns the types that have a symbol: those that can be imported together,
// and those of each package main.
func splitByMain(types []*auditedType) [][]*auditedType {
	var sets [][]*auditedType
	indexes := map[string]int{} // by the import path of a package main, or ""
	for _, t := range types {
		if t.skip != nil {
			continue
		}
		main := ""
		if t.Symbol.Package != nil && t.Symbol.Package.Name == "main" {
			main = packageOf(t)
		}
		if _, ok := indexes[main]; !ok {
			indexes[main] = len(sets)
			sets = append(sets, nil)
		}
		sets[indexes[main]] = append(sets[indexes[main]], t)
	}
	return sets
}

// describeTypes says for the progress which types a build is for.
func describeTypes(types []*auditedType) string {
	text := units.Count(len(types), "type")
	if pkg := types[0].Symbol.Package; pkg != nil && pkg.Name == "main" {
		text += " in " + pkg.ImportPath
	}
	return text
}

// buildBaselines builds the baseline for the types, and returns as few groups as it can.
// A type or a package that does not build or start costs only itself.
func (a *auditor) buildBaselines(ctx context.Context, p plannedCandidate, types []*auditedType) ([]*workerGroup, error) {
	g, skip, err := a.tryBaseline(ctx, p, types)
	types = slices.DeleteFunc(slices.Clone(types), func(t *auditedType) bool { return t.skip != nil })
	switch {
	case err != nil || len(types) == 0:
		return nil, err
	case skip == nil:
		return []*workerGroup{g}, nil
	}

	first, second := halveByPackage(types)
	if len(second) == 0 && dropSomeRelated(types) {
		return a.buildBaselines(ctx, p, types)
	}
	if len(second) == 0 {
		for _, t := range types {
			t.skip = new(*skip)
		}
		return nil, nil
	}
	var groups []*workerGroup
	var working []*auditedType
	for _, half := range [][]*auditedType{first, second} {
		built, err := a.buildBaselines(ctx, p, half)
		if err != nil {
			return nil, err
		}
		groups = append(groups, built...)
		for _, g := range built {
			working = append(working, g.types...)
		}
	}
	if len(groups) < 2 {
		return groups, nil
	}
	// They stay apart only if they cannot be in one program, as when two packages define the same flag.
	g, skip, err = a.tryBaseline(ctx, p, working)
	if err != nil || skip != nil {
		return groups, err
	}
	return []*workerGroup{g}, nil
}

// dropSomeRelated gives the types fewer related types, which may come from a package
// that does not build or start. It reports false if they have none.
func dropSomeRelated(types []*auditedType) bool {
	hadAny := false
	for _, t := range types {
		hadAny = hadAny || len(t.Symbol.Related) > 0
		t.Symbol = t.Symbol.WithFewerRelated()
	}
	return hadAny
}

// tryBaseline builds and starts one baseline for the types. It skips those that the compiler
// refuses by name. If the others fail too, it returns the reason in place of a group.
func (a *auditor) tryBaseline(
	ctx context.Context, p plannedCandidate, types []*auditedType,
) (*workerGroup, *result.Skip, error) {
	p.recipe.Targets = symbolsOf(types)
	binary, err := a.buildOnce(ctx, p.recipe)
	if refused, ok := errors.AsType[*build.SymbolError](err); ok {
		rest := skipRefused(types, refused)
		if len(rest) == 0 || len(rest) == len(types) {
			return nil, &result.Skip{Code: result.DoesNotBuild, Detail: refused.Error()}, nil
		}
		return a.tryBaseline(ctx, p, rest)
	}
	if failure, ok := errors.AsType[*build.CompileError](err); ok {
		return nil, &result.Skip{Code: result.DoesNotBuild, Detail: firstLines(failure.Output, reasonLines)}, nil
	}
	if err != nil {
		return nil, nil, err
	}

	g := &workerGroup{types: types, baseline: a.withBinary(p, types[0].Symbol, binary)}
	worker, err := g.baseline.program.Start(ctx)
	if fault := process.AsFault(err); fault != nil {
		return nil, &result.Skip{Code: result.DoesNotStart, Detail: fault.Error()}, nil
	}
	if err != nil {
		return nil, nil, err
	}
	worker.Close()
	return g, nil, nil
}

// skipRefused skips the types that the compiler has refused, and returns the others.
func skipRefused(types []*auditedType, refused *build.SymbolError) []*auditedType {
	var rest []*auditedType
	for _, t := range types {
		message, isRefused := refused.Targets[t.Name]
		if isRefused {
			t.skip = &result.Skip{Code: result.DoesNotBuild, Detail: message}
		} else {
			rest = append(rest, t)
		}
	}
	return rest
}

// halveByPackage divides the types between two halves of their packages. With one package, second is empty.
func halveByPackage(types []*auditedType) (first, second []*auditedType) {
	var packages []string
	for _, t := range types {
		packages = append(packages, packageOf(t))
	}
	slices.Sort(packages)
	packages = slices.Compact(packages)
	lastOfFirst := packages[(len(packages)-1)/2]
	for _, t := range types {
		if packageOf(t) <= lastOfFirst {
			first = append(first, t)
		} else {
			second = append(second, t)
		}
	}
	return first, second
}
