package decide

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A library is a candidate's id with its true time for one call.
type library struct {
	id string
	ns float64
}

// measured returns a result with noisy timings of the libraries, all identical on the samples.
func measured(baseline string, libraries ...library) (*result.Result, *result.Workload) {
	random := rand.New(rand.NewPCG(1, 2))
	w := result.Workload{Baseline: candidate.Parse(baseline), Ops: []result.Op{wire.Decode}}
	for _, l := range libraries {
		timing := result.Timing{Candidate: candidate.Parse(l.id), Op: wire.Decode, Condition: result.DefaultCondition()}
		for range 8 {
			timing.Forks = append(timing.Forks, l.ns*(1+0.05*random.NormFloat64()))
		}
		w.Timings = append(w.Timings, timing)
		w.Checks = append(w.Checks, result.NewCheck(timing.Candidate, result.Typed, w.Ops, result.Identical))
	}
	r := &result.Result{Workloads: []result.Workload{w}}
	return r, &r.Workloads[0]
}

func addFinding(w *result.Workload, id string, source result.Source, kind result.Kind) {
	w.Check(candidate.Parse(id)).Add(result.Finding{Source: source, Op: wire.Decode, Kind: kind})
}

func wantChoice(t *testing.T, got *result.Recommendation, want string) {
	t.Helper()
	if got == nil || got.Candidate.String() != want {
		t.Errorf("got %+v, want %s", got, want)
	}
}

func TestOnlyAMatchingGoLibraryForJSONIsRecommended(t *testing.T) {
	r, w := measured("std", library{"std", 9000}, library{"a", 3000}, library{"b", 3000},
		library{"wrong", 10}, library{"cpp", 10}, library{"cbor", 3000})
	r.Candidates = []result.Candidate{{ID: candidate.Parse("cpp"), Compiler: "g++"}}
	w.Check(candidate.Parse("cbor")).Class = result.Binary
	addFinding(w, "wrong", result.FromSample, result.Value)
	Rank(r, w)

	best := candidate.Strings(append(w.Recommendation.TiedWith, w.Recommendation.Candidate))
	slices.Sort(best)
	if !slices.Equal(best, []string{"a", "b"}) {
		t.Errorf("got %+v, want a and b, tied", w.Recommendation)
	}
	if tied := w.Timing(candidate.Parse("a"), wire.Decode).TiedWith; !slices.Equal(candidate.Strings(tied), []string{"b"}) {
		t.Errorf("a is tied with %v, want only b of its own class", tied)
	}
}

func TestASevereHazardBringsASecondChoice(t *testing.T) {
	r, w := measured("std", library{"std", 9000}, library{"rash", 1000}, library{"strict", 3000})
	addFinding(w, "rash", result.FromProbe, result.Value)
	addFinding(w, "strict", result.FromProbe, result.Rejects)
	Rank(r, w)
	wantChoice(t, w.Recommendation, "rash")
	wantChoice(t, w.Recommendation.Cautious, "strict")
}

func TestATieIsNoReasonToSwitch(t *testing.T) {
	r, w := measured("std", library{"std", 9000}, library{"slightly-faster", 8800})
	Rank(r, w)
	wantChoice(t, w.Recommendation, "std")
}

func TestFastestIdenticalObeysTies(t *testing.T) {
	for ns, want := range map[float64]string{8800: "std", 4000: "same-bytes"} {
		r, w := measured("std", library{"std", 9000}, library{"same-bytes", ns}, library{"other-bytes", 1000})
		addFinding(w, "other-bytes", result.FromSample, result.Bytes)
		wantChoice(t, FastestIdentical(r, w), want)
	}
}

func TestTheBaselineIsTheOneThatTheWorkloadNames(t *testing.T) {
	r, w := measured("goccy", library{"std", 9000}, library{"sonic", 2950}, library{"goccy", 3000})
	Rank(r, w)
	wantChoice(t, w.Recommendation, "goccy")
	if w.Recommendation.Speedup.Value != 1 {
		t.Errorf("the baseline has the speed-up %v", w.Recommendation.Speedup)
	}
}

func TestNothingIsRecommendedIfNothingWasCompared(t *testing.T) {
	r, w := measured("std", library{"std", 9000})
	w.Checks = append(w.Checks, result.NewCheck(candidate.Parse("absent"), result.Typed, w.Ops, result.Unavailable))
	Rank(r, w)
	if w.Recommendation != nil {
		t.Errorf("got %+v", w.Recommendation)
	}
}

// With more candidates, a tie takes a larger difference to break. The tables rank C++ too, and the recommendation does not.
func TestTheRecommendationKeepsEveryTieOfTheTables(t *testing.T) {
	ties := 0
	for ns := 3000.0; ns < 3600; ns += 10 {
		r, w := measured("std", library{"std", 9000}, library{"a", 3000}, library{"b", ns},
			library{"cpp1", 3000}, library{"cpp2", 3000}, library{"cpp3", 3000})
		for _, id := range []string{"cpp1", "cpp2", "cpp3"} {
			r.Candidates = append(r.Candidates, result.Candidate{ID: candidate.Parse(id), Compiler: "g++"})
		}
		Rank(r, w)
		if slices.Contains(w.Timing(candidate.Parse("a"), wire.Decode).TiedWith, candidate.Parse("b")) {
			ties++
			if len(w.Recommendation.TiedWith) != 1 {
				t.Errorf("at %v ns, a and b are tied in the table, but the recommendation is %+v", ns, w.Recommendation)
			}
		}
	}
	if ties == 0 {
		t.Error("no tie was tried")
	}
}

func TestACandidateThatLeftEarlyIsComparedOnTheForksThatItShared(t *testing.T) {
	r, w := measured("std", library{"std", 9000}, library{"fast", 3000}, library{"left", 4000})
	// The machine became ten times as slow after it had left.
	for i := range w.Timings {
		forks := w.Timings[i].Forks
		forks[6] *= 10
		forks[7] *= 10
	}
	w.Timings[2].Forks = w.Timings[2].Forks[:6]
	Rank(r, w)
	wantChoice(t, w.Recommendation, "fast")
}

func TestEveryRecommendationHasItsContest(t *testing.T) {
	_, w := measured("std", library{"std", 1}, library{"rash", 1}, library{"other-bytes", 1}, library{"wrong", 1}, library{"cpp", 1})
	addFinding(w, "rash", result.FromProbe, result.Value)
	addFinding(w, "other-bytes", result.FromSample, result.Bytes)
	addFinding(w, "wrong", result.FromSample, result.Value)
	got := fmt.Sprint(Contests(w, func(id candidate.ID) bool { return id.String() == "cpp" }))
	if want := "[[std rash other-bytes] [std other-bytes] [std rash]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
