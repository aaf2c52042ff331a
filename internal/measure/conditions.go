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

// A Condition is one of a result's, with what its GC means.
type Condition struct {
	result.Condition
	Collector wire.GC
}

// Apply returns the program that runs under the condition.
func (c Condition) Apply(p process.Program) process.Program {
	p.CPU, p.Setting = c.CPU, wire.Setting{Goroutines: c.Goroutines, GC: c.Collector}
	return p
}

// SuitsCPP reports whether the condition asks for nothing that only Go has.
func (c Condition) SuitsCPP() bool { return c.Goroutines == 1 && c.Collector == wire.GC{} }

// Conditions returns every combination once, in the order given. Scaling is
// against one goroutine, so that level is added if it is missing.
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

// parseGC reads one setting of --gc, whose parts are joined by +.
func parseGC(setting string) (gc wire.GC, err error) {
	if setting == result.DefaultGC {
		return gc, nil
	}
	var seen []string
	for part := range strings.SplitSeq(setting, "+") {
		name, value, _ := strings.Cut(part, "=")
		switch {
		case slices.Contains(seen, name):
			err = fmt.Errorf("%s is there twice; to compare two values, separate them with a comma", name)
		case part == "each":
			gc.Each = true
		case part == "gogc=off":
			gc.Percent = -1
		case name == "gogc":
			if gc.Percent, err = strconv.Atoi(value); err != nil || gc.Percent < 1 || gc.Percent > 1e6 {
				err = errors.New("gogc takes a percentage from 1 to 1000000, or off, as in gogc=400")
			}
		case name == "limit":
			gc.Limit, err = units.ParseSize(value)
		case name == "live":
			gc.Live, err = units.ParseSize(value)
		default:
			err = fmt.Errorf("there is no such setting%s", suggest.HintOr(part, []string{"each", "gogc=" + value, "limit=" + value, "live=" + value},
				"use default, or any of each, gogc=400, limit=256MB and live=50MB, joined by +"))
		}
		if err != nil {
			return gc, fmt.Errorf("--gc %s: %w", cmp.Or(setting, `""`), err)
		}
		seen = append(seen, name)
	}
	return gc, nil
}

// CoreWarnings says where the conditions ask for more than the cores can give.
func CoreWarnings(conditions []Condition, cores int) []result.Warning {
	var mostCPU int
	var crowded []result.Condition
	for _, c := range conditions {
		mostCPU = max(mostCPU, c.CPU)
		if c.Goroutines > min(c.CPU, cores) {
			crowded = append(crowded, c.Condition)
		}
	}
	var warnings []result.Warning
	if len(crowded) > 0 {
		warnings = append(warnings, result.Warning{
			Code: result.MoreGoroutinesThanCores, Args: &result.WarningArgs{Conditions: crowded, Cores: cores},
		})
	}
	if mostCPU > cores {
		warnings = append(warnings, result.Warning{
			Code: result.MoreCPUThanCores, Args: &result.WarningArgs{Count: mostCPU, Cores: cores},
		})
	}
	return warnings
}
