package result

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/units"
)

// DefaultGC names the collector's own settings.
const DefaultGC = "default"

// A Condition is the circumstances of a measurement. Candidates are compared only under the same one.
type Condition struct {
	// CPU is GOMAXPROCS, and Goroutines is how many call the library at once.
	CPU        int `json:"cpu"`
	Goroutines int `json:"goroutines"`
	// GC is the collector's settings, as --gc takes them.
	GC string `json:"gc"`
}

// Plain returns the condition of a run that asks for no other.
func Plain() Condition { return Condition{CPU: 1, Goroutines: 1, GC: DefaultGC} }

// String describes the condition, and is empty for the plain one.
func (c Condition) String() string {
	var parts []string
	if c.CPU != 1 || c.Goroutines != 1 {
		parts = append(parts, units.Count(c.Goroutines, "goroutine")+" on "+units.Count(c.CPU, "core"))
	}
	if c.GC != DefaultGC {
		parts = append(parts, "gc "+c.GC)
	}
	return strings.Join(parts, ", ")
}

// Main returns the condition that the recommendation goes by, which is the first.
func (w *Workload) Main() Condition {
	if len(w.Conditions) == 0 {
		return Plain()
	}
	return w.Conditions[0]
}
