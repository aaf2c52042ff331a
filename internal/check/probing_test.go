package check

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

var both = []result.Op{wire.Decode, wire.Encode}

func checkOf(report Report, codec string) result.Check {
	return report.Outcomes[candidate.Parse(codec)].Check
}

func explanations(c result.Check) []string {
	var all []string
	for _, f := range c.Findings {
		all = append(all, wording.Explanation(f.FullCause(), candidate.Std()))
	}
	return all
}

func TestEncodingJSONHasNoFindingsForAnyType(t *testing.T) {
	seeds := 30
	if testing.Short() {
		seeds = 6
	}
	for seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			report := checked(t, strconv.Itoa(seed), "{}", wire.Ops(), "faithful")
			c := checkOf(report, "faithful")
			findings := slices.Concat(c.Findings, c.UnusedFindings)
			if len(findings) > 0 || c.Probes != result.Identical || c.ProbesRun < 100 {
				t.Errorf("%s\n%s after %d probes: %+v", typeNamed(strconv.Itoa(seed)), c.Probes, c.ProbesRun, findings)
			}
		})
	}
}

func TestOneCauseInManyFieldsIsOneFinding(t *testing.T) {
	if testing.Short() {
		t.Skip("it probes 200 fields")
	}
	c := checkOf(checked(t, "wide", `{"F0":[1]}`, []result.Op{wire.Encode}, "empties"), "empties")
	hazards := c.FindingsFrom(result.FromProbe)
	if len(hazards) != 1 || len(hazards[0].Paths) != 199 || hazards[0].Want != "null" || hazards[0].Got != "[]" {
		t.Errorf("got %+v", hazards)
	}
}

func TestTwoCausesOnOneFieldStayApart(t *testing.T) {
	c := checkOf(checked(t, "record", `{"name":"a","tags":[1]}`, both, "two-faults"), "two-faults")
	for _, want := range []string{"writes another string, given a string with a control character", "does not escape <, > and & for HTML"} {
		if i := slices.Index(explanations(c), want); i < 0 || c.Findings[i].Path != "/name" || len(c.Findings[i].Input) > 20 {
			t.Errorf("no small finding %q in %+v", want, c.Findings)
		}
	}
	if c.Samples != result.Identical || c.Probes != result.Differs {
		t.Errorf("got %+v, want identical samples and differing probes", c.Verdicts)
	}
	var order []string
	for _, f := range c.Findings {
		order = append(order, fmt.Sprint(f.Kind, " exotic=", f.Exotic))
	}
	if want := []string{"value exotic=false", "bytes exotic=false", "value exotic=true"}; !slices.Equal(order, want) {
		t.Errorf("the findings come as %q, want %q", order, want)
	}
}

func TestHiddenFieldsAreReachedThroughTheirDocuments(t *testing.T) {
	c := checkOf(checked(t, "hidden", `{"text":"a"}`, both, "two-faults"), "two-faults")
	if !slices.ContainsFunc(c.Findings, func(f result.Finding) bool { return f.Kind == result.Bytes && f.Path == "/text" }) {
		t.Errorf("got %+v", c.Findings)
	}
}

func TestAZeroValueThatCannotBeEncodedHidesNothing(t *testing.T) {
	c := checkOf(checked(t, "picky", `{"Level":1,"Name":"a"}`, []result.Op{wire.Encode}, "two-faults"), "two-faults")
	if !slices.Contains(explanations(c), "writes another string, given a string with a control character") {
		t.Errorf("got %q", explanations(c))
	}
}

func TestAFaultIsOneFindingAndTheRestStillRun(t *testing.T) {
	report := checked(t, "record", `{"name":"a","tags":[1]}`, []result.Op{wire.Decode}, "exits", "hangs")
	for name, kind := range map[string]result.Kind{"exits": result.Crash, "hangs": result.Hang} {
		c := checkOf(report, name)
		// Text after the document is among the last probes.
		if len(c.Findings) != 2 || c.Findings[0].Kind != kind || c.Findings[1].Details.Probe.Code != family.TrailingText {
			t.Errorf("%s: got %q", c.Candidate, explanations(c))
		}
		// The one probe that hangs is skipped only in the stream. Those like the many that exit are skipped at once.
		if c.ProbesRun+c.ProbesSkipped != report.Probing.Ran || (c.ProbesSkipped > 1) != (kind == result.Crash) || c.Probes != result.Failed {
			t.Errorf("%s: %s, ran %d and skipped %d of %d", c.Candidate, c.Probes, c.ProbesRun, c.ProbesSkipped, report.Probing.Ran)
		}
	}
}

func TestCoverageIsReported(t *testing.T) {
	probing := checked(t, "partial", `{"N":1}`, both, "faithful").Probing
	if !slices.Equal(probing.Unreached, []string{"/Reader"}) || probing.SetAside == 0 {
		t.Errorf("got %+v, want /Reader unreached and the panics of Touchy set aside", probing)
	}
}

func TestTheSameSeedGivesTheSameFindings(t *testing.T) {
	run := func() result.Check {
		return checkOf(checked(t, "record", `{"name":"a","tags":[1]}`, both, "lenient"), "lenient")
	}
	if first, second := run(), run(); len(first.Findings) == 0 || !reflect.DeepEqual(first, second) {
		t.Errorf("got\n%+v\nand\n%+v", first, second)
	}
}
