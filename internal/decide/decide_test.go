package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestCheckFailsOnWhatBreaks(t *testing.T) {
	for name, test := range map[string]struct {
		finding              result.Finding
		passes, passesStrict bool
	}{
		"another value": {result.Finding{Kind: result.Value}, false, false},
		"a refusal":     {result.Finding{Kind: result.Rejects}, false, false},
		"other bytes":   {result.Finding{Kind: result.Bytes}, true, false},
		"accepted":      {result.Finding{Kind: result.Crash, Accepted: true}, true, true},
	} {
		r := withFinding(test.finding)
		if Check(r, false) != test.passes || Check(r, true) != test.passesStrict {
			t.Errorf("%s: passes is %t, and with strict %t", name, Check(r, false), Check(r, true))
		}
	}
}

func TestAStrictCheckNeedsAVerdictOnAllThatRan(t *testing.T) {
	for name, test := range map[string]struct {
		samples, probes result.Verdict
		probed, decided bool
	}{
		"both compared":         {result.Identical, result.Differs, true, true},
		"probes turned off":     {result.Identical, result.Skipped, false, true},
		"no verdict on probes":  {result.Identical, result.Skipped, true, false},
		"failed on the samples": {result.Failed, result.Skipped, true, false},
		"no verdict on samples": {result.Skipped, result.Identical, true, false},
		"unavailable":           {result.Unavailable, result.Unavailable, true, false},
		"nothing offered":       {result.NotOffered, result.NotOffered, true, false},
	} {
		r, w := measured("std", library{"std", 1}, library{"other", 1})
		w.Documents = 1
		w.Checks[1].SetSampleVerdict(wire.Decode, test.samples)
		w.Checks[1].SetProbeVerdict(wire.Decode, test.probes)
		if test.probed {
			w.Probing = &result.Probing{}
		}
		if got := Undecided(r, true); (got == nil) != test.decided {
			t.Errorf("%s: undecided is %+v", name, got)
		}
		if got := Undecided(r, false); got != nil {
			t.Errorf("%s: without strict, undecided is %+v", name, got)
		}
	}
}
