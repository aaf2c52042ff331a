package measure

import (
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

const (
	// Forks is the number of forks in a run of a fixed time, unless layouts or parts need more.
	Forks = 8

	// leastAdaptiveForks is the fewest forks of any series in an adaptive run, and leastCloseForks
	// that of a close call, if its time allows. Fewer would tell too little about the noise.
	leastAdaptiveForks = 6
	leastCloseForks    = 10
	// shortFork is how long a series is timed in each fork of an adaptive run. Much of the
	// noise is between processes, so many short forks tell more than a few long ones.
	shortFork = 12 * time.Millisecond
	// longFork takes its place with long passes, and with several cores or goroutines, whose slices are longer.
	longFork = 3 * parallelSliceTime

	// DefaultPrecision is the [Budget.Precision] that suits a choice among libraries.
	DefaultPrecision = 0.015
	// SuitePrecision is for a run of several built-in workloads, in which no single figure decides.
	SuitePrecision = 0.025
	// A run is very noisy while the control's interval is more than noisySlack times the precision.
	noisySlack = 2
	// clearLoserSlack is how many times as wide as a close call's a clear loser's interval may be.
	clearLoserSlack = 3
	// clearLoss is how many times as long as the fastest a candidate must take in the pilot to be
	// a clear loser. It is large, since pilots do not take turns.
	clearLoss = 1.3
)

// A Budget says how long each series is measured.
type Budget struct {
	// Time is how long each series is timed. In an adaptive run it is a bound instead: a series
	// gets no more than the fewest forks if that would take it past this time, starts included.
	Time time.Duration
	// NoisyTime takes the place of Time for the close calls while the run is very noisy, unless it is 0.
	NoisyTime time.Duration
	// Precision makes the run adaptive, unless it is 0. The close calls then get forks
	// until noise leaves their speed-ups uncertain by no more than this fraction.
	Precision float64
}

func (b Budget) isAdaptive() bool { return b.Precision > 0 }

// forkTimeFor returns how long a series is timed in each fork, if a pass takes the given time.
func (m *meter) forkTimeFor(c Condition, pass time.Duration) time.Duration {
	if !m.isAdaptive() {
		return m.Time / time.Duration(m.leastForks())
	}
	if c.isParallel() {
		return longFork
	}
	// Starting a worker takes several passes, so a fork that times fewer would be mostly waste.
	const passesPerFork = 8
	return min(max(passesPerFork*pass, shortFork), longFork)
}

// LeastTime returns how long a series is timed at least, on one core.
func (b Budget) LeastTime() time.Duration {
	if b.isAdaptive() {
		return leastAdaptiveForks * shortFork
	}
	return b.Time
}

// markCloseCalls marks the series that may be the fastest of one of the contests. The control is always among them.
func (m *meter) markCloseCalls(all []*Series) {
	for _, underCondition := range lists.GroupBy(all, func(s *Series) Condition { return s.Condition }) {
		totals := map[candidate.ID]pilotTotal{}
		for _, s := range underCondition {
			if s.isRunning() && slices.Contains(m.DecisiveOps, s.Op) {
				totals[s.ID] = pilotTotal{ops: totals[s.ID].ops + 1, ns: totals[s.ID].ns + s.plan.nsPerCall}
			}
		}
		closeCalls := []candidate.ID{candidate.Control()}
		for _, contest := range m.Contests {
			closeCalls = append(closeCalls, m.nearFastest(contest, totals)...)
		}
		for _, s := range underCondition {
			s.isCloseCall = slices.Contains(closeCalls, s.ID)
		}
	}
}

// A pilotTotal is the time of one call in each of the decisive operations that a candidate has.
type pilotTotal struct {
	ops int
	ns  float64
}

// nearFastest returns the candidates of a contest that are not clearly slower than one that could win it.
// One that lacks a decisive operation cannot win, so it makes no other a clear loser.
func (m *meter) nearFastest(contest []candidate.ID, totals map[candidate.ID]pilotTotal) []candidate.ID {
	return lists.Filter(contest, func(id candidate.ID) bool {
		beatsIt := func(other candidate.ID) bool {
			return totals[other].ops == len(m.DecisiveOps) && clearLoss*totals[other].ns < totals[id].ns
		}
		return !slices.ContainsFunc(contest, beatsIt)
	})
}

// seriesInFork returns those of an operation's series that take part in a fork, which is
// counted from 0. A series that has missed one gets no more, since times are paired by their index.
func (m *meter) seriesInFork(ofOp []*Series, fork int) []*Series {
	remaining := lists.Filter(ofOp, func(s *Series) bool { return s.isRunning() && len(s.forks) == fork })
	// Every part of a large workload is timed equally often.
	if fork < m.leastForks() || fork%len(m.parts) != 0 {
		return remaining
	}
	if !m.isAdaptive() {
		return nil
	}

	needed := map[*Series]bool{}
	for _, s := range remaining {
		if !s.IsBaseline() && m.getsFork(s, controlMargin(s, ofOp)) {
			needed[s] = true
			needed[s.baseline] = true
		}
	}
	return lists.Filter(remaining, func(s *Series) bool { return needed[s] })
}

// leastForks returns the number of forks that every series gets. It is a multiple of the number of parts.
func (m *meter) leastForks() int {
	forks := leastAdaptiveForks
	if !m.isAdaptive() {
		forks = Forks
		for _, c := range m.Candidates {
			forks = max(forks, len(c.Layouts))
		}
	}
	forksPerPart := (forks + len(m.parts) - 1) / len(m.parts)
	return forksPerPart * len(m.parts)
}

// expectedForks returns the number of forks that a series is likely to get.
func (m *meter) expectedForks(s *Series) int {
	if !m.isAdaptive() || !s.isCloseCall && !s.IsBaseline() {
		return m.leastForks()
	}
	affordable := int(m.Time / max(s.baseline.plan.timeFor(s.baseline.plan.callsPerFork()), 1))
	return max(min(s.forksAsCloseCall(), affordable), m.leastForks())
}

// forksAsCloseCall returns the fewest forks that the series gets as a close call, if its time allows.
func (s *Series) forksAsCloseCall() int { return max(leastCloseForks, len(s.layouts)) }

// getsFork reports whether a series needs another fork for the noise that the control has shown, and has the time.
//
// It never looks at a candidate's own interval. To stop when that excludes 1 would report differences
// that do not exist, and to stop when its forks happen to agree would make it too narrow. The
// control's does get a little too narrow in that way, which [leastCloseForks] keeps small.
func (m *meter) getsFork(s *Series, margin float64) bool {
	switch {
	case !s.isCloseCall:
		return margin > clearLoserSlack*m.Precision && m.hasTimeLeft(s, m.Time)
	case margin > noisySlack*m.Precision:
		return m.hasTimeLeft(s, max(m.Time, m.NoisyTime))
	}
	return (margin > m.Precision || len(s.forks) < s.forksAsCloseCall()) && m.hasTimeLeft(s, m.Time)
}

// hasTimeLeft reports whether one more fork for each part keeps a series and its baseline within a bound.
func (m *meter) hasTimeLeft(s *Series, bound time.Duration) bool {
	spentAfter := func(s *Series) time.Duration {
		perFork := s.spent / time.Duration(len(s.forks))
		return s.spent + perFork*time.Duration(len(m.parts))
	}
	return max(spentAfter(s), spentAfter(s.baseline)) <= bound
}

// controlMargin returns how uncertain the control would be with as many forks as a series has, or 0 if there is none.
func controlMargin(s *Series, ofOp []*Series) float64 {
	index := slices.IndexFunc(ofOp, func(other *Series) bool {
		return other.ID == candidate.Control() && other.Condition == s.Condition && other.isRunning()
	})
	if index < 0 {
		return 0
	}
	control := ofOp[index]
	return stats.MarginWith(len(s.forks), control.baseline.Forks(), control.Forks())
}
