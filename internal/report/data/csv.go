package data

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// WriteCSV writes one table, whose columns are the same whatever was measured.
// For several results, a last column names the file.
func WriteCSV(out io.Writer, all []compose.Stored) error {
	header := csvColumns()
	if len(all) > 1 {
		header = append(header, "result")
	}
	lines := [][]string{header}
	for _, r := range all {
		for _, rec := range records(r.Result) {
			rec.text("result", r.Name)
			lines = append(lines, lists.Map(header, func(column string) string { return rec[column] }))
		}
	}
	return csv.NewWriter(out).WriteAll(lines)
}

// records returns those of all workloads, and then one for each workload that ended in an error.
func records(r *result.Result) []record {
	var all []record
	for i := range r.Workloads {
		all = append(all, workloadRecords(r, &r.Workloads[i])...)
	}
	for _, f := range r.Failures {
		rec := runRecord(r)
		rec.text("workload", f.Workload)
		rec.text("error", f.Message)
		all = append(all, rec)
	}
	return append(all, skippedRecords(r)...)
}

// skippedRecords has one for each type that an audit could not check.
func skippedRecords(r *result.Result) []record {
	if r.Audit == nil {
		return nil
	}
	var all []record
	for _, t := range r.Audit.Types {
		if !t.Checked {
			rec := runRecord(r)
			rec.text("workload", t.Name)
			rec.text("error", cmp.Or(t.Reason, string(t.Skip.Code)))
			all = append(all, rec)
		}
	}
	return all
}

// workloadRecords has one for each candidate, operation and condition that was measured.
// A candidate that was not timed still gets one under the main condition, for its verdicts.
func workloadRecords(r *result.Result, w *result.Workload) []record {
	ids := lookup.Candidates(w)
	for _, t := range w.Timings {
		ids = append(ids, t.Candidate)
	}
	ids = lists.Distinct(ids)

	var all []record
	for _, op := range w.Ops {
		for _, under := range lookup.Conditions(w) {
			for _, id := range ids {
				measured := w.TimingAt(id, op, under) != nil || lookup.Memory(w, id, op, under) != nil
				if measured || (under == w.MainCondition() && w.Check(id) != nil) {
					all = append(all, candidateRecord(r, w, id, op, under))
				}
			}
		}
	}
	return all
}

// A record is one line, by the names of its columns. What it lacks stays empty.
type record map[string]string

// formulaStart matches what a spreadsheet would take for the start of a formula. That may
// follow a semicolon too, since in much of the world a spreadsheet splits lines there.
var formulaStart = regexp.MustCompile(`(^|;)([\pZ"]*[-=+@＝＋－＠])`)

// text puts an apostrophe before a formula, which makes a spreadsheet show it as text.
func (rec record) text(name, text string) {
	rec[name] = formulaStart.ReplaceAllString(terminal.Escape(text), "$1'$2")
}

func (rec record) number(name string, x float64) { rec[name] = units.Exact(x) }

func (rec record) count(name string, n int64) { rec[name] = strconv.FormatInt(n, 10) }

func (rec record) flag(name string, set bool) { rec[name] = strconv.FormatBool(set) }

func (rec record) interval(name string, i *result.Interval) {
	if i != nil {
		rec.number(name, i.Value)
		rec.number(name+"_low", i.Low)
		rec.number(name+"_high", i.High)
	}
}
