package trial

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A suspect is a test that failed under the swap, with all that its runs have shown.
type suspect struct {
	pkg, name string
	// commonName is the test's name, or that of its closest parent that exists on both sides.
	commonName string
	runs       result.Runs
	// failuresBefore and failuresAfter are its failed runs on each side. The latter has at least one.
	failuresBefore, failuresAfter []failure
	// passing is a run in which it passed without the swap, or nil.
	passing *testResult
}

// count adds one run. A run in which the test did not end is not counted.
func (s *suspect) count(on side, pkg *packageResult) {
	counts, failures := &s.runs.Before, &s.failuresBefore
	if on == underSwap {
		counts, failures = &s.runs.After, &s.failuresAfter
	}
	switch pkg.statusOf(s.commonName) {
	case failed:
		counts.Failed++
		// A subtest's name may be different in each run.
		if pkg.statusOf(s.name) == failed {
			*failures = append(*failures, pkg.failure(s.pkg, s.name))
		}
	case passed, skipped:
		counts.Passed++
		if on == beforeSwap {
			s.passing = pkg.tests[s.commonName]
		}
	}
}

// withPassing returns failures of the suspect that know what it logs when it passes.
func (s *suspect) withPassing(failures []failure) []failure {
	return lists.Map(failures, func(f failure) failure {
		f.passing = s.passing
		return f
	})
}

// failuresByLocation groups the failures under the swap by the line that reported them.
func (s *suspect) failuresByLocation() [][]failure {
	return lists.GroupBy(s.withPassing(s.failuresAfter), failure.location)
}

// typicalFailure returns the run that best shows what the swap does. A flaky test may also
// fail for its own reasons, so it prefers a place at which the test does not fail without
// the swap, and then the most frequent.
func (s *suspect) typicalFailure() failure {
	oldPlaces := lists.Map(s.withPassing(s.failuresBefore), failure.location)
	places := s.failuresByLocation()
	newPlaces := lists.Filter(places, func(runs []failure) bool { return !slices.Contains(oldPlaces, runs[0].location()) })
	if len(newPlaces) > 0 {
		places = newPlaces
	}
	return slices.MaxFunc(places, func(a, b []failure) int { return cmp.Compare(len(a), len(b)) })[0]
}

// asOldFailure returns the failure of a test that has failed in every run, on both sides.
func (s *suspect) asOldFailure() failure {
	f, underSwap := s.failuresBefore[0], s.failuresAfter[0]
	if message := newMessage(s.failuresBefore, underSwap); message != "" {
		f.Test = withNote(f.Test, note{code: result.FailsDifferently})
		f.MessageUnderSwap = message
		f.OutputUnderSwap = underSwap.Output
	}
	return f
}

// newMessage returns a message of a failure that none of the earlier runs has, or "".
//
// Messages may hold what changes in every run, such as a port or a time. So they are
// compared in as much detail as the earlier runs have in common.
func newMessage(earlier []failure, f failure) string {
	for _, simplify := range []func(entry) string{
		func(e entry) string { return e.location + e.text },
		func(e entry) string { return e.location + withoutNumbers(e.text) },
		func(e entry) string { return e.location + pattern(e.text) },
		func(e entry) string { return e.location },
	} {
		known := lists.Map(earlier[0].reports(), simplify)
		varies := slices.ContainsFunc(earlier[1:], func(other failure) bool {
			return !slices.Equal(known, lists.Map(other.reports(), simplify))
		})
		if varies {
			continue
		}
		for _, e := range f.reports() {
			if !slices.Contains(known, simplify(e)) {
				return e.headline()
			}
		}
		break
	}
	return ""
}
