package measure

import (
	"context"
	"slices"
)

// forkInGroups runs one fork, in several parts if the workers do not fit into
// memory together. The first series is the baseline.
//
// Every part has a baseline worker of its own, and its times are scaled to the
// first part's. So each ratio to the baseline is still one of times taken in turns.
func (m *meter) forkInGroups(ctx context.Context, number int, series []*Series) error {
	baseline := series[0]
	// The control comes last. It goes into the first group, with the baseline's own times.
	others := slices.Clone(series[1:])
	slices.Reverse(others)
	groups := split(others, m.Memory-baseline.plan.memory)
	if err := m.fork(ctx, number, append(groups[0], baseline)); err != nil {
		return err
	}
	for _, group := range groups[1:] {
		reference := &Series{ID: baseline.ID, Op: baseline.Op, start: baseline.start, plan: baseline.plan}
		if err := m.fork(ctx, number, append(group, reference)); err != nil {
			// Half a fork is of no use, since times are paired by their index.
			for _, s := range series {
				s.Forks = s.Forks[:min(len(s.Forks), number)]
			}
			return err
		}
		for _, s := range group {
			if s.Fault == nil {
				s.Forks[number] *= baseline.Forks[number] / reference.Forks[0]
			}
		}
	}
	return nil
}

// split returns groups of at least one series, whose workers fit into room.
func split(series []*Series, room int64) [][]*Series {
	var groups [][]*Series
	var used int64
	for _, s := range series {
		if used += s.plan.memory; len(groups) == 0 || used > room {
			groups, used = append(groups, nil), s.plan.memory
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	return groups
}
