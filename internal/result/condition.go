package result

import (
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/units"
)

// DefaultGC is the value of --gc that leaves the garbage collector as Go sets it up.
const DefaultGC = "default"

// A Condition is the runtime settings and the concurrency under which something is
// measured. Candidates are compared only under the same condition.
type Condition struct {
	// CPU is GOMAXPROCS, and Goroutines is how many call the library at once.
	CPU        int `json:"cpu"`
	Goroutines int `json:"goroutines"`
	// GC is the collector's settings, as --gc takes them.
	GC string `json:"gc"`
}

// DefaultCondition returns the default condition, which applies without --cpu, --goroutines and --gc.
func DefaultCondition() Condition { return Condition{CPU: 1, Goroutines: 1, GC: DefaultGC} }

// String describes how the condition differs from [DefaultCondition]. It is empty if it does not.
func (c Condition) String() string {
	var parts []string
	if c.CPU != 1 || c.Goroutines != 1 {
		parts = append(parts, units.Count(c.Goroutines, "goroutine"), "GOMAXPROCS "+strconv.Itoa(c.CPU))
	}
	if c.GC != DefaultGC {
		parts = append(parts, "gc "+c.GC)
	}
	return strings.Join(parts, ", ")
}

// Label adds the condition to the name of something that was measured under it.
func (c Condition) Label(name string) string {
	if c == DefaultCondition() {
		return name
	}
	return name + " (" + c.String() + ")"
}

// AllConditions returns the conditions that the workload was timed under. If it records
// none, that is [DefaultCondition] alone.
func (w *Workload) AllConditions() []Condition {
	if len(w.Conditions) == 0 {
		return []Condition{DefaultCondition()}
	}
	return w.Conditions
}

// MainCondition returns the condition that the recommendation is based on.
func (w *Workload) MainCondition() Condition { return w.AllConditions()[0] }
