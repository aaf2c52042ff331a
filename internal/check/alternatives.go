package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// largestAlternative bounds the bytes of an input that is tried on other configurations.
const largestAlternative = 64 << 10

// findAlternatives lists in each finding the library's other configurations that do not have it.
func (r *probeRun) findAlternatives(ctx context.Context) {
	// Running workers are used where there are any, since a library may take long to compile for a type.
	sessions := map[process.Program]*session{}
	for _, c := range r.probed {
		sessions[c.program] = &c.session
	}
	for _, c := range r.probed {
		for _, other := range c.otherConfigs {
			if sessions[other.Program] == nil {
				sessions[other.Program] = &session{program: other.Program, pool: r.Module.pool()}
				defer sessions[other.Program].release()
			}
			for i := range c.Check.Findings {
				f := &c.Check.Findings[i]
				isExample := f.Source == result.FromSample || c.firstReported[f.Recipe]
				if isExample && r.isAvoidedBy(ctx, *f, &c.session, sessions[other.Program]) {
					f.Alternatives = append(f.Alternatives, other.ID)
				}
			}
		}
	}
}

// isAvoidedBy reports whether a finding of the candidate own does not show with other.
func (r *probeRun) isAvoidedBy(ctx context.Context, f result.Finding, own, other *session) bool {
	if f.Op != r.op || f.Kind == result.Hang || f.Recipe == nil || len(f.Recipe.Input)+len(f.Recipe.Base) > largestAlternative {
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
		return m.isAboutAcceptance() || samePlace && (m.kind == f.Kind || m.kind != result.Bytes)
	})
}
