package cost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Profiling says how to profile.
type Profiling struct {
	// Dir is where the files go, and Shown is how the user would name it.
	Dir, Shown string
	Condition  measure.Condition
	Time       time.Duration
	// Own has the import paths beneath which a marshaler is the user's.
	Own []string
}

// Profiles writes a CPU and a heap profile for each Go candidate and operation.
func (m *Meter) Profiles(ctx context.Context, p Profiling) ([]result.Profile, error) {
	if err := os.MkdirAll(p.Dir, 0o777); err != nil {
		return nil, err
	}
	rows := m.goRows(m.Timed.Ops)
	m.Begin("profiling", len(rows))
	documents := measure.Spread(m.Documents, p.Condition.Goroutines)
	return gather(rows, p.Condition.CPU, func(r row) (*result.Profile, error) {
		defer m.Done()
		var cpu, heap []byte
		if err := inFresh(ctx, p.Condition.Apply(r.Program), func(w *process.Worker) (err error) {
			// At 100 samples a second, a shorter profile would show nothing.
			calls := max(int(float64(max(p.Time, time.Second))/r.timing.NsPerOp), len(documents))
			if _, err = w.Load(ctx, r.timing.Op, documents); err == nil {
				_, err = w.Warm(ctx, len(documents), r.time(len(documents)))
			}
			if err == nil {
				cpu, heap, err = w.Profile(ctx, calls, r.time(calls))
			}
			return err
		}); err != nil {
			return nil, m.settle(err, Failure{Row: result.Row{Candidate: r.ID, Op: r.timing.Op, Condition: p.Condition.Condition}, Figure: result.FigureProfile})
		}
		parsed, err := profile.ParseData(cpu)
		if err != nil {
			return nil, fmt.Errorf("reading the profile of %s: %w", r.ID, err)
		}
		name := FileName(r.ID.String()) + "." + string(r.timing.Op)
		summary := hotspots(parsed, p.Own)
		summary.Candidate, summary.Op = r.ID, r.timing.Op
		summary.CPUFile, summary.HeapFile = filepath.Join(p.Shown, name+".cpu.pprof"), filepath.Join(p.Shown, name+".heap.pprof")
		return &summary, errors.Join(
			os.WriteFile(filepath.Join(p.Dir, name+".cpu.pprof"), cpu, 0o666), os.WriteFile(filepath.Join(p.Dir, name+".heap.pprof"), heap, 0o666))
	})
}

// FileName returns a name for a candidate's or a workload's files.
func FileName(id string) string { return strings.ReplaceAll(id, "/", "-") }

// marshalMethod matches the methods through which any of the libraries hands over to a type.
var marshalMethod = regexp.MustCompile(`\.((Marshal|Unmarshal)(JSON|Text|Binary|CBOR|Msgpack)|MarshalJSONTo|UnmarshalJSONFrom|Append(JSON|Text|Binary))$`)

// hotspots sums a CPU profile up.
func hotspots(p *profile.Profile, own []string) result.Profile {
	const listed = 5
	var summary result.Profile
	var inMarshalers int64
	self := map[string]int64{}
	for _, sample := range p.Sample {
		var stack []string
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack = append(stack, line.Function.Name)
			}
		}
		// On a busy machine, samples pile up where the runtime interrupts a function, whose time they are.
		if len(stack) > 1 && stack[0] == "runtime.asyncPreempt" {
			stack = stack[1:]
		}
		if len(stack) == 0 {
			continue
		}
		count := sample.Value[0]
		summary.Samples, self[stack[0]] = summary.Samples+count, self[stack[0]]+count
		if slices.ContainsFunc(stack, func(function string) bool { return marshalMethod.MatchString(function) && isBeneath(function, own) }) {
			inMarshalers += count
		}
	}
	share := func(count int64) float64 { return float64(count) / float64(max(summary.Samples, 1)) }
	summary.MarshalerShare, summary.Top = share(inMarshalers), []result.Hotspot{}
	functions := slices.SortedFunc(maps.Keys(self), func(a, b string) int { return cmp.Or(cmp.Compare(self[b], self[a]), cmp.Compare(a, b)) })
	for _, function := range functions[:min(len(functions), listed)] {
		summary.Top = append(summary.Top, result.Hotspot{Function: function, Share: share(self[function])})
	}
	return summary
}

// isBeneath reports whether a function's package is one of the paths, or lies beneath one.
func isBeneath(function string, paths []string) bool {
	// The linker escapes dots in the last element of a path.
	function = strings.ReplaceAll(function, "%2e", ".")
	return slices.ContainsFunc(paths, func(path string) bool {
		return strings.HasPrefix(function, path+".") || strings.HasPrefix(function, path+"/")
	})
}
