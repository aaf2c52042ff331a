// Package run drives the commands that build workers: [Run] for bench, check and
// suite, [Audit] for audit, [Gate] for gate, and [Try] for try.
//
// A workload goes through these stages. Each is a function that takes what earlier
// stages returned, and changes nothing else:
//
//	plan            the target and the candidates, by name       plan.go
//	readCode        the user's code, and the library in use      code.go
//	rewriteBaseline the rewrite for a deep baseline              baseline.go
//	buildBaseline   the baseline's worker                        build.go
//	loadSamples     the documents                                samples.go
//	planSwaps       the deep candidates, with their rewrites     swap.go
//	libraryUses     what the marshalers call today               marshalers.go
//	buildCandidates the other workers                            build.go
//	chooseOptions   the options of the configuration auto        auto.go
//	check           verdicts and findings                        check.go
//	probeVariants   hazards behind the marshalers                related.go
//	tryFixes        the options and tags that remove findings    fixes.go
//	proveSwaps      how many swapped calls ran                   swap_count.go
//	stress          findings from concurrent calls               concurrent.go
//	addLayouts      more binaries of each worker                 layouts.go
//	time            timings                                      measure.go
//	measureCosts    first calls, memory and profiles             costs.go
//
// The driver in workload.go calls them in order, and writes what they return into
// the result. A built-in workload takes the same path as a user's type.
package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Run checks the candidates and times them, one workload after another.
//
// An error in one workload is listed in the result, and the others still run. If ctx
// ends, the result holds what was finished. In both cases an error is returned
// too. The result is nil if it would have no workload.
func Run(ctx context.Context, o Options) (*result.Result, error) {
	defer o.Progress.End()
	s, err := openStages(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.builder.Close()
	s.builder.StartCompilingKit(ctx, o.Progress.Working)

	// All targets are resolved first, since workloads may share workers.
	plans := make([]plan, len(o.Workloads))
	errs := make([]error, len(o.Workloads))
	for i, w := range o.Workloads {
		plans[i], errs[i] = s.plan(ctx, w)
	}

	r := &result.Result{Format: result.Format, Run: o.Run}
	for i, w := range o.Workloads {
		var d *draft
		if errs[i] == nil {
			d, errs[i] = s.labelled(label(o.Workloads, i)).runWorkload(ctx, plans[i], workerTargets(plans, i))
		}
		switch {
		case errs[i] == nil:
			s.record(r, d)
		case ctx.Err() != nil:
			r.Interrupted = true
			if d != nil && len(d.Checks) > 0 {
				s.record(r, d)
			}
			return unlessEmpty(r), ctx.Err()
		default:
			r.Failures = append(r.Failures, result.Failure{Workload: w.name(), Message: errs[i].Error()})
		}
	}
	return unlessEmpty(r), joinErrors(o.Workloads, errs)
}

// label returns what goes before every message about one of the workloads.
func label(workloads []Workload, i int) string {
	if len(workloads) == 1 {
		return ""
	}
	return fmt.Sprintf("%s (%d of %d): ", workloads[i].name(), i+1, len(workloads))
}

func unlessEmpty(r *result.Result) *result.Result {
	if len(r.Workloads) == 0 {
		return nil
	}
	return r
}

// joinErrors returns the workloads' errors as one. A mistake in a flag fails every
// workload alike, so an error that repeats an earlier one is left out.
func joinErrors(workloads []Workload, errs []error) error {
	var distinct []error
	var messages []string
	for i, err := range errs {
		if err != nil && !slices.Contains(messages, err.Error()) {
			messages = append(messages, err.Error())
			distinct = append(distinct, fmt.Errorf("%s%w", label(workloads, i), err))
		}
	}
	return errors.Join(distinct...)
}
