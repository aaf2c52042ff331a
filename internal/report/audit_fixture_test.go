package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

const shop = "example.com/shop"

// reread stores a result and parses it, which shows that it is valid.
func reread(t *testing.T, r *result.Result) *result.Result {
	t.Helper()
	again, err := result.Parse([]byte(render(t, "json", r)))
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func around(x float64) result.Interval {
	return result.Interval{Value: x, Low: x * 0.975, High: x * 1.025}
}

// newAudit returns an audit without types, whose figures are invented.
func newAudit(libraries ...string) *result.Result {
	r := &result.Result{
		Format:      result.Format,
		Run:         result.Run{Version: "v1.0.0", Args: []string{"audit"}, Started: time.Unix(1_800_000_000, 0), Seed: 1},
		Environment: result.Environment{Go: "go1.27.3", OS: "linux", Arch: "amd64", CPU: "Some CPU", Cores: 8},
		Candidates:  []result.Candidate{{ID: candidate.Std(), Module: "std", Version: "go1.27.3"}},
		Audit: &result.Audit{
			Modules: []string{shop}, Baseline: candidate.Std(), Ops: []result.Op{wire.Decode, wire.Encode},
			Recording: &result.Recording{Packages: 4},
		},
	}
	for _, name := range libraries {
		r.Candidates = append(r.Candidates, result.Candidate{ID: id(name), Module: "example.com/" + id(name).Name, Version: "v1.2.3"})
		r.Audit.Candidates = append(r.Audit.Candidates, result.AuditCandidate{ID: id(name)})
	}
	return r
}

// addType adds a checked type such as api.Order, on which every candidate matches. It has documents for the sampled operations.
func addType(r *result.Result, name string, sampled ...result.Op) *result.Workload {
	w := result.Workload{Name: name, Target: shop + "/" + name, Baseline: candidate.Std(), Ops: []result.Op{wire.Decode, wire.Encode}}
	w.Probing = &result.Probing{}
	w.Unsampled = slices.DeleteFunc(slices.Clone(w.Ops), func(op result.Op) bool { return slices.Contains(sampled, op) })
	w.Documents = 5 * len(sampled)
	w.Bytes = 400 * int64(w.Documents)
	for _, c := range r.Candidates {
		check := result.NewCheck(c.ID, result.Typed, w.Ops, result.Skipped)
		for _, op := range w.Ops {
			check.SetProbeVerdict(op, result.Identical)
		}
		for _, op := range sampled {
			check.SetSampleVerdict(op, result.Identical)
		}
		w.Checks = append(w.Checks, check)
	}
	declared := place(name, "", 10)
	r.Audit.Types = append(r.Audit.Types, result.AuditType{
		Name: w.Target, Package: declared.Package, File: declared.File, Line: declared.Line,
		Calls: 3 * int64(w.Documents), Documents: w.Documents, Checked: true,
	})
	for i := range r.Audit.Candidates {
		r.Audit.Candidates[i].Compared++
	}
	r.Workloads = append(r.Workloads, w)
	return &r.Workloads[len(r.Workloads)-1]
}

func skipType(r *result.Result, name string, code result.SkipCode, detail string) {
	r.Audit.Types = append(r.Audit.Types, result.AuditType{Name: shop + "/" + name, Skip: &result.Skip{Code: code, Detail: detail}})
}

func leaveUncompared(r *result.Result, library string, w *result.Workload, reason string) {
	c := r.Audit.Candidate(id(library))
	c.Compared--
	c.Uncompared = append(c.Uncompared, result.UncomparedType{Type: w.Target, Reason: reason})
	*w.Check(c.ID) = result.NewCheck(c.ID, result.Typed, w.Ops, result.Unavailable)
}

// addTimings times a workload's sampled operations, with the speed-ups that the candidates have for the module.
func addTimings(r *result.Result, w *result.Workload) {
	for _, op := range w.SampledOps() {
		for _, check := range w.Checks {
			speedup, ok := around(1), true
			if c := r.Audit.Candidate(check.Candidate.Outer()); c != nil {
				speedup, ok = c.Speedups[op]
			}
			if ok && check.Samples != result.Unavailable {
				ns := 6000 / speedup.Value
				w.Timings = append(w.Timings, result.Timing{
					Candidate: check.Candidate, Op: op, Condition: result.DefaultCondition(),
					NsPerOp: ns, Forks: []float64{ns}, MBPerSecond: 4e5 / ns, EncodedBytes: 400, Speedup: speedup,
				})
			}
		}
	}
}

func setSpeedups(r *result.Result, library string, decode, encode, share float64) {
	c := r.Audit.Candidate(id(library))
	c.Speedups = map[result.Op]result.Interval{wire.Decode: around(decode), wire.Encode: around(encode)}
	c.Speedup = new(around((decode + encode) / 2))
	c.TimedShare = share
}

// place returns a field of a type such as api.Order.
func place(typeName, field string, line int) result.Place {
	pkg, name, _ := strings.Cut(typeName, ".")
	return result.Place{
		Type: shop + "/" + typeName, Package: shop + "/" + pkg, Field: field,
		File: pkg + "/" + strings.ToLower(name) + ".go", Line: line,
	}
}

func recorded(p result.Place) result.Place {
	p.Recorded = true
	return p
}

// shopAudit is the audit of a small module, with something of everything.
func shopAudit(t *testing.T) *result.Result {
	t.Helper()
	r := newAudit("jsonv2", "goccy", "sonic/std", "easyjson")
	setSpeedups(r, "goccy", 4.1, 2.2, 0.83)
	setSpeedups(r, "sonic/std", 3, 1.6, 0.83)
	setSpeedups(r, "jsonv2", 2.1, 1.1, 0.83)
	setSpeedups(r, "easyjson", 4.5, 3, 0.4)

	order := addType(r, "api.Order", wire.Decode, wire.Encode)
	order.Check(id("jsonv2")).SetSampleVerdict(wire.Encode, result.Differs)
	order.Warnings = []result.Warning{{Code: result.Noisy, Message: "this machine is noisy; try --time 2s"}}
	addTimings(r, order)
	receipt := addType(r, "api.Receipt", wire.Encode)
	r.Audit.Types[len(r.Audit.Types)-1].LeftOut = result.LeftOut{Lossy: 2, TooLarge: 1}
	leaveUncompared(r, "easyjson", receipt, "its generator fails:\nunsupported type chan int")
	receipt.Check(id("goccy")).Candidate.Deep = true
	r.Audit.Candidate(id("goccy")).Deep = 1
	addTimings(r, receipt)
	event := addType(r, "store.Event", wire.Decode, wire.Encode)
	event.Check(id("jsonv2")).SetSampleVerdict(wire.Decode, result.Failed)
	r.Audit.Types[len(r.Audit.Types)-1].LeftOut = result.LeftOut{Lossy: 1}
	addType(r, "store.Settings")
	skipType(r, "store.Page[T]", result.NoTypeArguments, "")
	skipType(r, "tools.Job", result.DoesNotBuild, "tools/job.go:7:2: undefined: missing")

	r.Audit.Recording.Failed = []string{shop + "/tools"}
	r.Audit.Recording.Saved = "samples"
	r.Audit.Recommendation = &result.Recommendation{Candidate: id("goccy"), Speedup: around(3.15)}
	r.Audit.Causes = shopCauses()
	return reread(t, r)
}

func shopCauses() []result.AuditCause {
	folding := result.AuditCause{
		ID: "folding", Candidate: id("goccy"), Cause: cause.ValueDropped, Op: wire.Decode, Kind: result.Value,
		Source: result.FromProbe, Exotic: true, AnyType: true,
		Explanation: "drops a value that encoding/json reads, given a key that is the same only under Unicode case folding",
		Example:     result.Example{Type: shop + "/api.Order", Path: "/status", Input: `{"ſtatuſ":"paid"}`, Want: "paid"},
		Places:      []result.Place{place("api.Order", "Status", 12), place("api.Receipt", "Status", 11)},
	}
	sonicFolding := folding
	sonicFolding.Candidate = id("sonic/std")
	return []result.AuditCause{{
		ID: "added", Candidate: id("jsonv2"), Cause: cause.KeyAdded, Op: wire.Encode, Kind: result.Value, Source: result.FromSample,
		Explanation: "writes a key that encoding/json leaves out, for a field tagged omitempty",
		Fix:         "tag the field omitzero, or use jsonv2/compat", Alternatives: []candidate.ID{id("jsonv2/compat")},
		Example: result.Example{Type: shop + "/api.Order", Path: "/gift", Input: `{"id":7}`, Want: "absent", Got: "false"},
		Places: []result.Place{
			recorded(place("api.Order", "Gift", 14)), place("api.Order", "Count", 15), place("store.Settings", "Debug", 11),
		},
	}, {
		ID: "embedded", Candidate: id("jsonv2"), Cause: cause.Refuses, Declaration: cause.EmbeddedMap,
		Op: wire.Decode, Ops: []result.Op{wire.Decode, wire.Encode}, Kind: result.Rejects, Source: result.FromSample,
		Explanation: "refuses a struct that embeds a map", Fix: `tag the field json:"-"`,
		Example: result.Example{Type: shop + "/store.Event", Input: "{}", Want: "no error", Got: "error: embedded field is not a struct"},
		Places:  []result.Place{recorded(place("store.Event", "Header", 11))},
	}, {
		ID: "escaping", Candidate: id("goccy"), Cause: cause.StringEscaping, Op: wire.Encode, Kind: result.Bytes, Source: result.FromProbe,
		Explanation: "escapes a string differently, given a string with a control character",
		Example:     result.Example{Type: shop + "/api.Order", Path: "/note", Input: `v.Note = "\b"`, Want: `"\b"`, Got: `"\u0008"`},
		Places:      []result.Place{place("api.Order", "Note", 16), place("api.Receipt", "Note", 12)},
	}, folding, sonicFolding}
}

// largeAudit has 1,000 types of 7 fields, and 7 candidates with 40 causes each. Cause i is at every field
// whose number is a multiple of i+1, so the first has 7,000 places. It is too large to store in a test.
func largeAudit() *result.Result {
	libraries := []string{"goccy", "jsoniter/std", "sonic/std", "sonic/fastest", "segmentio", "jsonv2", "easyjson"}
	r := newAudit(libraries...)
	for i, name := range libraries {
		setSpeedups(r, name, 2+float64(i), 1.5, 0.8-0.1*float64(i%2))
	}
	codes := []result.WarningCode{result.LossyRoundTrip, result.UnstableBaseline, result.OpaqueValues, result.CallsNotSwapped}
	var fields []result.Place
	for i := range 1000 {
		name := fmt.Sprintf("service%d.ListResponse%d", i/25, i)
		w := addType(r, name, wire.Decode, wire.Encode)
		w.Warnings = []result.Warning{{Code: codes[i%len(codes)]}}
		if i < 8 {
			addTimings(r, w)
		} else if i%5 == 0 {
			leaveUncompared(r, libraries[4+i%3], w, fmt.Sprintf("it ends the process on %s: fatal error: stack overflow", name))
		}
		for j := range 7 {
			fields = append(fields, place(name, fmt.Sprintf("SomeField%d", j), 11+j))
		}
		if i%20 == 0 {
			skipType(r, name+"Page[T]", result.NoTypeArguments, "")
		}
	}
	for i := range 40 {
		c := shopCauses()[0]
		c.ID = fmt.Sprint("cause", i)
		c.Explanation += fmt.Sprint(" ", i)
		c.Exotic = i >= 25
		c.Places = nil
		for j := 0; j < len(fields); j += i + 1 {
			c.Places = append(c.Places, fields[j])
			c.Places[len(c.Places)-1].Recorded = i < 5 && j < 3000
		}
		if i >= 5 {
			c.Source = result.FromProbe
		}
		for _, name := range libraries {
			c.Candidate = id(name)
			r.Audit.Causes = append(r.Audit.Causes, c)
		}
	}
	r.Audit.Recommendation = &result.Recommendation{Candidate: candidate.Std(), Speedup: around(1)}
	return r
}
