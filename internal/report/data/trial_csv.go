package data

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// WriteTrialCSV writes a row for the trial itself, and one for each of its listed tests, risks and benchmarks,
// and for each part of its migration.
func WriteTrialCSV(out io.Writer, t *result.Trial) error {
	header := []string{
		"candidate", "outcome", "row", "package", "name", "file", "line", "reason", "message", "passed",
		"cpu", "speedup", "speedup_low", "speedup_high", "tied",
		"ns_per_op_before", "ns_per_op_after", "bytes_per_op_before", "bytes_per_op_after",
		"allocs_per_op_before", "allocs_per_op_after", "libraries_differ",
	}
	summary := record{"row": "trial"}
	summary.count("passed", int64(t.Passed))

	lines := [][]string{header}
	for _, rec := range slices.Concat(
		[]record{summary}, migrationRecords(t.Migration), testRecords(t.Tests), riskRecords(t.Risks), benchmarkRecords(t.Benchmarking),
	) {
		rec.text("candidate", t.Candidate.ID.String())
		rec.text("outcome", string(t.Outcome))
		lines = append(lines, lists.Map(header, func(column string) string { return rec[column] }))
	}
	return csv.NewWriter(out).WriteAll(lines)
}

func testRecords(tests result.Tests) []record {
	var records []record
	add := func(row, groupMessage string, listed []result.Test) {
		for _, test := range listed {
			rec := namedRecord(row, test.Package, test.Name)
			rec.place(test.File, test.Line)
			rec.text("reason", string(test.Reason))
			rec.text("message", cmp.Or(groupMessage, test.Message, test.Note))
			records = append(records, rec)
		}
	}
	for _, group := range tests.Broken {
		add("broken", group.Message, group.Tests)
	}
	add("already-failed", "", tests.AlreadyFailed)
	add("flaky", "", tests.Flaky)
	add("incomplete", "", tests.Incomplete)
	return records
}

func riskRecords(risks []result.Risk) []record {
	return lists.Map(risks, func(risk result.Risk) record {
		rec := namedRecord("risk", "", risk.Name)
		rec.place(risk.File, risk.Line)
		rec.text("reason", string(risk.Kind))
		rec.text("message", risk.Reason)
		return rec
	})
}

func benchmarkRecords(benchmarking result.Benchmarking) []record {
	var records []record
	for _, b := range benchmarking.Benchmarks {
		rec := namedRecord("benchmark", b.Package, b.Name)
		rec.count("cpu", int64(b.CPU))
		rec.interval("speedup", &b.Speedup)
		rec.flag("tied", b.Tied)
		rec.flag("libraries_differ", b.LibrariesDiffer)
		rec.cost("before", b.Before.BenchmarkCost)
		rec.cost("after", b.After.BenchmarkCost)
		records = append(records, rec)
	}
	for _, u := range benchmarking.Untimed {
		rec := namedRecord("untimed-benchmark", u.Package, u.Name)
		rec.text("reason", string(u.Reason))
		records = append(records, rec)
	}
	return records
}

func namedRecord(row, pkg, name string) record {
	rec := record{"row": row}
	rec.text("package", pkg)
	rec.text("name", name)
	return rec
}

func (rec record) place(file string, line int) {
	if file != "" {
		rec.text("file", file)
		rec.count("line", int64(line))
	}
}

func (rec record) cost(side string, c result.BenchmarkCost) {
	rec.number("ns_per_op_"+side, c.NsPerOp)
	rec.number("bytes_per_op_"+side, c.BytesPerOp)
	rec.number("allocs_per_op_"+side, c.AllocsPerOp)
}
