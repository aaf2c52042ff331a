package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// largestAlternative bounds the bytes of an input that is tried on other configurations.
const largestAlternative = 64 << 10

// findAlternatives lists in each finding that the run has added the library's other configurations that do not have it.
func (r *probeRun) findAlternatives(ctx context.Context) error {
	// The candidates of one library use each other's workers, so they take turns.
	byLibrary := lists.GroupBy(r.probed, func(c *probedCandidate) string { return c.Check.Candidate.Name })
	return parallel.EachWaiting(byLibrary, func(candidates []*probedCandidate) error {
		for _, c := range candidates {
			r.findAlternativesOf(ctx, c)
		}
		return ctx.Err()
	})
}

func (r *probeRun) findAlternativesOf(ctx context.Context, c *probedCandidate) {
	for _, other := range c.otherConfigs {
		for f := range c.Check.AllFindings() {
			isExample := f.Source == result.FromSample && !r.isCallSet || c.firstReported[f.Recipe]
			if isExample && r.isAvoidedBy(ctx, *f, &c.session, r.sessionOf(other.Program)) {
				f.Alternatives = append(f.Alternatives, other.ID)
			}
		}
	}
}

// sessionOf prefers a worker that is running, since a library may take long to compile for a type.
func (c *checker) sessionOf(program process.Program) *session {
	for _, cand := range c.candidates {
		if cand.program == program {
			return &cand.session
		}
	}
	c.otherConfigsMu.Lock()
	defer c.otherConfigsMu.Unlock()
	if c.otherConfigs[program] == nil {
		c.otherConfigs[program] = &session{program: program, pool: c.Module.pool()}
	}
	return c.otherConfigs[program]
}

// isAvoidedBy reports whether a finding of the candidate own does not show with other.
func (r *probeRun) isAvoidedBy(ctx context.Context, f result.Finding, own, other *session) bool {
	isOneCheapProbe := f.Recipe != nil && f.Recipe.Documents == nil && f.Cause != cause.Hangs &&
		len(f.Recipe.Input)+len(f.Recipe.Base) <= largestAlternative
	if f.Op != r.Op || !isOneCheapProbe {
		return false
	}
	// A probe is observed less closely than a sample. If the candidate itself does
	// not show a sample's finding that way, its absence in the other says nothing.
	if f.Source == result.FromSample {
		if found, _ := r.tryProbe(ctx, own, *f.Recipe); !showsFinding(found, f) {
			return false
		}
	}
	found, ok := r.tryProbe(ctx, other, *f.Recipe)
	return ok && !showsFinding(found, f)
}

// showsFinding reports whether the mismatches include the finding, or something at least as bad in its place.
func showsFinding(found []mismatch, f result.Finding) bool {
	return slices.ContainsFunc(found, func(m mismatch) bool {
		samePlace := diff.EscapeInvalidUTF8(m.Path) == f.Path
		if m.kind == result.Error && f.Kind != result.Error {
			return m.Cause.Code.LosesData()
		}
		return m.isAboutAcceptance() || samePlace && (m.kind == f.Kind || m.kind != result.Bytes)
	})
}
