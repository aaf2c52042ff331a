package decide

import (
	"math"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
)

// An auditedModule builds the result of an audit of the candidates fast and slow.
type auditedModule struct{ *result.Result }

func newAuditedModule() auditedModule {
	return auditedModule{&result.Result{Audit: &result.Audit{
		Baseline:   candidate.Std(),
		Ops:        []result.Op{wire.Decode, wire.Encode},
		Candidates: []result.AuditCandidate{{ID: candidate.Parse("fast")}, {ID: candidate.Parse("slow")}},
	}}}
}

// addType adds a type on which all candidates are identical. The tests handled so many bytes of it,
// and the libraries were timed on a document of 100 bytes.
func (m auditedModule) addType(name string, op result.Op, bytes int64, timed ...library) {
	w := result.Workload{Target: name, Baseline: candidate.Std(), Ops: []result.Op{op}}
	for _, id := range []string{"std", "fast", "slow"} {
		w.Checks = append(w.Checks, result.NewCheck(candidate.Parse(id), result.Typed, w.Ops, result.Identical))
	}
	for i, l := range timed {
		timing := result.Timing{Candidate: candidate.Parse(l.id), Op: op, Condition: result.DefaultCondition(), EncodedBytes: 100}
		// Each library has the same noise in another order, so that the true ratios come out.
		for fork := range measure.Forks {
			noise := []float64{0.98, 1, 1.02, 1}[(fork+i)%4]
			timing.Forks = append(timing.Forks, l.ns*noise)
		}
		w.Timings = append(w.Timings, timing)
	}
	m.Workloads = append(m.Workloads, w)
	work := map[result.Op]result.Work{op: {Bytes: bytes, TimedBytes: bytes}}
	m.Audit.Types = append(m.Audit.Types, result.AuditType{Name: name, Checked: true, Work: work})
}

// times returns the time for one call of the baseline and each candidate.
func times(std, fast, slow float64) []library {
	return []library{{"std", std}, {"fast", fast}, {"slow", slow}}
}

// checkOfFast returns the check of the candidate "fast", for the type that was added last.
func (m auditedModule) checkOfFast() *result.Check {
	return m.Workloads[len(m.Workloads)-1].Check(candidate.Parse("fast"))
}

func (m auditedModule) addCause(id string, c result.AuditCause) {
	c.Candidate = candidate.Parse(id)
	m.Audit.Causes = append(m.Audit.Causes, c)
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.01*math.Abs(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWhatKeepsTheFastestFromBeingRecommendedForAModule(t *testing.T) {
	find := func(source result.Source, kind result.Kind) func(auditedModule) {
		return func(m auditedModule) {
			m.checkOfFast().Add(result.Finding{Source: source, Op: wire.Decode, Kind: kind})
		}
	}
	verdict := func(v result.Verdict) func(auditedModule) {
		return func(m auditedModule) { m.checkOfFast().SetSampleVerdict(wire.Decode, v) }
	}
	tests := []struct {
		name   string
		change func(auditedModule)
		want   string
	}{
		{"nothing", func(auditedModule) {}, "fast"},
		{"a hazard", find(result.FromProbe, result.Crash), "fast"},
		{"a type without documents, on which no probe runs", func(m auditedModule) {
			m.Workloads[1].Unsampled = m.Workloads[1].Ops
			verdict(result.Skipped)(m)
		}, "fast"},
		{"it was not compared there", verdict(result.Skipped), "slow"},
		{"its deep form stands in", func(m auditedModule) { m.checkOfFast().Candidate.Deep = true }, "fast"},
		{"another value on a type that is not timed", find(result.FromSample, result.Value), "slow"},
		{"only other bytes there", find(result.FromSample, result.Bytes), "slow"},
		{"it is unavailable there", verdict(result.Unavailable), "slow"},
		{"it does not offer the operation", verdict(result.NotOffered), "slow"},
		{"it is not JSON", func(m auditedModule) { m.checkOfFast().Class = result.Binary }, "slow"},
		{"it has fewer forks on one type", func(m auditedModule) {
			timing := m.Workloads[0].Timing(candidate.Parse("fast"), wire.Decode)
			timing.Forks = timing.Forks[:6]
		}, "fast"},
		{"it was not timed on a busy type", func(m auditedModule) {
			m.addType("Other", wire.Decode, 1000, library{"std", 9000}, library{"slow", 3000})
		}, "slow"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newAuditedModule()
			m.addType("Busy", wire.Decode, 1000, times(9000, 1000, 3000)...)
			m.addType("Rare", wire.Decode, 10)
			test.change(m)
			Audit(m.Result)
			wantChoice(t, m.Audit.Recommendation, test.want)
		})
	}
}

func TestAModuleStaysOnTheBaselineUnlessAnotherIsClearlyFaster(t *testing.T) {
	m := newAuditedModule()
	m.addType("Busy", wire.Decode, 1000, times(9000, 8950, 20000)...)
	Audit(m.Result)
	wantChoice(t, m.Audit.Recommendation, "std")
}

func TestAnAuditWithoutTimingsRecommendsNothing(t *testing.T) {
	m := newAuditedModule()
	m.addType("Busy", wire.Decode, 1000)
	Audit(m.Result)
	if m.Audit.Recommendation != nil || m.Audit.Candidates[0].Speedup != nil {
		t.Errorf("got %+v and the speed-up %v", m.Audit.Recommendation, m.Audit.Candidates[0].Speedup)
	}
}

func TestWhichCausesBringACautiousChoice(t *testing.T) {
	tests := []struct {
		name  string
		cause result.AuditCause
		want  bool
	}{
		{"a crash", result.AuditCause{Kind: result.Crash}, true},
		{"a silent change", result.AuditCause{Kind: result.Value}, true},
		{"a refused declaration", result.AuditCause{Kind: result.Rejects, Declaration: cause.EmbeddedMap}, true},
		{"a refused value", result.AuditCause{Kind: result.Rejects}, false},
		{"other bytes", result.AuditCause{Kind: result.Bytes}, false},
		{"a crash on exotic input", result.AuditCause{Kind: result.Crash, Exotic: true}, false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newAuditedModule()
			m.addType("Busy", wire.Decode, 1000, times(9000, 1000, 3000)...)
			m.addCause("fast", test.cause)
			Audit(m.Result)
			wantChoice(t, m.Audit.Recommendation, "fast")
			cautious := m.Audit.Recommendation.Cautious
			if test.want {
				wantChoice(t, cautious, "slow")
			} else if cautious != nil {
				t.Errorf("got the cautious choice %s, want none", cautious.Candidate)
			}
		})
	}
}

