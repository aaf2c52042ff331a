package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/tune"
)

// This file has what the search for options and the search for fixes share: workers
// that take any options, and findings whose inputs can be run on them.

// withOptions returns the candidate as its worker serves other options. A deep worker must be a configurable one.
func (c builtCandidate) withOptions(options catalog.Candidate) builtCandidate {
	c.program.Config = options.WorkerConfig()
	return c
}

// forFinding returns the candidate with the type that a finding is on as its target.
func (c builtCandidate) forFinding(f result.Finding) check.Candidate {
	if f.Type != "" {
		c.program.Target = f.Type
		c.program.Separately = true
	}
	return c.forCheck()
}

// exampleOn returns a finding as package tune takes it, to be run on a candidate's worker.
func exampleOn(retrier *check.Retrier, input *check.Example, f result.Finding, c builtCandidate) tune.Example {
	return tune.Example{Finding: f, Run: func(ctx context.Context, options catalog.Candidate) ([]result.Finding, error) {
		return retrier.Run(ctx, input, c.withOptions(options).forFinding(f))
	}}
}
