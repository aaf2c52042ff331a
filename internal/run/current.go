package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// currentVersions returns a candidate at the pinned version for each one whose version is only
// an older, indirect requirement of the user's go.mod. Nobody chose that version, and a switch would not keep it.
func (s stages) currentVersions(candidates []catalog.Candidate) []catalog.Candidate {
	var current []catalog.Candidate
	for _, c := range candidates {
		pinned, isOlder := s.builder.NewerThanIndirect(c.Library.Module)
		if !isOlder || c.Version != "" || c.Toolchain != "" {
			continue
		}
		c.Version = pinned
		if !slices.ContainsFunc(candidates, func(named catalog.Candidate) bool { return named.ID() == c.ID() }) {
			current = append(current, c)
		}
	}
	return current
}

// withCurrentVersions returns the plan's candidates, each followed by its current version if
// [stages.currentVersions] has one. Those are marked as unasked.
func (s stages) withCurrentVersions(p plan) []plannedCandidate {
	all := slices.Clone(p.candidates)
	extra := Workload{Baseline: p.Baseline, Candidates: s.currentVersions(p.Candidates), BuiltIn: p.BuiltIn}
	for _, current := range newPlan(extra, p.target, nil, s.Limits).candidates {
		if current.unavailable != "" {
			continue
		}
		current.unasked = true
		required := current.id
		required.Version = ""
		// If the baseline is the one with the old version, this is -1, and the row follows the baseline's.
		i := slices.IndexFunc(all, func(c plannedCandidate) bool { return c.id == required })
		all = slices.Insert(all, i+1, current)
	}
	return all
}
