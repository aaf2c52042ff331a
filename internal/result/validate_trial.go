package result

import (
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// validate returns an error for the first contradiction in a trial.
func (t *Trial) validate() error {
	switch {
	case t.Candidate.ID == (candidate.ID{}):
		return errors.New("the trial has no candidate")
	case min(t.Sites, t.Tested, t.Files, t.Passed) < 0:
		return errors.New("the trial has an impossible count")
	case slices.ContainsFunc(t.Risks, func(r Risk) bool { return len(r.Findings) > MaxRiskFindings }):
		return fmt.Errorf("a risk has more than %d findings", MaxRiskFindings)
	}
	if err := t.validateTests(); err != nil {
		return err
	}
	if err := t.validateBenchmarks(); err != nil {
		return err
	}
	if err := t.Migration.validate(t.Candidate.ID); err != nil {
		return fmt.Errorf("the migration %w", err)
	}
	return t.validateOutcome()
}

func (t Tests) validateTests() error {
	tests := slices.Concat(t.AlreadyFailed, t.Flaky, t.Incomplete)
	for i, group := range t.Broken {
		if len(group.Tests) == 0 {
			return fmt.Errorf("cause %d has no broken tests", i+1)
		}
		tests = append(tests, group.Tests...)
	}
	for _, test := range tests {
		if test.Package == "" {
			return fmt.Errorf("the test %q has no package", test.Name)
		}
		if r := test.Runs; r != nil && min(r.Before.Passed, r.Before.Failed, r.After.Passed, r.After.Failed) < 0 {
			return fmt.Errorf("the test %q has an impossible count of runs", test.Name)
		}
	}
	return nil
}

// validateOutcome makes sure that a report's conclusion cannot be better or worse than its lists.
func (t *Trial) validateOutcome() error {
	hasBroken := len(t.Broken) > 0 || len(t.UntimedWith(TrialBroken)) > 0 || t.Migration.HasFailures()
	hasIncomplete := len(t.Incomplete) > 0 || len(t.UntimedWith(TrialIncomplete)) > 0 || t.Migration.ComparedNothing()
	switch {
	case !slices.Contains([]TrialOutcome{TrialPassed, TrialBroken, TrialIncomplete}, t.Outcome):
		return fmt.Errorf("the outcome %q is unknown", t.Outcome)
	case hasBroken && t.Outcome != TrialBroken:
		return fmt.Errorf("the outcome is %s, but something is broken", t.Outcome)
	case !hasBroken && t.Outcome == TrialBroken:
		return errors.New("the outcome is broken, but nothing is")
	case t.Outcome == TrialPassed && hasIncomplete:
		return errors.New("the outcome is passed, but something is incomplete")
	case t.Outcome == TrialPassed && (t.Passed == 0 || !t.ChangeWasTested()):
		return errors.New("the outcome is passed, but no passing test is built from the switch")
	}
	return nil
}