func TestTheCautiousChoiceCanBeTheBaseline(t *testing.T) {
	m := newAuditedModule()
	m.addType("Busy", wire.Decode, 1000, times(9000, 1000, 3000)...)
	m.addCause("fast", result.AuditCause{Kind: result.Value})
	m.addCause("slow", result.AuditCause{Kind: result.Value})
	Audit(m.Result)
	wantChoice(t, m.Audit.Recommendation.Cautious, "std")
}

func TestSpeedupsWeighEachTypeByItsRecordedWork(t *testing.T) {
	m := newAuditedModule()
	m.addType("Order", wire.Decode, 600, times(1000, 250, 1000)...)
	m.addType("User", wire.Decode, 200, times(1000, 1250, 100)...)
	m.addType("Reply", wire.Encode, 100, library{"std", 4000}, library{"fast", 1000})
	m.addType("Rare", wire.Encode, 100)
	Audit(m.Result)

	fast, slow := m.Audit.Candidates[0], m.Audit.Candidates[1]
	wantNear(t, "decode", fast.Speedups[wire.Decode].Value, (6*1000+2*1000)/(6*250+2*1250.0))
	wantNear(t, "encode", fast.Speedups[wire.Encode].Value, 4)
	wantNear(t, "both", fast.Speedup.Value, (8000+4000)/(4000+1000.0))
	wantNear(t, "the timed share", fast.TimedShare, 0.9)

	// A candidate is compared with the baseline only where both were timed.
	wantNear(t, "the slow one's speed-up", slow.Speedup.Value, 8000/(6*1000+2*100.0))
	wantNear(t, "the slow one's timed share", slow.TimedShare, 0.8)
	if speedup, ok := slow.Speedups[wire.Encode]; ok {
		t.Errorf("an operation that was not timed has the speed-up %v", speedup)
	}
	if fast.ProgramSaving != nil {
		t.Errorf("without a profile the saving is %v", fast.ProgramSaving)
	}
}

func TestTheProgramSavesOnlyOnItsShareOfJSON(t *testing.T) {
	m := newAuditedModule()
	m.Audit.Profile = &result.ProgramProfile{Shares: map[result.Op]float64{wire.Decode: 0.2, wire.Encode: 0.1}}
	m.addType("Order", wire.Decode, 100, times(1000, 250, 2000)...)
	m.addType("Reply", wire.Encode, 100, library{"std", 1000}, library{"fast", 500})
	Audit(m.Result)

	for i, want := range []float64{0.2*3/4 + 0.1/2, -0.2} {
		c := m.Audit.Candidates[i]
		saving := *c.ProgramSaving
		wantNear(t, c.ID.String()+"'s saving", saving.Value, want)
		if saving.Low >= saving.Value || saving.High <= saving.Value {
			t.Errorf("%s's saving %+v is not within its interval", c.ID, saving)
		}
		if WorthASwitch(saving) != (want > 0) {
			t.Errorf("%s is worth a switch: %t", c.ID, WorthASwitch(saving))
		}
	}
}
