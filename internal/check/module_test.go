package check

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

type customer struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Codes []int  `json:"codes"`
}

// A supplier has the same kinds of field as a customer.
type supplier struct {
	Number  int    `json:"number"`
	Company string `json:"company"`
	Ports   []int  `json:"ports"`
}

type order struct {
	Buyer *customer `json:"buyer"`
}

type delivery struct {
	Sender   *customer `json:"sender"`
	Note     string    `json:"note"`
	Receiver *supplier `json:"receiver"`
}

// A money is written as text, and cannot read that back.
type money struct{ Cents int }

func (m money) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"amount":"%d cents"}`, m.Cents), nil
}

// A testModule checks types one after another, as an audit does.
type testModule struct {
	Module
	t     *testing.T
	types []string
}

func newTestModule(t *testing.T, types ...string) *testModule {
	m := &testModule{t: t, types: types}
	t.Cleanup(m.StopWorkers)
	return m
}

func (m *testModule) candidate(target, codec string) Candidate {
	executable, err := os.Executable()
	if err != nil {
		m.t.Fatal(err)
	}
	return Candidate{ID: candidate.Parse(codec), Class: result.Typed, Program: process.Program{
		Path: executable, Config: strings.Join(m.types, ",") + " " + codec, Target: target, Separately: true,
		Limits: process.Limits{Timeout: time.Minute, Memory: 1e9},
	}}
}

func (m *testModule) screen(target string, recorded Recorded) Screened {
	screened, err := m.Screen(m.t.Context(), m.candidate(target, "std"), recorded)
	if err != nil {
		m.t.Fatal(err)
	}
	return screened
}

func (m *testModule) check(target, codec string, recorded Recorded) result.Check {
	report, err := Run(m.t.Context(), Job{
		Baseline: m.candidate(target, "std"), Candidates: []Candidate{m.candidate(target, codec)},
		Ops: []result.Op{wire.Decode, wire.Encode}, Module: &m.Module, Recorded: m.screen(target, recorded),
		Probe: true, Seed: 1, Probing: func(int) {}, Done: func(int) {},
	})
	if err != nil {
		m.t.Fatal(err)
	}
	return report.Outcomes[candidate.Parse(codec)].Check
}

// pathsOf returns the places of the findings that have a cause.
func pathsOf(c result.Check, code cause.Code) []string {
	var paths []string
	for _, f := range c.Findings {
		if f.Cause == code {
			paths = append(paths, f.AllPaths()...)
		}
	}
	return paths
}

func documents(texts ...string) [][]byte {
	var all [][]byte
	for _, text := range texts {
		all = append(all, []byte(text))
	}
	return all
}

func TestAnAlikeFieldGetsOnlyTheProbesThatShowedSomething(t *testing.T) {
	m := newTestModule(t, "customer", "supplier")
	first := m.check("customer", "two-faults", Recorded{})
	second := m.check("supplier", "two-faults", Recorded{})

	// Only a string with a line break shows this, which is not among the few that every field gets.
	if paths := pathsOf(second, cause.OtherStringWritten); !slices.Contains(paths, "/company") {
		t.Errorf("the second type has the hazard at %q, want /company", paths)
	}
	if second.ProbesRun > first.ProbesRun/5 {
		t.Errorf("the second type got %d probes, and the first %d", second.ProbesRun, first.ProbesRun)
	}
}

func TestAHazardOfAnyTypeSpoilsTheVerdictOfTypesThatAreSparedItsProbe(t *testing.T) {
	m := newTestModule(t, "customer", "supplier")
	first := m.check("customer", "lenient", Recorded{})
	second := m.check("supplier", "lenient", Recorded{})
	if len(first.Findings) == 0 || len(second.Findings) > 0 {
		t.Errorf("the types have %d and %d findings, want them on the first only", len(first.Findings), len(second.Findings))
	}
	if got := second.Ops[wire.Decode].Probes; got != result.Differs {
		t.Errorf("the second type's verdict is %s, want differs", got)
	}
}

// Only the first of alike structs gets odd strings under an unknown key. If that named
// its field, a change to another type could give the hazard a new place, and fail --accept.
func TestAHazardOfFieldsDoesNotNameTheStructThatWasFirstToGetAnUnknownKey(t *testing.T) {
	c := newTestModule(t, "delivery", "customer", "supplier").check("delivery", "refuses-surrogates", Recorded{})
	var paths []string
	for _, f := range c.Findings {
		if f.Details.Probe.Code == family.LoneSurrogate {
			paths = append(paths, f.AllPaths()...)
		}
	}
	if want := []string{"/note"}; !slices.Equal(paths, want) {
		t.Errorf("the hazard is at %q, want %q", paths, want)
	}
}

func TestProbesEndAtAStructThatIsCheckedByItself(t *testing.T) {
	alone := newTestModule(t, "order").check("order", "two-faults", Recorded{})
	if paths := pathsOf(alone, cause.HTMLNotEscaped); !slices.Contains(paths, "/buyer/name") {
		t.Errorf("the hazard is at %q, want /buyer/name, which nothing else probes", paths)
	}
	together := newTestModule(t, "order", "customer").check("order", "two-faults", Recorded{})
	if paths := pathsOf(together, cause.HTMLNotEscaped); len(paths) > 0 {
		t.Errorf("the hazard is at %q, want it left to the type customer", paths)
	}
}

func TestSharingProbesNeverImprovesAVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks many types twice")
	}
	var types []string
	for seed := range 8 {
		types = append(types, strconv.Itoa(seed))
	}
	for _, codec := range []string{"copy", "two-faults", "lenient", "empties"} {
		m := newTestModule(t, types...)
		for _, target := range types {
			shared := m.check(target, codec, Recorded{})
			alone := checked(t, target, "{}", []result.Op{wire.Decode, wire.Encode}, codec).Outcomes[candidate.Parse(codec)].Check
			if result.Worse(shared.Probes, alone.Probes) != shared.Probes {
				t.Errorf("%s on %v is %s in a module, and %s alone", codec, typeNamed(target), shared.Probes, alone.Probes)
			}
			if codec == "copy" && shared.Probes != result.Identical {
				t.Errorf("a copy of the baseline is %s on type %s: %+v", shared.Probes, target, shared.Findings)
			}
		}
	}
}

func TestAValueThatCannotBeBuiltAgainIsNoSample(t *testing.T) {
	m := newTestModule(t, "money", "customer")
	if got := m.screen("money", Recorded{Encoded: documents(`{"amount":"5 cents"}`)}); got.Lossy != 1 || got.Encoded != nil {
		t.Errorf("got %+v, want one lossy value", got)
	}
	indented := "{\n \"id\": 1, \"name\": \"a&b\", \"codes\": null}"
	if got := m.screen("customer", Recorded{Encoded: documents(indented)}); got.Lossy != 0 || len(got.Encoded) != 1 {
		t.Errorf("got %+v, want one document", got)
	}
}

func TestRecordedInputThatTheBaselineRefusesMustBeRefused(t *testing.T) {
	recorded := Recorded{Decoded: documents(`{"id":"x"}`), Failed: documents(`{"codes":[1,]}`, `{"id":`)}
	strict := newTestModule(t, "customer").check("customer", "copy", recorded)
	want := result.Verdicts{Samples: result.Identical, Probes: result.Identical}
	if got := strict.Ops[wire.Decode]; got != want {
		t.Errorf("a copy of the baseline has %+v, want %+v", got, want)
	}
	if got := strict.Ops[wire.Encode].Samples; got != result.Skipped {
		t.Errorf("encode is %s on the samples, although nothing was encoded", got)
	}

	found := newTestModule(t, "customer").check("customer", "lenient", recorded).FindingsFrom(result.FromSample)
	if len(found) != 1 || found[0].Kind != result.Accepts || found[0].Input != `{"codes":[1,]}` {
		t.Errorf("got %+v, want one finding on the trailing comma", found)
	}
}

func TestInputThatOnlyTheTestsCouldDecodeIsLeftOut(t *testing.T) {
	got := newTestModule(t, "customer").screen("customer", Recorded{Decoded: documents(`{"codes":"x"}`)})
	if len(got.Decoded) > 0 || len(got.Refused) > 0 {
		t.Errorf("got %+v, want no document", got)
	}
}

func TestACrashOnOneTypeLeavesTheNextAlone(t *testing.T) {
	m := newTestModule(t, "customer", "money")
	if got := m.check("customer", "exits", Recorded{Decoded: documents(`{"name":"\ud800"}`)}); got.Samples != result.Failed {
		t.Fatalf("the first type is %s, want failed", got.Samples)
	}
	got := m.check("money", "exits", Recorded{Decoded: documents(`{"Cents":1}`)})
	if got.Ops[wire.Decode].Samples != result.Identical {
		t.Errorf("the second type has %+v", got.Ops)
	}
}
