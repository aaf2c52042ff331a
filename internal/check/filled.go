package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/probe"
)

// addFilledCopies is for types whose zero value cannot be encoded, by the baseline
// or by a candidate. A probe that sets one field of a zero value would then fail
// for that reason, and show nothing else. It gets a copy that starts from a filled value.
func (r *probeRun) addFilledCopies(ctx context.Context) error {
	filled := slices.IndexFunc(r.probes, func(p probe.Probe) bool { return p.Filled })
	if filled < 0 {
		return nil
	}
	failing, err := r.failingZeroBackgrounds(ctx)
	if err != nil {
		return err
	}
	var copies []probe.Probe
	for _, p := range r.probes {
		if failing[p.Background] && len(p.Base) == 0 {
			p.Base = r.probes[filled].Base
			p.Background = probeNumber(filled)
			copies = append(copies, p)
		}
	}
	r.probes = slices.Concat(r.probes, copies)
	return nil
}

// failingZeroBackgrounds returns the numbers of the backgrounds that start from the
// zero value, and on which the baseline or any candidate fails.
func (r *probeRun) failingZeroBackgrounds(ctx context.Context) (map[int]bool, error) {
	var backgrounds []int
	for i, p := range r.probes {
		if r.isBackground[probeNumber(i)] && len(p.Base) == 0 {
			backgrounds = append(backgrounds, i)
		}
	}
	sessions := []*session{&r.baseline.session}
	for _, c := range r.probed {
		sessions = append(sessions, &c.session)
	}
	const atOnce = 16 // few, since their dumps may be large
	failing := map[int]bool{}
	for _, s := range sessions {
		var budget crashBudget
		for indexes := range slices.Chunk(backgrounds, atOnce) {
			results, err := s.probeEach(ctx, r.Op, r.probes, indexes, &budget)
			if err != nil {
				return nil, err
			}
			for _, i := range indexes {
				if results[i].observation == nil || results[i].failure() != nil {
					failing[probeNumber(i)] = true
				}
			}
		}
	}
	return failing, nil
}
