package measure

import "context"

// runForkInGroups runs one fork. If the workers do not fit into memory together, it runs them
// in groups, one group after another.
//
// The first series must be a baseline. Every group includes a worker of it, and the group's
// times are scaled by how that worker compares with the one in the first group. So a ratio to
// that baseline is always a ratio of times that were taken in turns.
//
// If that baseline drops out, finished is false, and the fork has to be run again without it.
func (m *meter) runForkInGroups(ctx context.Context, fork int, series []*Series) (finished bool, err error) {
	baseline := series[0]
	for i, group := range groupByMemory(series[1:], m.Memory-baseline.plan.memory) {
		reference := baseline
		if i > 0 {
			reference = baseline.copyForGroup()
		}
		err := m.runFork(ctx, fork, append(group, reference))
		if err != nil || !baseline.isRunning() {
			discardFork(series, fork)
			return false, err
		}
		for _, s := range group {
			if s.isRunning() {
				s.Forks[fork] *= baseline.Forks[fork] / reference.Forks[len(reference.Forks)-1]
			}
		}
	}
	return true, nil
}

// copyForGroup returns a temporary series that times the baseline s again, in a later group.
// It has no histogram, so its latencies are not measured.
func (s *Series) copyForGroup() *Series {
	return &Series{ID: s.ID, Op: s.Op, Condition: s.Condition, baseline: s, start: s.start, plan: s.plan, fresh: s.fresh}
}

// discardFork removes the times of a fork that only some groups have finished. Times are paired
// by their index, so every series must have the same forks.
func discardFork(series []*Series, fork int) {
	for _, s := range series {
		s.Forks = s.Forks[:min(len(s.Forks), fork)]
	}
}

// groupByMemory splits the series into groups whose workers need at most limit bytes together.
// A series that needs more by itself gets a group of its own.
func groupByMemory(series []*Series, limit int64) [][]*Series {
	var groups [][]*Series
	var used int64
	for _, s := range series {
		if len(groups) == 0 || used+s.plan.memory > limit {
			groups = append(groups, nil)
			used = 0
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], s)
		used += s.plan.memory
	}
	return groups
}
