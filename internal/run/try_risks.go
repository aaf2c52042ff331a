package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/framework"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// errCannotBeTried is for a library that would only forward to encoding/json here, as sonic
// does on a Go version that it does not know. The tests would pass, and show nothing.
var errCannotBeTried = errors.New("cannot be tried")

// A riskQuestion asks which places differ when calls go from one library to another.
type riskQuestion struct {
	baseline, candidate catalog.Candidate
	places              reliance.Places
}

// addRisks gives the trial its risks. If they cannot be measured, the trial says why, and goes on.
func (a *preparedTrial) addRisks(ctx context.Context, o Options) error {
	c := a.candidate
	o.Probes = true
	s := stages{Options: o, builder: a.builder, binaries: binaryCache{}}
	risks := a.change.Risks()

	questions, err := a.questionsOnOwnCalls(c)
	if err != nil {
		return err
	}
	for _, q := range questions {
		found, err := a.measureRisks(ctx, s, q)
		if err != nil {
			return err
		}
		wording.ExplainRisksFrom(found, c.ID(), q.baseline.ID())
		risks = append(risks, found...)
	}
	for _, f := range a.trial.Frameworks {
		if f.Status != result.SwitchedByTag {
			continue
		}
		found, err := a.frameworkRisks(ctx, s, c, f)
		if err != nil {
			return err
		}
		risks = append(risks, found...)
	}
	a.trial.Risks = result.SortRisks(risks)
	return nil
}

// questionsOnOwnCalls has a question for each library that the user's code leaves, and one for another toolchain.
func (a *preparedTrial) questionsOnOwnCalls(c catalog.Candidate) ([]riskQuestion, error) {
	var questions []riskQuestion
	for _, source := range a.trial.From {
		baseline, err := catalog.Parse(source.String())
		if err != nil {
			return nil, err
		}
		questions = append(questions, riskQuestion{baseline, c, a.change.RelianceOn(source)})
	}
	if a.trial.FromGo != "" {
		questions = append(questions, riskQuestion{catalog.Baseline(), c, a.code.Reliance()})
	}
	return questions, nil
}

// frameworkRisks returns the checks of errors and the tags that a framework's new library treats differently.
func (a *preparedTrial) frameworkRisks(
	ctx context.Context, s stages, c catalog.Candidate, f result.Framework,
) ([]result.Risk, error) {
	before, err := catalog.Parse(f.Before.String())
	if err != nil {
		return nil, err
	}
	after, err := catalog.Parse(f.After.String())
	if err != nil {
		return nil, err
	}
	after.Version = c.Version
	after.Toolchain = c.Toolchain

	risks, err := a.measureRisks(ctx, s, riskQuestion{before, after, framework.Reliance(a.code.Reliance())})
	risks = lists.Filter(risks, framework.IsInUserCode)
	wording.ExplainFrameworkRisks(risks, f)
	return risks, err
}

// measureRisks answers a question by probes. It fails only if the trial cannot go on.
func (a *preparedTrial) measureRisks(ctx context.Context, s stages, q riskQuestion) ([]result.Risk, error) {
	s.reliance = q.places
	measured, err := s.probeSpecimens(ctx, q.baseline, q.candidate)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errCannotBeTried):
		return nil, err
	case err != nil:
		a.trial.RisksNotMeasured = firstLines(err.Error(), reasonLines)
		s.Progress.Warn(wording.RisksNotMeasured(q.candidate.ID()))
	}
	return q.places.Risks(measured), nil
}

// probeSpecimens compares a candidate with a baseline on the specimens that the module
// needs. With an error it returns what was finished.
func (s stages) probeSpecimens(ctx context.Context, from, to catalog.Candidate) ([]reliance.Measurement, error) {
	// The workers serve all specimens, so that the cache has them whatever the module needs next time.
	targets := lists.Map(reliance.Specimens(), specimenTarget)
	workload := Workload{Baseline: from, Candidates: []catalog.Candidate{to}}
	p := newPlan(workload, targets[0], nil, s.Limits)
	if len(p.candidates) == 0 {
		return nil, fmt.Errorf("your code sets %s up in a way of its own, which the probes do not repeat", from.Library.Name)
	}
	baseline, err := s.buildBaseline(ctx, p, targets)
	if err != nil {
		return nil, err
	}
	others, err := s.buildCandidates(ctx, p.target, baseline, p.candidates)
	if err != nil {
		return nil, err
	}
	candidate := others[0]
	if candidate.binary == nil {
		return nil, fmt.Errorf("the worker for %s %s", candidate.id, candidate.unavailable)
	}
	if err := refuseFallback(ctx, candidate); err != nil {
		return nil, err
	}

	needed := s.reliance.NeededSpecimens()
	s.begin("probing "+candidate.id.String(), len(needed))
	var measured []reliance.Measurement
	for _, specimen := range needed {
		findings, err := s.probeSpecimen(ctx, specimen, baseline, candidate)
		measured = append(measured, reliance.Measurement{Specimen: specimen, Findings: findings})
		if err != nil {
			return measured, err
		}
		s.Progress.Advance(1)
	}
	return measured, nil
}

// specimenTarget needs no lookup, since the kit is in every workspace.
func specimenTarget(s reliance.Specimen) target.Symbol {
	name := "specimen." + s.Type
	return target.Symbol{Name: name, Expr: name, Imports: map[string]string{"specimen": build.SpecimenPackage}}
}

// refuseFallback returns [errCannotBeTried] if the candidate's worker says that its library is unavailable.
func refuseFallback(ctx context.Context, c builtCandidate) error {
	worker, err := c.program.Start(ctx)
	if err != nil {
		return fmt.Errorf("the worker for %s %w", c.id, err)
	}
	defer worker.Close()
	if reason := worker.Hello.Unavailable; reason != "" {
		return fmt.Errorf("%s %w: %s", c.id, errCannotBeTried, reason)
	}
	return nil
}

// probeSpecimen returns a candidate's findings on one specimen. It is an error if an operation was not compared.
func (s stages) probeSpecimen(
	ctx context.Context, specimen reliance.Specimen, baseline, candidate builtCandidate,
) ([]result.Finding, error) {
	t := specimenTarget(specimen)
	all := []builtCandidate{
		s.withBinary(baseline.plannedCandidate, t, baseline.binary),
		s.withBinary(candidate.plannedCandidate, t, candidate.binary),
	}
	job := s.checkJob(all, specimen.Ops)
	job.Quick = true
	job.Candidates[0].OtherConfigs = nil // a risk names no alternatives
	job.Reliance = s.reliance.For(specimen)
	checked, err := runCheck(ctx, job, all)
	if err != nil {
		return nil, err
	}

	found := checked.checks[1]
	findings := slices.Concat(found.Findings, found.UnusedFindings)
	for _, op := range specimen.Ops {
		if verdict := found.Ops[op].Probes; !verdict.Compared() {
			return findings, fmt.Errorf("the probes of %s on %s have the verdict %s", op, t.Name, verdict)
		}
	}
	return findings, nil
}
