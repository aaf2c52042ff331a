package measure

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A Condition is a number of processors, a number of goroutines and a setting of the garbage
// collector, under which candidates are timed.
type Condition struct {
	result.Condition
	// Collector is the parsed form of the text in GC.
	Collector wire.GC
}

// Apply returns a copy of the program that runs under the condition.
func (c Condition) Apply(p process.Program) process.Program {
	p.CPU = c.CPU
	p.Setting = wire.Setting{Goroutines: c.Goroutines, GC: c.Collector}
	return p
}

// SuitsCPP reports whether a C++ candidate can run under the condition. It has neither
// goroutines nor a garbage collector.
func (c Condition) SuitsCPP() bool { return c.Goroutines == 1 && c.Collector == wire.GC{} }

func (c Condition) isParallel() bool { return c.CPU > 1 || c.Goroutines > 1 }

// Conditions returns each combination of the values of --cpu, --goroutines and --gc once, in
// the order given. Scaling is measured against one goroutine, so that is added if it is missing.
func Conditions(cpus, goroutines []int, settings []string) ([]Condition, error) {
	var all []Condition
	for _, cpu := range cpus {
		for _, setting := range settings {
			collector, err := parseGC(setting)
			if err != nil {
				return nil, err
			}
			for _, n := range append(slices.Clone(goroutines), 1) {
				c := Condition{result.Condition{CPU: cpu, Goroutines: n, GC: setting}, collector}
				if !slices.Contains(all, c) {
					all = append(all, c)
				}
			}
		}
	}
	return all, nil
}

// parseGC parses one setting of --gc, such as gogc=off+limit=1GB.
func parseGC(setting string) (wire.GC, error) {
	var gc wire.GC
	if setting == result.DefaultGC {
		return gc, nil
	}
	var seen []string
	for part := range strings.SplitSeq(setting, "+") {
		name, _, _ := strings.Cut(part, "=")
		var err error
		if slices.Contains(seen, name) {
			err = fmt.Errorf("%s is there twice; to compare two values, separate them with a comma", name)
		} else {
			err = applyGCPart(&gc, part)
		}
		if err != nil {
			return gc, fmt.Errorf("--gc %s: %w", cmp.Or(setting, `""`), err)
		}
		seen = append(seen, name)
	}
	return gc, nil
}

// applyGCPart parses one part of a setting, such as limit=1GB, into gc.
func applyGCPart(gc *wire.GC, part string) (err error) {
	name, value, _ := strings.Cut(part, "=")
	switch {
	case part == "each":
		gc.Each = true
	case part == "gogc=off":
		gc.Percent = -1
	case name == "gogc":
		gc.Percent, err = strconv.Atoi(value)
		if err != nil || gc.Percent < 1 || gc.Percent > 1e6 {
			return errors.New("gogc takes a percentage from 1 to 1000000, or off, as in gogc=400")
		}
	case name == "limit":
		gc.Limit, err = units.ParseSize(value)
	case name == "live":
		gc.Live, err = units.ParseSize(value)
	default:
		known := []string{"each", "gogc=" + value, "limit=" + value, "live=" + value}
		const usage = "use default, or any of each, gogc=400, limit=256MB and live=50MB, joined by +"
		return fmt.Errorf("there is no such setting%s", suggest.HintOr(part, known, usage))
	}
	return err
}

// CoreWarnings warns of conditions with more goroutines than can run at once, or with more
// processors than the machine has cores.
func CoreWarnings(conditions []Condition, cores int) []result.Warning {
	var maxCPU int
	var oversubscribed []result.Condition
	for _, c := range conditions {
		maxCPU = max(maxCPU, c.CPU)
		if c.Goroutines > min(c.CPU, cores) {
			oversubscribed = append(oversubscribed, c.Condition)
		}
	}
	var warnings []result.Warning
	if len(oversubscribed) > 0 {
		warnings = append(warnings, result.Warning{
			Code: result.MoreGoroutinesThanCores, Args: &result.WarningArgs{Conditions: oversubscribed, Cores: cores},
		})
	}
	if maxCPU > cores {
		warnings = append(warnings, result.Warning{
			Code: result.MoreCPUThanCores, Args: &result.WarningArgs{Count: maxCPU, Cores: cores},
		})
	}
	return warnings
}
