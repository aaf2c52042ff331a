package main

import (
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func figures() template.FuncMap {
	return template.FuncMap{
		"speedup": func(t *result.Timing) string { return times(t.Speedup.Value) },
		"allocs":  func(t *result.Timing) string { return fmt.Sprintf("%.0f", t.AllocsPerOp) },
		"size":    func(t *result.Timing) string { return units.Size(float64(t.EncodedBytes)) },
		// over is how many times as long the first takes.
		"over": func(a, b *result.Timing) string { return times(a.NsPerOp / b.NsPerOp) },
		// gain is for two workloads with the same baseline, whose speed-ups are free of the machine's drift.
		"gain":  func(a, b *result.Timing) string { return times(a.Speedup.Value / b.Speedup.Value) },
		"times": times,
		"bytes": func(n int64) string { return units.Size(float64(n)) },
	}
}

func times(ratio float64) string { return units.Digits(ratio) + "×" }

// A run is a stored result. The template names a *place* in it as "WORKLOAD OP",
// followed by "cpu=N", "goroutines=N" or "gc=NAME" where that is not the first condition's.
type run struct{ *result.Result }

type place struct {
	*result.Workload
	op        result.Op
	condition result.Condition
}

func (r run) place(name string) (place, error) {
	words := strings.Fields(name)
	i := slices.IndexFunc(r.Workloads, func(w result.Workload) bool { return w.Name == words[0] })
	if i < 0 || len(words) < 2 {
		return place{}, fmt.Errorf("there is no %q", name)
	}
	p := place{&r.Workloads[i], result.Op(words[1]), r.Workloads[i].Main()}
	for _, setting := range words[2:] {
		key, value, _ := strings.Cut(setting, "=")
		if _, err := fmt.Sscan(value, map[string]any{"cpu": &p.condition.CPU, "goroutines": &p.condition.Goroutines, "gc": &p.condition.GC}[key]); err != nil {
			return place{}, fmt.Errorf("%s: %w", setting, err)
		}
	}
	return p, nil
}

// At returns a candidate's timing.
func (r run) At(name, id string) (*result.Timing, error) {
	p, err := r.place(name)
	if err != nil {
		return nil, err
	}
	if t := p.TimingAt(candidate.Parse(id), p.op, p.condition); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%s has no timing of %s", name, id)
}

// MemoryAt returns a candidate's memory.
func (r run) MemoryAt(name, id string) (result.Memory, error) {
	p, err := r.place(name)
	if err != nil {
		return result.Memory{}, err
	}
	for _, m := range p.Memory {
		if m.Candidate == candidate.Parse(id) && m.Op == p.op && m.Condition == p.condition {
			return m, nil
		}
	}
	return result.Memory{}, fmt.Errorf("%s has no memory of %s", name, id)
}

// Speedups returns a table with a row for each candidate and a column for each place.
func (r run) Speedups(ids string, places ...string) (string, error) {
	return r.table(ids, places, func(p place, _, id string) (string, error) {
		t := p.TimingAt(candidate.Parse(id), p.op, p.condition)
		switch {
		case t == nil:
			return "", nil
		case t.Candidate == p.Baseline:
			return units.Time(t.NsPerOp), nil
		}
		text := fmt.Sprintf("%s ±%.0f%%", times(t.Speedup.Value), 100*(t.Speedup.High/t.Speedup.Value-1))
		if !p.Check(candidate.Parse(id)).Samples.Matches() {
			text = "(" + text + ")"
		}
		return text, nil
	})
}

// Footprints is like Speedups, for the megabytes that are allocated, retained and at the heap's peak.
func (r run) Footprints(ids string, places ...string) (string, error) {
	return r.table(ids, places, func(_ place, name, id string) (string, error) {
		m, err := r.MemoryAt(name, id)
		return fmt.Sprintf("%.1f / %.1f / %.1f", float64(m.AllocatedBytes)/1e6, float64(m.RetainedBytes)/1e6, float64(m.PeakHeapBytes)/1e6), err
	})
}

func (r run) table(ids string, names []string, cell func(p place, name, id string) (string, error)) (string, error) {
	lines := []string{"| |", "|---|"}
	for _, name := range names {
		// The section's heading has the family.
		_, title, _ := strings.Cut(name, "/")
		lines[0], lines[1] = lines[0]+" "+title+" |", lines[1]+"--:|"
	}
	for id := range strings.FieldsSeq(ids) {
		cells := []string{id}
		for _, name := range names {
			p, err := r.place(name)
			if err != nil {
				return "", err
			}
			text, err := cell(p, name, id)
			if err != nil {
				return "", err
			}
			cells = append(cells, text)
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	return strings.Join(lines, "\n"), nil
}
