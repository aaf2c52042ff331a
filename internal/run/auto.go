package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// largestForUnaskedAuto bounds the bytes of the samples for which jsonv2/auto is added
// to the default candidates. Its search checks them several times.
const largestForUnaskedAuto = 8 << 20

// isPlainV2 reports whether a candidate is json/v2 with its defaults, deep or not.
func isPlainV2(c builtCandidate) bool {
	return c.id.Outer() == candidate.ID{Name: "jsonv2"} && c.binary != nil && !c.class.IsOtherFormat()
}

// unaskedAuto returns the configuration auto of a candidate's library, in the same form. It has no rewrite of its own yet.
func unaskedAuto(plain plannedCandidate) (plannedCandidate, error) {
	id := plain.id
	id.Config = candidate.Auto
	auto := plain
	auto.id = id
	auto.unasked = true
	var err error
	auto.recipe.Candidate, err = catalog.Parse(id.String())
	return auto, err
}

// differsOnSamples runs a job that has one candidate, without probes.
func differsOnSamples(ctx context.Context, job check.Job) (bool, error) {
	job.Probe = false
	job.Quick = true
	report, err := check.Run(ctx, job)
	return len(report.Outcomes[job.Candidates[0].ID].Check.Findings) > 0, err
}

// addAutoIfV2Differs puts jsonv2/auto after plain jsonv2, if that differs on the documents.
func (s stages) addAutoIfV2Differs(
	ctx context.Context, p plan, baseline builtCandidate, others []builtCandidate, documents []sample.Document,
) ([]builtCandidate, error) {
	if !p.UsesDefaultCandidates || (sample.Set{Documents: documents}).Bytes() > largestForUnaskedAuto {
		return others, nil
	}
	var all []builtCandidate
	for _, c := range others {
		all = append(all, c)
		if !isPlainV2(c) {
			continue
		}
		job := s.checkJob([]builtCandidate{baseline, c}, p.Ops)
		job.Documents = documents
		differs, err := differsOnSamples(ctx, job)
		if err != nil {
			return nil, err
		}
		if differs {
			c.plannedCandidate, err = unaskedAuto(c.plannedCandidate)
			all = append(all, c)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// chooseOptions returns the candidates with the options of each in the configuration auto chosen.
func (s stages) chooseOptions(
	ctx context.Context, p plan, baseline builtCandidate, others []builtCandidate, documents []sample.Document,
) ([]builtCandidate, error) {
	// The candidates that need no search can get on with their own check in the meantime.
	settled := lists.Filter(others, func(c builtCandidate) bool { return !c.id.IsAuto() })
	job := s.checkJob(append([]builtCandidate{baseline}, settled...), p.Ops)
	job.Documents = documents
	meanwhile := func(ctx context.Context) { check.TimeGrowthAhead(ctx, job) }

	others = slices.Clone(others)
	for i, c := range others {
		if !c.id.IsAuto() || c.binary == nil {
			continue
		}
		var err error
		others[i], err = s.chooseOptionsOf(ctx, p, baseline, c, documents, meanwhile)
		if err != nil {
			return nil, err
		}
	}
	return others, nil
}

// chooseOptionsOf builds nothing for an outer candidate. A deep one needs a configurable worker
// for the search, and then one in which the user's code has just the chosen options.
// meanwhile is as for [stages.searchOptions].
func (s stages) chooseOptionsOf(
	ctx context.Context, p plan, baseline, c builtCandidate, documents []sample.Document, meanwhile func(context.Context),
) (builtCandidate, error) {
	auto := c.recipe.Candidate
	build := func(options catalog.Candidate) (builtCandidate, error) {
		built, err := s.buildCandidates(ctx, p.target, baseline, []plannedCandidate{s.replanned(ctx, c.plannedCandidate, options)})
		if err != nil {
			return c, err
		}
		return built[0], nil
	}
	reviewed, err := s.reviewedSearch(c.plannedCandidate, p.target)
	if err != nil {
		return c, err
	}
	if reviewed != nil {
		c.search = reviewed
		c.plannedCandidate = s.withTags(ctx, c.plannedCandidate, p, s.reviewedTags(ctx, p, auto, reviewed))
		c.search.TagEdits = describeEdits(c.tags)
		return build(auto.With(c.search.Chosen()...))
	}
	configurable, err := build(auto.Configurable())
	if err != nil || configurable.binary == nil {
		return configurable, err
	}

	t := &searchTarget{baseline: baseline, candidate: configurable, timed: map[result.Op][]sample.Document{}}
	for _, op := range p.Ops {
		t.timed[op] = documents
	}
	t.check = func(ctx context.Context, _ *check.Module, candidate builtCandidate) ([]result.Finding, error) {
		return s.silent().quickFindings(ctx, p, baseline, candidate, documents)
	}
	chosen, reasons, err := s.searchOptions(ctx, auto, []*searchTarget{t}, decide.AutoRule{}, meanwhile)
	if err != nil {
		return c, err
	}
	c.search = &result.Search{Options: reasons}
	return build(chosen)
}

// quickFindings checks one candidate on the samples, the probes and the types behind the marshalers.
func (s stages) quickFindings(
	ctx context.Context, p plan, baseline, c builtCandidate, documents []sample.Document,
) ([]result.Finding, error) {
	all := []builtCandidate{baseline, c}
	job := s.searchJob(all, p.Ops)
	job.Documents = documents
	checked, err := runCheck(ctx, job, all)
	if err != nil {
		return nil, err
	}
	d := s.newDraft(p)
	d.addChecked(checked)
	if p.code != nil {
		d.noteMarshalerLibraries(p, lists.Map(all[1:], func(c builtCandidate) plannedCandidate { return c.plannedCandidate }))
	}
	err = s.probeVariants(ctx, d, p, baseline, all[1:])
	return d.Check(c.id).Findings, err
}

// searchJob is like [stages.checkJob] for one candidate, without what a search has no use for.
func (s stages) searchJob(all []builtCandidate, ops []result.Op) check.Job {
	job := s.checkJob(all, ops)
	job.Quick = true
	job.Candidates[0].OtherConfigs = nil
	return job
}
