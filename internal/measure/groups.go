package measure

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A group is the series whose workers run together, in a fork that is too large for the memory.
//
// Each series has an anchor, which must take turns with it: its own baseline, or for a baseline
// the first one of the fork. An anchor that an earlier group has timed is timed again, as a
// repeat. So every speed-up is a ratio of times that were taken in turns.
type group struct {
	members []*Series
	// repeats has the temporary series that times each such anchor again.
	repeats map[*Series]*Series
	memory  int64
}

// runForkInGroups runs one fork, in as many groups as the memory needs, one after another.
// The first series must be a baseline. If that drops out, finished is false, and the fork has
// to be run again without it.
func (m *meter) runForkInGroups(ctx context.Context, fork int, series []*Series) (finished bool, err error) {
	first := series[0]
	for _, g := range groupByMemory(series, m.Memory) {
		err := m.runFork(ctx, fork, g.all(first))
		if err != nil || !first.isRunning() {
			discardFork(series, fork)
			return false, err
		}
		g.scaleToAnchors(first, fork)
	}
	return true, nil
}

// anchor returns the series with which s must take turns, in a fork with the given first baseline.
func (s *Series) anchor(first *Series) *Series {
	if s.IsBaseline() {
		return first
	}
	return s.baseline
}

// groupByMemory splits the series into groups whose workers need at most limit bytes together.
// A group has at least one series that is no baseline, however much that needs.
func groupByMemory(series []*Series, limit int64) []*group {
	first := series[0]
	var groups []*group
	for _, family := range lists.GroupBy(series, func(s *Series) *Series { return s.baseline }) {
		baseline := family[0].baseline
		// The baseline joins a group together with the first that is compared with it.
		joining := []*Series{baseline}
		for _, s := range family {
			if s != baseline {
				groups = join(groups, append(joining, s), first, limit)
				joining = nil
			}
		}
		if joining != nil {
			groups = join(groups, joining, first, limit)
		}
	}
	return groups
}

// join adds some series to the last group if they fit, and otherwise to a new one.
func join(groups []*group, joining []*Series, first *Series, limit int64) []*group {
	if len(groups) == 0 || groups[len(groups)-1].memoryWith(joining, first) > limit {
		groups = append(groups, &group{repeats: map[*Series]*Series{}})
	}
	g := groups[len(groups)-1]
	g.memory = g.memoryWith(joining, first)
	if anchor := g.missingAnchor(joining, first); anchor != nil {
		g.repeats[anchor] = anchor.repeat()
	}
	g.members = append(g.members, joining...)
	return groups
}

// missingAnchor returns the anchor that the group would have to repeat for some series, or nil.
// All but the first of them are anchored to the first.
func (g *group) missingAnchor(joining []*Series, first *Series) *Series {
	anchor := joining[0].anchor(first)
	if anchor == joining[0] || slices.Contains(g.members, anchor) || g.repeats[anchor] != nil {
		return nil
	}
	return anchor
}

// memoryWith returns what the group would need with some more series.
func (g *group) memoryWith(joining []*Series, first *Series) int64 {
	memory := g.memory
	if anchor := g.missingAnchor(joining, first); anchor != nil {
		memory += anchor.plan.memory
	}
	for _, s := range joining {
		memory += s.plan.memory
	}
	return memory
}

// all returns the members that still run, and the repeats that they need.
func (g *group) all(first *Series) []*Series {
	all := lists.Filter(g.members, (*Series).isRunning)
	for _, s := range slices.Clone(all) {
		repeat := g.repeats[s.anchor(first)]
		if repeat != nil && !slices.Contains(all, repeat) {
			all = append(all, repeat)
		}
	}
	return all
}

// scaleToAnchors corrects the members' times in a fork for how the machine's speed has changed since their anchors were timed.
func (g *group) scaleToAnchors(first *Series, fork int) {
	factors := map[*Series]float64{first: 1}
	for anchor, repeat := range g.repeats {
		if anchor.isRunning() && len(repeat.forks) > 0 {
			factors[anchor] = anchor.forks[fork].ns / repeat.forks[0].ns
		}
	}
	// A baseline comes before those that are compared with it.
	for _, s := range lists.Filter(g.members, (*Series).isRunning) {
		factors[s] = factors[s.anchor(first)]
		s.forks[fork].ns *= factors[s]
	}
}

// repeat returns a temporary series that times the baseline s again, in a later group.
// It has no histogram, so its latencies are not measured.
func (s *Series) repeat() *Series {
	return &Series{ID: s.ID, Op: s.Op, Condition: s.Condition, baseline: s, layouts: s.layouts, plan: s.plan, fresh: s.fresh}
}

// discardFork removes the times of a fork that only some groups have finished. Times are paired by their index.
func discardFork(series []*Series, fork int) {
	for _, s := range series {
		s.forks = s.forks[:min(len(s.forks), fork)]
	}
}
