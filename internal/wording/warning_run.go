package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// aboutRun words the warnings about the machine and the measuring, and returns "" for any other.
func aboutRun(w result.Warning, baseline candidate.ID) string {
	a := w.Args
	switch w.Code {
	case result.Instrumented:
		return "GOFLAGS has " + strings.Join(a.Settings, " and ") +
			", which changes the speed of some libraries more than that of others; leave it out unless production has it too"
	case result.Noisy:
		return fmt.Sprintf("this machine is noisy: the baseline against itself was uncertain by %.1f%%; "+
			"close other programs, or try --time %s", 100*a.Share, a.Time)
	case result.FewCollections:
		return fmt.Sprintf("the run was too short to include a fair share of garbage collection for %s; try --time %s",
			rows(a.Rows, 4), a.Time)
	case result.MoreGoroutinesThanCores:
		var loads []string
		for _, c := range a.Conditions {
			load := fmt.Sprintf("%d on %s", c.Goroutines, units.Count(min(c.CPU, a.Cores), "core"))
			if !slices.Contains(loads, load) {
				loads = append(loads, load)
			}
		}
		return "there are more goroutines than cores (" + units.List(loads, 4) +
			"), so they take turns, and throughput cannot scale past the number of cores"
	case result.MoreCPUThanCores:
		return fmt.Sprintf("--cpu %d is more than this machine's %s, so it does not show what a machine with %[1]d would",
			a.Count, units.Count(a.Cores, "core"))
	case result.NotMeasured:
		return notMeasured(a, baseline)
	}
	return ""
}

func notMeasured(a *result.WarningArgs, baseline candidate.ID) string {
	figure := string(a.Figure)
	switch a.Figure {
	case result.FigurePeakRSS:
		return "peak resident memory is left out, because this system cannot tell it for one pass"
	case result.FigureGCShare:
		return "the collector's share is left out, because this system's processor clock is too coarse"
	case result.FigureDocumentTime:
		return fmt.Sprintf("%d of %s are refused by a side and were not timed, the first at %s",
			a.Count, units.Count(a.Total, "document"), strings.Join(a.Samples, ", "))
	case result.FigureFirstCall:
		figure = "first call"
	case result.FigureConversion:
		figure = "time with conversion"
	case result.FigureStreamMemory:
		figure = "memory on a large array"
	}

	who := rows(a.Rows, 6)
	isBaseline := func(row result.Row) bool { return row.Candidate == baseline || row.Candidate.AtBase }
	if a.Figure == result.FigureTime && slices.ContainsFunc(a.Rows, isBaseline) {
		who += ", and so that of the others,"
	}
	reason := Fault(a.Cause)
	if a.Limit != "" {
		reason += ": " + a.Limit
	}
	return fmt.Sprintf("the %s of %s was not measured: it %s", figure, who, reason)
}
