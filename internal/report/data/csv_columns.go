package data

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/result"
)

// csvColumns returns the header. Scripts depend on it, so a new column goes at the end.
// Only the column result, which [WriteCSV] adds for several files, always stays last.
func csvColumns() []string {
	return strings.Fields(`
		workload candidate op cpu goroutines gc
		class samples probes findings hazards matches recommended
		ns_per_op speedup speedup_low speedup_high tied_with mb_per_s bytes_per_op allocs_per_op encoded_bytes
		scaling scaling_low scaling_high gc_cost gc_cost_low gc_cost_high p50_ns p99_ns
		allocated_bytes retained_bytes peak_heap_bytes peak_rss_bytes held_bytes gc_cpu_share
		first_call_ns binary_added_bytes stream_flat stream_live_bytes marshaler_share swapped_sites swapped_sites_ran
		gate_outcome gate_time gate_time_low gate_time_high
		documents bytes module version go os arch processor warnings interrupted
		baseline pgo error options
		gzip_bytes with_conversion_ns_per_op with_conversion_speedup with_conversion_speedup_low with_conversion_speedup_high`)
}

// runRecord has the columns that are the same for a whole run.
func runRecord(r *result.Result) record {
	rec := record{}
	rec.text("go", r.Environment.Go)
	rec.text("os", r.Environment.OS)
	rec.text("arch", r.Environment.Arch)
	rec.text("processor", r.Environment.CPU)
	rec.text("pgo", r.Environment.PGO)
	rec.flag("interrupted", r.Interrupted)
	return rec
}

func candidateRecord(r *result.Result, w *result.Workload, id candidate.ID, op result.Op, under result.Condition) record {
	rec := runRecord(r)
	rec.text("workload", lookup.WorkloadName(r, w))
	rec.text("candidate", id.String())
	rec.text("op", string(op))
	rec.text("module", r.Candidate(id).Module)
	rec.text("version", r.Candidate(id).Version)
	rec.text("options", strings.Join(lists.Map(lookup.Options(r, w, id), candidate.Option.String), " "))
	rec.text("warnings", strings.Join(lookup.WarningCodes(w), " "))
	rec.text("baseline", w.BaselineOf(id).String())
	rec.count("documents", int64(w.Documents))
	rec.count("bytes", w.Bytes)
	if w.Recommendation != nil {
		rec.flag("recommended", w.Recommendation.Candidate == id)
	}
	if r.Audit != nil && r.Audit.Recommendation != nil {
		rec.flag("recommended", r.Audit.Recommendation.Candidate == id.Outer())
	}
	if c := w.Check(id); c != nil {
		rec.addCheck(w, *c, op)
		rec.flag("matches", lookup.SampleVerdict(w, *c).Matches())
	}
	if t := w.TimingAt(id, op, under); t != nil {
		rec.addTiming(*t)
	}
	if m := lookup.Memory(w, id, op, under); m != nil {
		rec.addMemory(*m)
	}
	rec.addCosts(w, id, op)
	if change := lookup.GateChange(r, id, op); change != nil && under == w.MainCondition() {
		rec.text("gate_outcome", string(change.Outcome))
		rec.interval("gate_time", change.Time)
	}
	return rec
}

func (rec record) addCheck(w *result.Workload, c result.Check, op result.Op) {
	verdicts := c.Ops[op]
	rec.text("class", string(c.Class))
	rec.text("samples", string(verdicts.Samples))
	rec.text("probes", string(verdicts.Probes))
	if verdicts.Samples.Compared() {
		rec.count("findings", int64(len(lookup.Findings(c, result.FromSample, op))))
	}
	if verdicts.Probes.Compared() {
		rec.count("hazards", int64(len(lookup.Hazards(w, c, op))))
	}
}

func (rec record) addCondition(c result.Condition) {
	rec.count("cpu", int64(c.CPU))
	rec.count("goroutines", int64(c.Goroutines))
	rec.text("gc", c.GC)
}

func (rec record) addTiming(t result.Timing) {
	rec.addCondition(t.Condition)
	rec.number("ns_per_op", t.NsPerOp)
	rec.interval("speedup", &t.Speedup)
	rec.text("tied_with", strings.Join(candidate.Strings(t.TiedWith), " "))
	rec.number("mb_per_s", t.MBPerSecond)
	rec.number("bytes_per_op", t.BytesPerOp)
	rec.number("allocs_per_op", t.AllocsPerOp)
	rec.count("encoded_bytes", t.EncodedBytes)
	if t.GzipBytes > 0 {
		rec.count("gzip_bytes", t.GzipBytes)
	}
	if t.WithConversion != nil {
		rec.number("with_conversion_ns_per_op", t.WithConversion.NsPerOp)
		rec.interval("with_conversion_speedup", &t.WithConversion.Speedup)
	}
	rec.interval("scaling", t.Scaling)
	rec.interval("gc_cost", t.GCCost)
	if t.Latency != nil {
		rec.number("p50_ns", t.Latency.P50Ns)
		if t.Latency.P99Ns > 0 {
			rec.number("p99_ns", t.Latency.P99Ns)
		}
	}
}

func (rec record) addMemory(m result.Memory) {
	rec.addCondition(m.Condition)
	rec.count("allocated_bytes", m.AllocatedBytes)
	rec.count("retained_bytes", m.RetainedBytes)
	rec.count("peak_heap_bytes", m.PeakHeapBytes)
	rec.count("held_bytes", m.HeldBytes)
	if m.PeakRSSBytes != nil {
		rec.count("peak_rss_bytes", *m.PeakRSSBytes)
	}
	if m.GCShare != nil {
		rec.number("gc_cpu_share", *m.GCShare)
	}
}

// addCosts adds what is measured once, and not under each condition.
func (rec record) addCosts(w *result.Workload, id candidate.ID, op result.Op) {
	if s := lookup.Startup(w, id, op); s != nil {
		rec.number("first_call_ns", s.FirstCallNs)
	}
	if b := lookup.Binary(w, id); b != nil {
		rec.count("binary_added_bytes", b.AddedBytes)
	}
	isStream := func(s result.Stream) bool { return s.Candidate == id && s.Op.Decodes() == op.Decodes() }
	if s := lists.Find(w.Streams, isStream); s != nil {
		rec.flag("stream_flat", s.Flat)
		rec.count("stream_live_bytes", s.Sizes[len(s.Sizes)-1].LiveBytes)
	}
	isProfile := func(p result.Profile) bool { return p.Candidate == id && p.Op == op }
	if p := lists.Find(w.Profiles, isProfile); p != nil {
		rec.number("marshaler_share", p.MarshalerShare)
	}
	if s := w.Swap(id); s != nil {
		rec.count("swapped_sites", int64(s.Sites))
		rec.count("swapped_sites_ran", int64(s.Ran))
	}
}
