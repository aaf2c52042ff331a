package run

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/cost"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

func selected(t *testing.T, ids string) []catalog.Candidate {
	t.Helper()
	candidates, err := catalog.Select(strings.Fields(ids))
	if err != nil {
		t.Fatal(err)
	}
	return candidates
}

func symbol(name string) target.Symbol { return target.Symbol{Name: name, Expr: name} }

func planned(t *testing.T, ids string) plan {
	t.Helper()
	return newPlan(Workload{Baseline: catalog.Baseline(), Candidates: selected(t, ids)}, symbol("T"), nil, process.Limits{})
}

func idsOf(candidates []plannedCandidate) string {
	var ids []string
	for _, c := range candidates {
		ids = append(ids, c.id.String())
	}
	return strings.Join(ids, " ")
}

func TestAPlanSetsTheBaselineApart(t *testing.T) {
	w := Workload{Baseline: selected(t, "goccy")[0], Candidates: selected(t, "std goccy cbor easyjson")}
	p := newPlan(w, symbol("any"), []target.Symbol{symbol("wire.Codec")}, process.Limits{})
	if p.baseline.id.String() != "goccy" || idsOf(p.candidates) != "std cbor easyjson wire.Codec" {
		t.Fatalf("the baseline is %s, and the candidates are %s", p.baseline.id, idsOf(p.candidates))
	}
	std, cbor, easyjson := p.candidates[0], p.candidates[1], p.candidates[2]
	if std.class != result.Tree || cbor.class != result.Binary || std.unavailable != "" || easyjson.unavailable == "" {
		t.Errorf("got %+v", p.candidates)
	}
}

func TestATypeSharesWorkersOnlyWithTheTargetAnyAfterIt(t *testing.T) {
	const failed = ""
	var plans []plan
	for _, name := range []string{"any", "A", "B", "any", failed, "any"} {
		plans = append(plans, plan{target: symbol(name)})
	}
	for i, want := range map[int]string{0: "any", 1: "A", 2: "B any", 3: "B any", 5: "any"} {
		var names []string
		for _, s := range workerTargets(plans, i) {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("the workers of plan %d serve %q, want %q", i, got, want)
		}
	}
}

func TestDeepForms(t *testing.T) {
	// The user's code has calls that goccy can take over, and none for sonic. easyjson takes over none at all.
	swappable := func(c catalog.Candidate) bool { return c.Library.Name == "goccy" }
	for _, test := range []struct {
		swap      Swap
		ids, want string
	}{
		{AsNeeded, "goccy sonic easyjson", "goccy goccy+deep sonic easyjson"},
		{Both, "goccy sonic easyjson", "goccy goccy+deep sonic sonic+deep easyjson"},
		{Deep, "goccy sonic easyjson", "goccy+deep sonic sonic+deep easyjson"},
		{Both, "goccy+deep goccy", "goccy+deep goccy"},
	} {
		if got := idsOf(addDeepForms(planned(t, test.ids).candidates, test.swap, swappable)); got != test.want {
			t.Errorf("--swap %q of %s: got %s, want %s", test.swap, test.ids, got, test.want)
		}
	}
}

func TestOtherConfigsAreThoseThatABuiltWorkerServes(t *testing.T) {
	var all []builtCandidate
	for _, c := range planned(t, "sonic goccy:UnorderedMap").candidates {
		all = append(all, stages{}.withBinary(c, symbol("T"), &build.Binary{Path: c.id.Name}))
	}
	var got []string
	for _, c := range all {
		for _, other := range otherConfigs(c, all) {
			got = append(got, other.ID.String()+" in "+other.Program.Path+" as "+other.Program.Config)
		}
	}
	// goccy/v2 has an adapter of its own.
	const fast = "options=DisableHTMLEscape,DisableNormalizeUTF8,UnorderedMap"
	want := []string{
		"sonic/std in sonic as std", "sonic/fastest in sonic as fastest", "goccy/fast:UnorderedMap in goccy as " + fast,
		"goccy/fastest:UnorderedMap in goccy as " + fast + ",OptimizeFieldOrder,DecodeNoCopyString",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailuresOfCostsAreGroupedAndQuoteNoSample(t *testing.T) {
	w := &result.Workload{Baseline: candidate.Std()}
	var failures []cost.Failure
	for _, id := range []string{"std", "goccy", "sonic"} {
		w.Checks = append(w.Checks, result.Check{Candidate: candidate.Parse(id)})
		failures = slices.Insert(failures, 0, cost.Failure{
			Row:    result.Row{Candidate: candidate.Parse(id), Op: wire.Decode, Condition: result.DefaultCondition()},
			Figure: result.FigureMemory,
			Fault:  &process.Fault{Kind: result.Crash, Cause: cause.Panics, Detail: "panic: secret"},
		})
	}
	var c costs
	c.addFailures(failures, w)
	const want = "the memory of std decode, goccy decode, sonic decode was not measured: it panics"
	if len(c.warnings) != 1 || wording.Warning(c.warnings[0], w.Baseline) != want {
		t.Errorf("got %+v, want %q", c.warnings, want)
	}
	if len(c.findings) != 2 || c.findings[0].id.Name != "goccy" || c.findings[0].Details.During != cause.MeasuringMemory {
		t.Errorf("got %+v, want a finding for each candidate but the baseline", c.findings)
	}
}

func TestAGateTimesOnlyWhatNoSideRefuses(t *testing.T) {
	documents := []sample.Document{{Data: []byte("1"), Sample: "a", Line: 1}, {Data: []byte("2"), Sample: "b", Line: 1}}
	refusing := func(verdict result.Verdict, indexes ...int) []check.Comparison {
		c := check.Comparison{Refused: map[int]string{}}
		c.Tree.Check.Samples = verdict
		for _, i := range indexes {
			c.Refused[i] = "wrong type"
		}
		return []check.Comparison{c}
	}

	kept, warning, err := leaveOutRefused(documents, refusing(result.Identical, 0))
	if err != nil || len(kept) != 1 || kept[0].Sample != "b" || warning.Args.Count != 1 || warning.Args.Total != 2 {
		t.Errorf("one refused: got %v, %+v, %v", kept, warning.Args, err)
	}
	// If all are refused and nothing has changed, the gate would pass without having compared anything.
	if _, _, err := leaveOutRefused(documents, refusing(result.Identical, 0, 1)); err == nil {
		t.Error("all refused on both sides: there is no error")
	}
	if kept, _, err := leaveOutRefused(documents, refusing(result.Failed, 0, 1)); err != nil || len(kept) != 0 {
		t.Errorf("all refused by the working tree: got %v, %v", kept, err)
	}
}
