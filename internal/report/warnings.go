package report

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func messagesOf(w *result.Workload) []string {
	return collect(w.Warnings, func(w result.Warning) string { return w.Message })
}

// warningsOf has those of one or two workloads in full, and for more only says where each kind is.
func warningsOf(all []result.Workload) []string {
	if len(all) == 1 {
		return messagesOf(&all[0])
	}
	if len(all) == 2 {
		return slices.Concat(collect(all, func(w result.Workload) []string {
			return collect(messagesOf(&w), func(message string) string { return w.Name + ": " + message })
		})...)
	}
	var codes []result.WarningCode
	names := map[result.WarningCode][]string{}
	for _, w := range all {
		for _, warning := range w.Warnings {
			codes, names[warning.Code] = append(codes, warning.Code), append(names[warning.Code], w.Name)
		}
	}
	return collect(distinct(codes), func(code result.WarningCode) string {
		return fmt.Sprintf("%q applies to %s", code, units.List(distinct(names[code]), 6))
	})
}
