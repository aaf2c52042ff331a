package calibration

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// BenchmarkProbes shows the time that probes add to a run of the default
// candidates, by the size of the type and of the samples.
func BenchmarkProbes(b *testing.B) {
	for _, size := range []struct{ fields, documents int }{{30, 1}, {30, 2000}, {1000, 1}} {
		b.Run(fmt.Sprintf("fields=%d/documents=%d", size.fields, size.documents), func(b *testing.B) {
			tools := buildTools(b)
			dir := wideModule(b, size.fields, size.documents)
			run := func(probes string) float64 {
				start := time.Now()
				tools.resultOf("-C", dir, "check", "--probes="+probes, "Wide", "wide.jsonl")
				return time.Since(start).Seconds()
			}
			run("false") // warms the build cache
			var added []float64
			for b.Loop() {
				added = append(added, run("true")-run("false"))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(added, 50), "added-s")
		})
	}
}

// wideModule writes a module with one struct, whose fields are of the usual kinds, and a sample for it.
func wideModule(b *testing.B, fields, documents int) string {
	kinds := []struct{ typ, options, value string }{
		{"string", "", `"text"`},
		{"int64", "", "12"},
		{"float64", "", "0.25"},
		{"bool", "", "true"},
		{"[]string", "", `["a"]`},
		{"string", ",omitempty", `"text"`},
		{"*int", ",omitempty", "7"},
		{"map[string]string", "", `{"k":"v"}`},
		{"time.Time", "", `"2026-03-05T10:20:30Z"`},
		{"uint32", "", "5"},
	}
	var source, members []string
	for i := range fields {
		kind := kinds[i%len(kinds)]
		source = append(source, fmt.Sprintf("F%d %s `json:\"field%[1]d%[3]s\"`", i, kind.typ, kind.options))
		members = append(members, fmt.Sprintf(`"field%d":%s`, i, kind.value))
	}
	dir := b.TempDir()
	writeFiles(b, dir, map[string]string{
		"go.mod":     "module example.com/wide\n\ngo 1.26\n",
		"wide.go":    "package wide\n\nimport \"time\"\n\ntype Wide struct {\n" + strings.Join(source, "\n") + "\n}\n",
		"wide.jsonl": strings.Repeat("{"+strings.Join(members, ",")+"}\n", documents),
	})
	return dir
}

// BenchmarkAuto shows the time that the search of the configuration auto adds to a check of a type with 30 fields.
func BenchmarkAuto(b *testing.B) {
	for _, library := range []string{"jsonv2", "goccy", "sonic", "jsoniter", "segmentio", "jettison"} {
		b.Run(library, func(b *testing.B) {
			tools := buildTools(b)
			dir := wideModule(b, 30, 1)
			run := func(id string) float64 {
				start := time.Now()
				tools.resultOf("-C", dir, "check", "--libs", id, "Wide", "wide.jsonl")
				return time.Since(start).Seconds()
			}
			// The same options, named in the id, get the same check without a search. This run warms the build cache too.
			auto := candidate.ID{Name: library, Config: candidate.Auto}
			chosen := tools.resultOf("-C", dir, "check", "--libs", auto.String(), "Wide", "wide.jsonl").Candidate(auto).Options
			named := candidate.ID{Name: library}.WithOptions(chosen)
			var added []float64
			for b.Loop() {
				added = append(added, run(auto.String())-run(named.String()))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(added, 50), "added-s")
			b.ReportMetric(slices.Max(added), "most-added-s")
		})
	}
}
