package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// changeBaseline makes the codecs that the tests here use as baselines.
func changeBaseline(c *codec.Codec, name string) {
	switch name {
	case "unsorted":
		*c = codec.Codec{Marshal: marshalUnsorted, Unmarshal: json.Unmarshal}
	case "encode-only":
		*c = codec.Codec{Marshal: json.Marshal}
	case "other-keys":
		c.Unmarshal = func(data []byte, v any) error {
			return json.Unmarshal([]byte(strings.NewReplacer(`"title"`, `"name"`, `"3"`, "3").Replace(string(data))), v)
		}
	case "tiring":
		calls := 0
		c.Unmarshal = func(data []byte, v any) error {
			calls++
			if calls > 1000 {
				return nil
			}
			return json.Unmarshal(data, v)
		}
	}
}

// marshalUnsorted writes a map[string]int in the order in which Go walks it.
func marshalUnsorted(v any) ([]byte, error) {
	counts, isMap := v.(map[string]int)
	if !isMap {
		counts = *v.(*map[string]int)
	}
	if counts == nil {
		return json.Marshal(v)
	}
	var members []string
	for key, count := range counts {
		quoted, _ := json.Marshal(key)
		members = append(members, fmt.Sprintf("%s:%d", quoted, count))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// A series is decoded into a field that encoding leaves out.
type series struct{ values []float64 }

func (s *series) UnmarshalJSON(data []byte) error {
	var open struct{ Values []float64 }
	err := json.Unmarshal(data, &open)
	s.values = open.Values
	return err
}

// jobAgainst returns a job that compares encoding/json with the named codec as the baseline.
func jobAgainst(t *testing.T, baseline, target, document string, ops ...result.Op) Job {
	t.Helper()
	job := jobFor(t, target, document, ops, baseline)
	job.Baseline, job.Candidates[0] = job.Candidates[0], job.Baseline
	return job
}

func codesOf(warnings []result.Warning) []result.WarningCode {
	return lists.Map(warnings, func(w result.Warning) result.WarningCode { return w.Code })
}

func TestNoOrderIsHeldAgainstACandidateIfTheBaselineHasNone(t *testing.T) {
	job := jobAgainst(t, "unsorted", "counts", `{"a":1,"b":2,"c":3}`, wire.Encode)
	// These are too large to be run again often.
	for i := range 8 {
		large := fmt.Sprintf(`{"%s":1,"a":%d}`, strings.Repeat("z", 1<<20), i)
		job.Documents = append(job.Documents, sample.Document{Data: []byte(large)})
	}
	report := mustRun(t, job)
	got := report.Outcomes[candidate.Std()].Check
	if got.Samples != result.Identical || got.Probes != result.Identical {
		t.Errorf("std is %+v, with the findings %+v", got.Verdicts, got.Findings)
	}
	if codes := codesOf(report.Warnings); !slices.Equal(codes, []result.WarningCode{result.UnsortedBaseline}) {
		t.Errorf("the warnings are %v", codes)
	}
	if lacks := report.Probing.BaselineLacks; !slices.Contains(lacks, "NewEncoder") {
		t.Errorf("the baseline is said to lack only %v", lacks)
	}
}

func TestAnotherOrderInBrokenJSONIsNoFindingUnlessTheBaselineWritesJSON(t *testing.T) {
	encoded := func(output string, hasMaps bool) observation {
		data := []byte(output)
		return observation{{Step: wire.Source, Maps: hasMaps}, {Step: wire.ByPointer, Data: data}, {Step: wire.ByValue, Data: data}}
	}
	const broken, reordered = `{"a":1,"b":{}`, `{"b":{,"a":1}`
	for name, test := range map[string]struct {
		baseline  string
		want      observation
		isFinding bool
	}{
		"broken JSON with maps":    {"sonic", encoded(broken, true), false},
		"broken JSON without maps": {"sonic", encoded(broken, false), true},
		"JSON with maps":           {"sonic", encoded(`{"a":1,"b":{}}`, true), true},
		"a baseline that sorts":    {"std", encoded(broken, true), true},
	} {
		r := &probeRun{checker: &checker{target: shape.Shape{{Kind: shape.Leaf}}}}
		r.Baseline.ID = candidate.Parse(test.baseline)
		r.Op = wire.Encode
		found := r.compareProbe(probe.Probe{}, test.want, probeResult{observation: encoded(reordered, test.want[0].Maps)})
		if got := len(found) > 0; got != test.isFinding {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestAProbeThatEndsTheBaselineIsSetAside(t *testing.T) {
	report := mustRun(t, jobAgainst(t, "exits", "record", `{"name":"a"}`, wire.Decode))
	findings := report.Outcomes[candidate.Std()].Check.Findings
	isOnFatalInput := func(f result.Finding) bool { return strings.Contains(f.Input, `\ud800`) }
	if report.Probing.SetAside == 0 || slices.ContainsFunc(findings, isOnFatalInput) {
		t.Errorf("%d were set aside, and std has the findings %+v", report.Probing.SetAside, findings)
	}
}

func TestABaselineWithAFaultOfItsOwnIsWarnedOf(t *testing.T) {
	job := jobAgainst(t, "tiring", "record", `{"name":"a"}`, wire.Decode)
	job.Probe = false
	if codes := codesOf(mustRun(t, job).Warnings); !slices.Contains(codes, result.FaultyBaseline) {
		t.Errorf("the warnings are %v", codes)
	}
}

func TestABaselineThatOnlyEncodesServesInEncoding(t *testing.T) {
	job := jobAgainst(t, "encode-only", "record", `{"name":"a"}`, wire.Encode)
	err := Serves(t.Context(), job.Baseline, []result.Op{wire.Decode, wire.Encode})
	if err == nil || !strings.Contains(err.Error(), "does not offer decode") {
		t.Errorf("for decoding too, got %v", err)
	}
	report := mustRun(t, job)
	if got := report.Outcomes[candidate.Std()].Check; got.Probes != result.Identical || len(report.Probing.Unreached) > 0 {
		t.Errorf("std is %+v, and the probes missed %v", got.Verdicts, report.Probing.Unreached)
	}
}

func TestARefusalOfTheReferenceIsNotTheBaselines(t *testing.T) {
	_, err := Run(t.Context(), jobAgainst(t, "other-keys", "record", `{"tags":["3"]}`, wire.Decode, wire.Encode))
	if err == nil || !strings.Contains(err.Error(), "encoding/json, which builds the value") {
		t.Errorf("got %v", err)
	}
}

func TestEncodingWarnings(t *testing.T) {
	numbers := "[" + strings.Repeat("0.125,0.25,", 20) + "1]"
	for name, test := range map[string]struct {
		baseline, target, document string
		want                       []result.WarningCode
	}{
		"data that is never written":        {"std", "series", `{"values":` + numbers + `}`, []result.WarningCode{result.LossyRoundTrip}},
		"data that is never read":           {"std", "record", `{"name":"a","values":` + numbers + `}`, nil},
		"data that only the baseline reads": {"other-keys", "record", `{"title":"a"}`, []result.WarningCode{result.IncompleteValues}},
	} {
		job := jobAgainst(t, test.baseline, test.target, test.document, wire.Decode, wire.Encode)
		warnings, err := EncodingWarnings(t.Context(), job.Baseline, "T", job.Ops, job.Documents)
		if got := codesOf(warnings); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, test.want)
		}
	}
}

func TestLeavingALibrarysOwnErrorTypeIsAFinding(t *testing.T) {
	own := wire.Outcome{Failed: true, Error: wire.Identity{Name: "SyntaxError", OwnType: true, Type: "example.com/json.SyntaxError"}}
	standard := wire.Outcome{Failed: true, Error: wire.Identity{Name: "SyntaxError", Type: "encoding/json.SyntaxError"}}
	if found := compareErrors(own, standard, false); len(found) != 1 {
		t.Errorf("from its own type to encoding/json's: got %+v", found)
	}
	if found := compareErrors(own, own, false); len(found) != 0 {
		t.Errorf("with the same type: got %+v", found)
	}
	throughCodec := wire.Outcome{Failed: true, Error: wire.Identity{Type: own.Error.Type}}
	if found := slices.Concat(compareErrors(own, throughCodec, false), compareErrors(throughCodec, own, false)); len(found) != 0 {
		t.Errorf("with the same type from a codec: got %+v", found)
	}
}
