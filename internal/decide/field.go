package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A field is the candidates that were timed on the same work. Whether two are tied depends on how
// many others there are. So it is decided once, and holds for every recommendation among some of them.
type field struct {
	ids     []candidate.ID
	samples []stats.Sample
	tied    map[pair]bool
}

type pair struct{ a, b candidate.ID }

// newField takes one sample for each candidate.
func newField(ids []candidate.ID, samples []stats.Sample) field {
	f := field{ids: ids, samples: samples, tied: map[pair]bool{}}
	for i, others := range stats.Ties(samples) {
		for _, j := range others {
			f.tied[pair{ids[i], ids[j]}] = true
		}
	}
	return f
}

// tiedWith returns the candidates that the run cannot tell from one.
func (f field) tiedWith(id candidate.ID) []candidate.ID {
	return lists.Filter(f.ids, func(other candidate.ID) bool { return f.tied[pair{id, other}] })
}

// recommend returns the fastest eligible candidate, or nil if the baseline is not among them. A switch is
// worth naming only if the gain is beyond doubt, so a candidate that is tied with the baseline loses to it.
func (f field) recommend(baseline candidate.ID, eligible func(candidate.ID) bool) *result.Recommendation {
	index := slices.Index(f.ids, baseline)
	if index < 0 || !eligible(baseline) {
		return nil
	}
	best := &result.Recommendation{Candidate: baseline, Speedup: speedupOf(f.samples[index], f.samples[index])}
	for i, id := range f.ids {
		speedup := speedupOf(f.samples[index], f.samples[i])
		if eligible(id) && speedup.Value > best.Speedup.Value && !f.tied[pair{baseline, id}] {
			best = &result.Recommendation{Candidate: id, Speedup: speedup}
		}
	}
	best.TiedWith = lists.Filter(f.tiedWith(best.Candidate), eligible)
	return best
}

// speedupOf compares a candidate's time in each fork with the baseline's.
func speedupOf(baseline, sample stats.Sample) result.Interval {
	ratio := stats.CompareSamples(baseline, sample)
	return result.Interval{Value: ratio.Value, Low: ratio.Low, High: ratio.High}
}
