package benchmark

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/marshalbench/marshalbench/internal/result"
)

// runsPerProcess is how often one process runs each benchmark. Only the last run counts. The first
// pays for all that a library does once for each type, which can take longer than the whole run.
const runsPerProcess = 2

// A status is how a benchmark ended in one process.
type status int

const (
	passed status = iota
	skipped
	failed
	timedOut
)

// An observation is what one process showed of one benchmark.
type observation struct {
	name   string
	status status
	// output is kept unless the benchmark passed.
	output string
	// lines counts its lines of results. A benchmark that has sub-benchmarks prints none.
	lines int
	// runs has the runs that count, by GOMAXPROCS.
	runs map[int]result.BenchmarkRun
}

// marker is what -test.v=test2json puts before each line of package testing's own, other than results.
const marker = "\x16"

var (
	// label matches the rest of a line of results after the benchmark's name, up to its figures.
	label = regexp.MustCompile(`^(?:-(\d+))? *\t`)
	// figures matches the rest of that line.
	figures = regexp.MustCompile(`\d+\t.* allocs/op$`)
)

// An outputReader follows the output of a test binary that runs one benchmark function. The
// benchmark's own output is mixed in, and may come in the middle of any line.
type outputReader struct {
	// function is the benchmark function's name. progress is called when a benchmark starts or reports.
	function string
	progress func()

	// seen has the benchmarks in the order in which they started. The last one is running.
	seen []*observation
	// cpu is GOMAXPROCS from a label whose figures have yet to come, or else 0.
	cpu int
	// printed has the other output since the last benchmark started or failed.
	printed excerpt
	// finished is set once package testing has printed its verdict.
	finished bool
	// partial is the start of a line.
	partial []byte
}

func (r *outputReader) Write(data []byte) (int, error) {
	// Of a longer line the end is kept, where a marker or a result would be.
	const longestLine = 64 << 10
	for piece := range bytes.Lines(data) {
		r.partial = append(r.partial, piece...)
		r.partial = r.partial[max(0, len(r.partial)-longestLine):]
		if bytes.HasSuffix(piece, []byte("\n")) {
			r.flush()
		}
	}
	return len(data), nil
}

// flush reads what there is of the current line.
func (r *outputReader) flush() {
	line := strings.TrimRight(string(r.partial), "\r\n")
	r.partial = r.partial[:0]
	if i := strings.LastIndex(line, marker); i >= 0 {
		r.printed.add(line[:i])
		r.readEvent(line[i+len(marker):])
	} else if !r.readResult(line) {
		r.printed.add(line)
	}
}

func (r *outputReader) readEvent(line string) {
	if line == "PASS" || line == "FAIL" {
		r.finished = true
	}
	fields := strings.Fields(line)
	if len(fields) != 3 || !strings.HasPrefix(fields[2], r.function) {
		return
	}
	switch name := fields[2]; fields[1] {
	case "RUN":
		r.seen = append(r.seen, &observation{name: name, runs: map[int]result.BenchmarkRun{}})
		r.printed = excerpt{ignored: name}
		r.progress()
	case "SKIP:":
		r.end(r.named(name), skipped)
	case "FAIL:":
		// A failure is passed on to the benchmarks above it, which are not to blame.
		o := r.named(name)
		isFailedChild := func(other *observation) bool { return other.status == failed && isWithin(other.name, o.name) }
		if !slices.ContainsFunc(r.seen, isFailedChild) {
			r.end(o, failed)
		}
	}
}

// named returns the benchmark that has a name, which may have a suffix for GOMAXPROCS.
func (r *outputReader) named(name string) *observation {
	for _, o := range slices.Backward(r.seen) {
		suffix, ok := strings.CutPrefix(name, o.name)
		isRunning := o == r.seen[len(r.seen)-1]
		if ok && (suffix == "" || isRunning && label.MatchString(suffix+"\t")) {
			return o
		}
	}
	r.seen = append(r.seen, &observation{name: name})
	return r.seen[len(r.seen)-1]
}

// end records how a benchmark ended, unless something as bad is already known of it.
func (r *outputReader) end(o *observation, how status) {
	if how > o.status {
		o.status = how
		o.output = r.printed.String()
	}
	r.printed = excerpt{}
}

// readResult reports whether a line has the label of a result, its figures, or both.
func (r *outputReader) readResult(line string) bool {
	if len(r.seen) == 0 {
		return false
	}
	current := r.seen[len(r.seen)-1]
	hasLabel := false
	if i := strings.LastIndex(line, current.name); i >= 0 {
		if match := label.FindStringSubmatch(line[i+len(current.name):]); match != nil {
			hasLabel = true
			r.cpu, _ = strconv.Atoi(cmp.Or(match[1], "1"))
			line = line[i+len(current.name)+len(match[0]):]
		}
	}
	text := figures.FindString(line)
	if r.cpu == 0 || text == "" {
		return hasLabel
	}
	current.lines++
	if run, ok := parseFigures(text); ok && current.lines%runsPerProcess == 0 {
		current.runs[r.cpu] = run
	}
	r.cpu = 0
	r.progress()
	return true
}

// parseFigures reads a line of results without its name. ok is false if it has no time.
func parseFigures(text string) (run result.BenchmarkRun, ok bool) {
	reader := benchfmt.NewReader(strings.NewReader("Benchmark\t"+text), "")
	if !reader.Scan() {
		return run, false
	}
	parsed, ok := reader.Result().(*benchfmt.Result)
	if !ok {
		return run, false
	}
	run.Iterations = parsed.Iters
	for _, v := range parsed.Values {
		switch {
		case v.OrigUnit == "ns/op": // benchfmt has turned it into seconds
			run.NsPerOp = v.OrigValue
		case v.Unit == "B/op":
			run.BytesPerOp = v.Value
		case v.Unit == "allocs/op":
			run.AllocsPerOp = v.Value
		}
	}
	return run, run.IsPossible()
}

// blame records that the process crashed or hung, and returns the benchmark that this counts against:
// the one that was running. Between two sub-benchmarks, and outside all benchmarks, that is the function.
func (r *outputReader) blame(how status) *observation {
	if len(r.seen) > 0 {
		current := r.seen[len(r.seen)-1]
		hasFinished := current.status != passed || current.lines > 0 && current.lines%runsPerProcess == 0
		if !hasFinished {
			r.end(current, how)
			return current
		}
	}
	function := r.named(r.function)
	r.end(function, how)
	return function
}

// isWithin reports whether a benchmark is a sub-benchmark of another, at any depth.
func isWithin(name, parent string) bool { return strings.HasPrefix(name, parent+"/") }
