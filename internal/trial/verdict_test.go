package trial

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

// A simulatedTest is a package with one test, which fails with a fixed chance on each side.
type simulatedTest struct {
	random        *rand.Rand
	before, after float64
	// message, if set, returns what a failing run prints.
	message func(swapped bool) string
	// duration is how long a run takes.
	duration time.Duration
	runs     int
}

func (s *simulatedTest) goTest(_ context.Context, swapped bool, out io.Writer, _ ...string) error {
	s.runs++
	time.Sleep(s.duration)
	chance := s.before
	if swapped {
		chance = s.after
	}
	action, summary, message := "pass", "PASS\n", ""
	if s.random.Float64() < chance {
		action, summary, message = "fail", "FAIL\n", "wrong"
		if s.message != nil {
			message = s.message(swapped)
		}
	}
	events := []event{{Action: "run", Test: "TestA"}}
	if message != "" {
		events = append(events, event{Action: "output", Test: "TestA", Output: "    a_test.go:1: " + message + "\n"})
	}
	events = append(events, event{Action: action, Test: "TestA"}, event{Action: "output", Output: summary}, event{Action: action})
	for _, e := range events {
		e.Package = "p"
		if err := json.NewEncoder(out).Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func (s *simulatedTest) trial(t *testing.T) Report {
	t.Helper()
	if s.random == nil {
		s.random = rand.New(rand.NewPCG(1, 2))
	}
	report, err := Run(t.Context(), newJob(s.goTest, "p"))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// TestErrorRates measures the rates that docs/try.md gives. Run it with -v to see them.
func TestErrorRates(t *testing.T) {
	const trials = 2000
	for _, test := range []struct {
		before, after float64
		// The least and the most share of the trials that say broken, and the most that end with exit status 0.
		leastBroken, mostBroken, mostPassed float64
	}{
		// The swap does nothing.
		{before: 0.05, after: 0.05, mostBroken: 0.005, mostPassed: 1},
		{before: 0.2, after: 0.2, mostBroken: 0.01, mostPassed: 1},
		{before: 0.5, after: 0.5, mostBroken: 0.015, mostPassed: 1},
		{before: 0.8, after: 0.8, mostBroken: 0.01, mostPassed: 1},
		// The test always fails under the swap.
		{before: 0, after: 1, leastBroken: 1, mostBroken: 1},
		{before: 0.1, after: 1, leastBroken: 1, mostBroken: 1},
		{before: 0.3, after: 1, leastBroken: 1, mostBroken: 1},
		{before: 0.5, after: 1, leastBroken: 0.99, mostBroken: 1, mostPassed: 0.01},
		// It fails only under the swap, and is seen only if it does so in the first run.
		{before: 0, after: 0.5, leastBroken: 0.46, mostBroken: 0.54, mostPassed: 0.54},
	} {
		simulated := simulatedTest{before: test.before, after: test.after}
		var broken, incomplete float64
		for range trials {
			report := simulated.trial(t)
			broken += float64(len(report.Broken))
			incomplete += float64(len(report.Incomplete))
		}
		passed := (trials - broken - incomplete) / trials
		broken /= trials
		incomplete /= trials
		rates := fmt.Sprintf("fails %.0f%% before and %.0f%% after: %.2f%% broken, %.2f%% incomplete, %.1f runs",
			100*test.before, 100*test.after, 100*broken, 100*incomplete, float64(simulated.runs)/trials)
		t.Log(rates)
		if broken < test.leastBroken || broken > test.mostBroken || passed > test.mostPassed || incomplete > 0.02 {
			t.Error("out of bounds:", rates)
		}
	}
}

func TestRerunsAreBounded(t *testing.T) {
	for name, test := range map[string]struct {
		simulated simulatedTest
		wantRuns  int
		want      string
	}{
		"passes":                      {simulatedTest{}, 2, "1 passed"},
		"broken":                      {simulatedTest{after: 1}, 8, "failure 'wrong': TestA; 0 passed"},
		"broken, and slow":            {simulatedTest{after: 1, duration: time.Hour}, 8, "failure 'wrong': TestA; 0 passed"},
		"fails on both sides":         {simulatedTest{before: 1, after: 1}, 11, "already TestA; 0 passed"},
		"fails on both sides, slowly": {simulatedTest{before: 1, after: 1, duration: time.Minute}, 3, "already TestA; 0 passed"},
	} {
		synctest.Test(t, func(t *testing.T) {
			got := summary(test.simulated.trial(t).Tests)
			if got != test.want || test.simulated.runs != test.wantRuns {
				t.Errorf("%s: got %q after %d runs, want %q after %d", name, got, test.simulated.runs, test.want, test.wantRuns)
			}
		})
	}
}

func TestASlowFlakyTestThatWasSeenToPassIsNeverSetApartIfTheSwapBreaksIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		simulated := simulatedTest{before: 0.3, after: 1, duration: time.Minute}
		incomplete := 0
		for range 200 {
			report := simulated.trial(t)
			incomplete += len(report.Incomplete)
			if len(report.Flaky) > 0 {
				t.Fatalf("it is set apart: %s", report.Flaky[0].Note)
			}
		}
		if incomplete == 0 {
			t.Error("the time never ran out")
		}
	})
}

func TestASlowTestThatFailsTwiceOnlyUnderTheSwapIsNeverSetApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for seed := range uint64(200) {
			failures := 0
			simulated := simulatedTest{after: 0.5, duration: time.Minute, random: rand.New(rand.NewPCG(seed, 0))}
			simulated.message = func(bool) string {
				failures++
				return "wrong"
			}
			if flaky := simulated.trial(t).Flaky; len(flaky) > 0 && failures > 1 {
				t.Fatalf("it failed %d times, and is set apart: %s", failures, flaky[0].Note)
			}
		}
	})
}

func TestFailingDifferentlyIgnoresWhatChangesInEveryRun(t *testing.T) {
	port := 0
	for want, message := range map[string]func(swapped bool) string{
		"": func(bool) string {
			port++
			return fmt.Sprintf("dial 127.0.0.1:%d: refused", port)
		},
		"got 2": func(swapped bool) string { return map[bool]string{false: "got 1", true: "got 2"}[swapped] },
		"bad JSON": func(swapped bool) string {
			port++
			return map[bool]string{false: fmt.Sprint("no server at ", port), true: "bad JSON"}[swapped]
		},
	} {
		simulated := simulatedTest{before: 1, after: 1, message: message}
		if got := simulated.trial(t).AlreadyFailed[0].MessageUnderSwap; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
