package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// chooseBaseline plans what is compared with what, from the command line and the libraries that the code uses.
func (a *auditor) chooseBaseline(ctx context.Context) error {
	a.summary.Registrations = a.module.Registrations()

	request := audit.BaselineRequest{
		InUseAtReview:       a.options.InUseAtReview,
		MigratedSinceReview: a.isMigratedSinceReview(),
		Candidates:          lists.Map(a.options.Candidates, catalog.Candidate.ID),
	}
	for _, codec := range a.codecs {
		request.Candidates = append(request.Candidates, candidate.ID{Name: codec.Name})
	}
	if a.options.Baseline != nil {
		request.Named = a.options.Baseline.ID()
	}
	id, reason := request.Choose(a.summary.InUse())
	if a.BaselineCodec != nil {
		id = candidate.Std() // planFor puts the codec in its place
	}
	return a.setBaseline(ctx, id, reason)
}

// isMigratedSinceReview reports whether the code calls a shared package with options that the first reviewed audit did not see.
func (a *auditor) isMigratedSinceReview() bool {
	if len(a.Reviewed) == 0 {
		return false
	}
	has := func(uses []result.LibraryCalls, id candidate.ID) bool {
		return slices.ContainsFunc(uses, func(use result.LibraryCalls) bool { return use.ID == id })
	}
	return slices.ContainsFunc(a.sharedOptions, func(shared swap.SharedOptions) bool {
		return has(a.summary.Libraries, shared.ID) && !has(a.Reviewed[0].Audit.Libraries, shared.ID)
	})
}

func (a *auditor) setBaseline(ctx context.Context, id candidate.ID, reason result.BaselineReason) error {
	baseline, err := catalog.Parse(id.String())
	if err != nil {
		return fmt.Errorf("the baseline: %w; name another with --baseline", err)
	}
	// Candidates go deep wherever that matters, so a deep baseline's outer form would be the baseline again.
	candidates := lists.Filter(a.options.Candidates, func(c catalog.Candidate) bool {
		return !id.Deep || c.ID() != id.Outer()
	})
	// One plan serves all types, so it is made for no target in particular.
	a.plan = a.planFor(Workload{Baseline: baseline, Candidates: candidates}, target.Symbol{})
	a.plan.code = a.code
	a.plan.candidates = a.withCurrentVersions(a.plan)
	a.summary.Baseline = a.plan.baseline.id
	a.summary.BaselineReason = reason
	// A baseline that the code never calls is not meant to stand for the program.
	isBaseline := func(use result.LibraryCalls) bool { return use.ID.HasConfigOf(a.summary.Baseline) }
	if slices.ContainsFunc(a.summary.Libraries, isBaseline) {
		a.callsInOtherConfigurations = a.module.CallsInOtherConfigurations(a.summary.Baseline)
	}
	a.plan.baseline, err = a.rewriteBaseline(ctx, a.code, a.plan.baseline)
	return err
}
