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

	"github.com/marshalbench/marshalbench/internal/callstack"
	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Profiling holds the options of [Meter.Profiles].
type Profiling struct {
	// Dir is the directory for the files. Shown is the same directory as it is shown to the user.
	Dir, Shown string
	Condition  measure.Condition
	// Time is how long each profile should run.
	Time time.Duration
	// Own has the import paths of the user's code. A marshaler in or beneath one counts as the user's.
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
	return measureInParallel(rows, p.Condition.CPU, func(r row) (*result.Profile, error) {
		defer m.Done()
		cpu, heap, err := recordProfiles(ctx, r, p, documents)
		if err != nil {
			return nil, m.recordFault(err, r.under(p.Condition.Condition), result.FigureProfile)
		}
		return saveProfiles(r, p, cpu, heap)
	})
}

// recordProfiles warms up a fresh worker, and returns its CPU and heap profiles.
func recordProfiles(ctx context.Context, r row, p Profiling, documents [][]byte) (cpu, heap []byte, err error) {
	// The profiler takes 100 samples a second, so less than a second would show nothing.
	duration := max(p.Time, time.Second)
	calls := max(int(float64(duration)/r.timing.NsPerOp), len(documents))
	err = withFreshWorker(ctx, p.Condition.Apply(r.Program), func(w *process.Worker) (err error) {
		if err := w.Load(ctx, r.timing.Op, documents); err != nil {
			return err
		}
		if _, err := w.Warm(ctx, len(documents), r.timeFor(len(documents))); err != nil {
			return err
		}
		cpu, heap, err = w.Profile(ctx, calls, r.timeFor(calls))
		return err
	})
	return cpu, heap, err
}

// saveProfiles writes a row's profiles to files, and returns their summary.
func saveProfiles(r row, p Profiling, cpu, heap []byte) (*result.Profile, error) {
	parsed, err := profile.ParseData(cpu)
	if err != nil {
		return nil, fmt.Errorf("reading the profile of %s: %w", r.ID, err)
	}
	name := FileName(r.ID.String()) + "." + string(r.timing.Op)
	cpuFile := name + ".cpu.pprof"
	heapFile := name + ".heap.pprof"

	summary := summarizeProfile(parsed, p.Own)
	summary.Candidate = r.ID
	summary.Op = r.timing.Op
	summary.CPUFile = filepath.Join(p.Shown, cpuFile)
	summary.HeapFile = filepath.Join(p.Shown, heapFile)

	cpuErr := os.WriteFile(filepath.Join(p.Dir, cpuFile), cpu, 0o666)
	heapErr := os.WriteFile(filepath.Join(p.Dir, heapFile), heap, 0o666)
	return &summary, errors.Join(cpuErr, heapErr)
}

// FileName turns the id of a candidate or a workload into a name for its files.
func FileName(id string) string {
	// Windows allows no colon in a name.
	return fspath.Shorten(strings.NewReplacer("/", "-", ":", "-").Replace(id))
}

// marshalMethod matches the names of the methods with which a type encodes or decodes itself.
var marshalMethod = regexp.MustCompile(
	`\.((Marshal|Unmarshal)(JSON|Text|Binary|CBOR|Msgpack)|MarshalJSONTo|UnmarshalJSONFrom|Append(JSON|Text|Binary))$`,
)

// summarizeProfile returns the functions in which a CPU profile has the most samples, and the
// share of samples within the user's marshalers. Own is as in [Profiling].
func summarizeProfile(p *profile.Profile, own []string) result.Profile {
	const maxHotspots = 5
	isUsersMarshaler := func(function string) bool {
		return marshalMethod.MatchString(function) && callstack.IsBeneath(function, own)
	}
	var total, inMarshalers int64
	selfSamples := map[string]int64{} // by function, without the functions that it calls
	for _, sample := range p.Sample {
		stack := callstack.Of(sample)
		if len(stack) == 0 {
			continue
		}
		count := sample.Value[0]
		total += count
		selfSamples[stack[0]] += count
		if slices.ContainsFunc(stack, isUsersMarshaler) {
			inMarshalers += count
		}
	}

	share := func(count int64) float64 { return float64(count) / float64(max(total, 1)) }
	summary := result.Profile{Samples: total, MarshalerShare: share(inMarshalers), Top: []result.Hotspot{}}
	busiestFirst := slices.SortedFunc(maps.Keys(selfSamples), func(a, b string) int {
		return cmp.Or(cmp.Compare(selfSamples[b], selfSamples[a]), cmp.Compare(a, b))
	})
	for _, function := range busiestFirst[:min(len(busiestFirst), maxHotspots)] {
		summary.Top = append(summary.Top, result.Hotspot{Function: function, Share: share(selfSamples[function])})
	}
	return summary
}
