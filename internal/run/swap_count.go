package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// proveSwaps says what was swapped for each deep candidate, and how much of it runs on the samples.
func (s stages) proveSwaps(
	ctx context.Context, w *result.Workload, candidates []checkedCandidate, documents []sample.Document,
) ([]result.Swap, []result.Warning, error) {
	deep := lists.Filter(candidates, func(c checkedCandidate) bool { return c.recipe.Switch != nil })
	if len(deep) == 0 {
		return nil, nil, nil
	}
	s.begin("counting the calls that run in "+units.Count(len(deep), "deep swap"), len(deep))
	type count struct {
		ran int
		err error
	}
	counts, err := parallel.Map(1, deep, func(c checkedCandidate) (count, error) {
		defer s.Progress.Advance(1)
		ran, err := s.countSites(ctx, w, c, documents)
		return count{ran, err}, ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}

	var swaps []result.Swap
	var warnings []result.Warning
	var idle []candidate.ID
	for i, c := range deep {
		change := c.recipe.Switch
		swaps = append(swaps, result.Swap{
			Candidate: c.id, Sites: len(change.Sites), Ran: counts[i].ran,
			Stayed: change.Stayed, Dependencies: change.Dependencies, GoLine: change.GoLine,
		})
		switch {
		case counts[i].err != nil:
			warnings = append(warnings, notCounted(c.id, counts[i].err))
		// The baseline's swap is of interest only where the marshalers call another library.
		case c.id == w.Baseline && c.id.IsStandard() && len(w.MarshalersUse) == 0:
		case counts[i].ran == 0 && w.Check(c.id).Samples.Compared():
			idle = append(idle, c.id)
		}
	}
	if len(idle) > 0 {
		warnings = append(warnings, result.Warning{Code: result.SwapDidNotRun, Args: &result.WarningArgs{Candidates: idle}})
	}
	return swaps, warnings, nil
}

func notCounted(id candidate.ID, err error) result.Warning {
	args := &result.WarningArgs{Candidates: []candidate.ID{id}}
	if fault := process.AsFault(err); fault != nil {
		args.Cause = fault.Cause // its detail may quote the samples, which only findings do
	} else {
		args.Error = err.Error()
	}
	return result.Warning{Code: result.SwapDidNotRun, Args: args}
}

// countSites returns how many swapped call sites run on the documents. It uses a
// second build, since counting would slow the one that is timed. After a fault in one
// operation, it returns the count from the others with that fault.
func (s stages) countSites(
	ctx context.Context, w *result.Workload, c checkedCandidate, documents []sample.Document,
) (int, error) {
	if !w.Check(c.id).Samples.Compared() {
		return 0, nil
	}
	c.recipe.Counting = true
	counting, err := s.builder.Worker(ctx, c.recipe)
	if err != nil {
		return 0, err
	}
	c.program.Path = counting.Path

	ran := map[int]bool{}
	var lastFault error
	for _, op := range w.Ops {
		if w.Check(c.id).Ops[op].Samples == result.NotOffered {
			continue
		}
		sites, err := sitesThatRun(ctx, c.program, op, documents)
		switch {
		case process.AsFault(err) != nil:
			lastFault = err
		case err != nil:
			return 0, err
		}
		for _, site := range sites {
			ran[site] = true
		}
	}
	return len(ran), lastFault
}

func sitesThatRun(
	ctx context.Context, program process.Program, op result.Op, documents []sample.Document,
) ([]int, error) {
	worker, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	return worker.Sites(ctx, op, sample.Contents(documents))
}
