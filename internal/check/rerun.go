package check

import (
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A baselineRerun finds out whether the baseline disagrees with itself on one input.
// It is the only place that excuses a mismatch with the baseline: for samples, for probes and for gate.
type baselineRerun struct {
	op result.Op
	// run runs the baseline on the input a number of times, and returns how those
	// runs differ from its first.
	run func(times int) ([]mismatch, error)
	// limit bounds the number of runs.
	limit trialLimit

	// here has the variations on this input, and anywhere those on any input so far.
	here, anywhere *variations
	// flaky is set if the baseline fails on the input only now and then.
	flaky  bool
	trials int
}

// newBaselineRerun takes the mismatches of the baseline's first observation with
// itself, since that observation already holds several calls.
func newBaselineRerun(
	op result.Op, anywhere *variations, first []mismatch, limit trialLimit, run func(times int) ([]mismatch, error),
) *baselineRerun {
	r := &baselineRerun{op: op, run: run, limit: limit, here: newVariations(anywhere.rule), anywhere: anywhere}
	r.learn(first)
	return r
}

// excuse splits a candidate's mismatches into those that stand, and those that the
// baseline has against itself too.
//
// Reruns take many calls. So a mismatch that is already known gets them only if
// the baseline has varied in that way on some other input. recurs reports whether the
// candidate has a mismatch in each of a few more calls.
func (r *baselineRerun) excuse(
	found []mismatch, known, recurs func(mismatch) bool,
) (standing, excused []mismatch, err error) {
	var suspects []mismatch
	for _, m := range found {
		if !known(m) || r.anywhere.cover(r.op, m) {
			suspects = append(suspects, m)
		}
	}
	if err := r.investigate(slices.Clone(suspects)); err != nil {
		return nil, nil, err
	}
	rare := slices.DeleteFunc(suspects, func(m mismatch) bool {
		return m.kind != result.Value && m.kind != result.Rejects || r.isExcused(m) || recurs(m)
	})
	if err := r.investigateRare(slices.Clone(rare)); err != nil {
		return nil, nil, err
	}
	isRare := map[mismatch]bool{}
	for _, m := range rare {
		isRare[m] = true
	}
	for _, m := range found {
		if r.isExcused(m) || isRare[m] && r.explainsRare(m) {
			excused = append(excused, m)
		} else {
			standing = append(standing, m)
		}
	}
	return standing, excused, nil
}

// isExcused goes by this input alone. What the baseline does on another excuses only a mismatch that does not recur.
func (r *baselineRerun) isExcused(m mismatch) bool {
	if r.anywhere.isKeyOrderOfRevision(m) {
		return r.anywhere.cover(r.op, m)
	}
	return r.here.cover(r.op, m)
}

// investigate reruns the baseline in growing batches, until it has explained all
// suspects or reached its limit. There is always at least one rerun for a suspect,
// since a clock may have ticked after the last.
func (r *baselineRerun) investigate(suspects []mismatch) error {
	for times := 1; times > 0; times = min(4*times, r.trialLimit(suspects)-r.trials) {
		suspects = slices.DeleteFunc(suspects, r.isExcused)
		if len(suspects) == 0 {
			break
		}
		if err := r.rerun(times); err != nil {
			return err
		}
	}
	return nil
}

// investigateRare goes on for mismatches that the candidate has only now and then. A marshaler
// that varies that seldom needs far more reruns to show it than the calls that the candidate made.
func (r *baselineRerun) investigateRare(suspects []mismatch) error {
	deadline := time.Now().Add(rareTrialTime)
	for r.trials < rareTrials && time.Now().Before(deadline) {
		suspects = slices.DeleteFunc(suspects, r.explainsRare)
		if len(suspects) == 0 {
			break
		}
		if err := r.rerun(max(r.limit(false, false), leastTrials)); err != nil {
			return err
		}
	}
	return nil
}

// explainsRare reports whether the baseline too has shown now and then what a mismatch shows.
func (r *baselineRerun) explainsRare(m mismatch) bool {
	return m.kind == result.Rejects && r.flaky || r.anywhere.cover(r.op, m)
}

// recursIn returns a function for [baselineRerun.excuse]. run makes one more call of the
// candidate and returns its mismatches. It is called only if there is a need.
func recursIn(run func() []mismatch) func(mismatch) bool {
	const calls = 4
	var found []map[kindAt]bool
	return func(m mismatch) bool {
		for i := range calls {
			if i == len(found) {
				found = append(found, kindsAtOf(run()))
			}
			if !found[i][m.kindAt()] {
				return false
			}
		}
		return true
	}
}

func (r *baselineRerun) rerun(times int) error {
	found, err := r.run(times)
	if process.AsFault(err) != nil {
		r.flaky = true
	}
	r.learn(found)
	r.trials += times
	return err
}

func (r *baselineRerun) learn(found []mismatch) {
	for _, m := range found {
		if m.isAboutAcceptance() {
			r.flaky = true
		}
		r.here.add(r.op, m)
		r.anywhere.add(r.op, m)
	}
}

// trialLimit returns how often to rerun the baseline in all.
func (r *baselineRerun) trialLimit(suspects []mismatch) int {
	onlyAcceptance := !slices.ContainsFunc(suspects, func(m mismatch) bool { return !m.isAboutAcceptance() && m.kind != result.Error })
	hasVaried := len(r.here.patterns(result.Value, result.Bytes)) > 0
	return r.limit(onlyAcceptance, hasVaried)
}

// A trialLimit returns how often to rerun the baseline on one input. It is told
// whether all that is in doubt is who accepts the input, and whether the baseline's
// result on it has varied yet.
type trialLimit func(onlyAcceptance, hasVaried bool) int

const (
	// mostTrials is enough to see the order of a map vary. Go walks a map of two
	// entries in the same order 7 times in 8, and (7/8)^128 is next to nothing.
	mostTrials  = 128
	leastTrials = 2
	// rareTrials and rareTrialTime bound the trials for a mismatch that does not recur.
	rareTrials    = 40_000
	rareTrialTime = 3 * time.Second
	// trialBytes is how much input all the trials on one document may take together.
	trialBytes = 1 << 20
)

// trialsFor returns how often to repeat a call on so many bytes, to see whether its result varies.
func trialsFor(bytes int) int { return min(max(trialBytes/bytes, leastTrials), mostTrials) }

// trialsAfterVariation is like [trialsFor], for an input whose result has varied once.
// It gets more trials, because other parts of it probably vary too.
func trialsAfterVariation(bytes int) int { return trialsFor(bytes/32 + 1) }

// limitBySize gives a large input fewer trials.
func limitBySize(bytes int) trialLimit {
	return func(onlyAcceptance, hasVaried bool) int {
		switch {
		case onlyAcceptance:
			return leastTrials
		case hasVaried:
			return trialsAfterVariation(bytes)
		}
		return min(trialBytes/bytes, mostTrials)
	}
}

// limitByTime gives any input all trials, until the deadline.
func limitByTime(deadline time.Time) trialLimit {
	return func(_, _ bool) int {
		if time.Now().After(deadline) {
			return 0
		}
		return mostTrials
	}
}
