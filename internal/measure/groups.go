package measure

import "context"

// forkInGroups runs one fork, in several parts if the workers do not fit into
// memory together. The first series is a baseline. If that drops out, the fork
// is not finished, and has to be run again without it.
//
// Every part has a worker of that baseline, and its times are scaled to the
// first part's. So each ratio to it is still one of times taken in turns.
func (m *meter) forkInGroups(ctx context.Context, number int, series []*Series) (finished bool, err error) {
	first := series[0]
	for i, group := range split(series[1:], m.Memory-first.plan.memory) {
		reference := first
		if i > 0 {
			reference = &Series{ID: first.ID, Op: first.Op, Condition: first.Condition, baseline: first, start: first.start, plan: first.plan}
		}
		if err := m.fork(ctx, number, append(group, reference)); err != nil || !first.isRunning() {
			// Half a fork is of no use, since times are paired by their index.
			for _, s := range series {
				s.Forks = s.Forks[:min(len(s.Forks), number)]
			}
			return false, err
		}
		for _, s := range group {
			if s.isRunning() {
				s.Forks[number] *= first.Forks[number] / reference.Forks[len(reference.Forks)-1]
			}
		}
	}
	return true, nil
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
