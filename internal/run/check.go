package run

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/repro"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A checkedCandidate is a candidate with what the check has learnt about its worker.
// Its verdicts and findings are in the workload, where later stages add to them.
type checkedCandidate struct {
	builtCandidate
	check.Traits
}

// find returns the candidate with an id, which must be among them.
func find(candidates []checkedCandidate, id candidate.ID) checkedCandidate {
	return candidates[slices.IndexFunc(candidates, func(c checkedCandidate) bool { return c.id == id })]
}

// checked is what the stage check returns.
type checked struct {
	// candidates has the baseline, followed by the others, and checks has one for each.
	candidates []checkedCandidate
	checks     []result.Check
	probing    *result.Probing
	warnings   []result.Warning
	// keys and unsampled are as in [result.Workload].
	keys      []string
	unsampled []result.Op
}

// check compares the candidates with the baseline. With an error it returns what was finished.
func (s stages) check(
	ctx context.Context, baseline builtCandidate, others []builtCandidate, ops []result.Op, documents []sample.Document,
) (checked, error) {
	all := append([]builtCandidate{baseline}, others...)
	job := s.checkJob(all, ops)
	job.Documents = documents
	job.Compress = s.Time > 0
	job.Probing = func(total int) { s.begin("running "+units.Count(total, "probe"), total) }
	job.Done = func(n int) { s.Progress.Advance(int64(n)) }
	if len(documents) > 0 {
		s.begin("checking "+units.Count(len(documents), "document"), len(documents)*len(ops))
	}
	return runCheck(ctx, job, all)
}

// checkJob returns a job without documents, which reports no progress. The baseline is the first of all.
func (s stages) checkJob(all []builtCandidate, ops []result.Op) check.Job {
	job := check.Job{
		Baseline: all[0].forCheck(), Ops: ops, Probe: s.Probes, Seed: s.Seed, Reliance: s.reliance, Memo: s.memo,
		Probing: func(int) {}, Done: func(int) {},
	}
	for _, c := range all[1:] {
		if c.binary != nil {
			withConfigs := c.forCheck()
			withConfigs.OtherConfigs = otherConfigs(c, all)
			job.Candidates = append(job.Candidates, withConfigs)
		}
	}
	return job
}

// runCheck runs a job, and gives the candidates that have no worker their checks too.
func runCheck(ctx context.Context, job check.Job, all []builtCandidate) (checked, error) {
	report, err := check.Run(ctx, job)
	out := checked{probing: report.Probing, warnings: report.Warnings, keys: report.Keys, unsampled: job.Unsampled()}
	baselineWritesInput := report.Outcomes[job.Baseline.ID].WritesInput
	for _, c := range all {
		outcome, ran := report.Outcomes[c.id]
		if !ran {
			outcome.Check = result.NewCheck(c.id, c.class, job.Ops, result.Unavailable)
			outcome.Check.Reason = c.unavailable
		}
		outcome.Check.Unasked = c.unasked
		outcome.Check.Search = c.search
		// If the user's own code needs a copy of the input, all candidates pay for it alike.
		// With another baseline than encoding/json, it may be only that library that does.
		c.program.CopyInput = outcome.WritesInput || baselineWritesInput && job.Baseline.ID.IsStandard()
		out.candidates = append(out.candidates, checkedCandidate{builtCandidate: c, Traits: outcome.Traits})
		out.checks = append(out.checks, outcome.Check)
	}
	if baselineWritesInput {
		out.warnings = append(out.warnings, result.Warning{Code: result.WritesInput})
	}
	return out, err
}

// otherConfigs returns the other configurations of a candidate's library and version
// that some worker of this run can serve, whether they were asked for or not.
func otherConfigs(c builtCandidate, all []builtCandidate) []check.Candidate {
	var others []check.Candidate
	for _, config := range c.recipe.Candidate.Library.Configs {
		// A configuration with another adapter has other options than those that the id may name.
		if config.Name == c.id.Config || config.Adapter != c.recipe.Candidate.Config.Adapter {
			continue
		}
		wanted := build.Recipe{Candidate: c.recipe.Candidate.AsTyped()}
		wanted.Candidate.Config = config
		i := slices.IndexFunc(all, func(other builtCandidate) bool {
			return other.binary != nil && other.recipe.Key() == wanted.Key()
		})
		if i >= 0 {
			program := all[i].program
			program.Config = wanted.Candidate.WorkerConfig()
			others = append(others, check.Candidate{ID: wanted.Candidate.ID(), Program: program})
		}
	}
	return others
}

// writeRepros writes a Go test for each finding in the checks.
func (s stages) writeRepros(ctx context.Context, p plan, candidates []checkedCandidate, checks []result.Check) error {
	var cases []repro.Case
	for _, found := range checks {
		findings := repro.FindingsOf(found)
		if len(findings) == 0 {
			continue
		}
		c := find(candidates, found.Candidate)
		c.recipe.Targets = []target.Symbol{p.target}
		cases = append(cases, repro.Case{
			ID: c.id.String(), Recipe: c.recipe, Binary: c.binary, Findings: findings, Baseline: p.baseline.forRepro(),
		})
	}
	dir := s.Repro
	if len(s.Workloads) > 1 {
		dir = filepath.Join(dir, p.name())
	}
	return s.writeCases(ctx, dir, cases)
}

// forRepro returns the baseline as package repro takes it.
func (c plannedCandidate) forRepro() *repro.Baseline {
	return &repro.Baseline{ID: c.id, Recipe: c.recipe}
}

// writeCases writes the cases' tests into dir, and warns of those that can have none.
func (s stages) writeCases(ctx context.Context, dir string, cases []repro.Case) error {
	for i, c := range cases {
		cases[i].Related = lists.Map(c.Recipe.Targets[0].Related, func(r target.Related) target.Symbol { return r.Symbol })
	}
	notes, err := repro.Write(ctx, s.builder, dir, cases)
	for _, note := range notes {
		s.Progress.Warn(note)
	}
	return err
}
