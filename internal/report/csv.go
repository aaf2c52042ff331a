package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

func writeCSV(out io.Writer, r *result.Result, o Options) error {
	return compareCSV(out, []Stored{{Result: r}}, o)
}

// compareCSV writes one table, whose columns are the same whatever was measured.
// For several results, a last one names the file.
func compareCSV(out io.Writer, all []Stored, _ Options) error {
	header := csvColumns()
	if len(all) > 1 {
		header = append(header, "result")
	}
	lines := [][]string{header}
	for _, r := range all {
		for i := range r.Workloads {
			for _, rec := range records(r.Result, &r.Workloads[i]) {
				rec.text("result", r.Name)
				line := make([]string, len(header))
				for j, name := range header {
					line[j] = rec[name]
				}
				lines = append(lines, line)
			}
		}
	}
	return csv.NewWriter(out).WriteAll(lines)
}

// records has one for each candidate, operation and condition. One that was not
// timed at all still gets a record for its verdicts.
func records(r *result.Result, w *result.Workload) []record {
	ids := distinct(append(candidatesOf(w), collect(w.Timings, func(t result.Timing) string { return t.Candidate.String() })...))
	var all []record
	for _, op := range w.Ops {
		for _, under := range conditionsOf(w) {
			for _, id := range ids {
				if w.TimingAt(candidate.Parse(id), op, under) != nil || memoryOf(w, id, op, under) != nil || under == w.Main() && w.Check(candidate.Parse(id)) != nil {
					all = append(all, recordOf(r, w, id, op, under))
				}
			}
		}
	}
	return all
}

// A record is one line, by the names of its columns. What it lacks stays empty.
type record map[string]string

// formula matches the start of one, also after a semicolon, which is where a
// spreadsheet splits a line in much of the world.
var formula = regexp.MustCompile(`(^|;)([\pZ"]*[-=+@＝＋－＠])`)

func (rec record) text(name, text string) {
	rec[name] = formula.ReplaceAllString(terminal.Escape(text), "$1'$2")
}

func (rec record) number(name string, x float64) { rec[name] = decimal(x) }

func (rec record) count(name string, n int64) { rec[name] = strconv.FormatInt(n, 10) }

func (rec record) flag(name string, set bool) { rec[name] = strconv.FormatBool(set) }

func (rec record) interval(name string, i *result.Interval) {
	if i != nil {
		rec.number(name, i.Value)
		rec.number(name+"_low", i.Low)
		rec.number(name+"_high", i.High)
	}
}
