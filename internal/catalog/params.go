package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// SetParams applies settings such as clips=200 to every workload that has the parameter.
// It returns an error if a workload would then generate more than maxBytes of documents.
func SetParams(workloads []Workload, settings []string, maxBytes float64) error {
	for _, setting := range settings {
		if err := setParam(workloads, setting); err != nil {
			return fmt.Errorf("--param %s: %w", setting, err)
		}
	}
	for _, w := range workloads {
		if w.Bytes == nil {
			continue
		}
		if size := w.Bytes(w.Values); size > maxBytes {
			return fmt.Errorf("with these parameters %s would have about %s of documents, and the limit is %s; "+
				"choose smaller ones", w.Name, units.Size(size), units.Size(maxBytes))
		}
	}
	return nil
}

// setParam applies one setting of the form NAME=N.
func setParam(workloads []Workload, setting string) error {
	name, valueText, _ := strings.Cut(setting, "=")
	known := paramNames(workloads)
	if len(known) == 0 {
		return fmt.Errorf("%s has no parameters", workloads[0].Name)
	}
	if !slices.Contains(known, name) {
		hint := suggest.HintOr(name, known, "use one of "+strings.Join(known, ", "))
		return fmt.Errorf("unknown parameter %q%s", name, hint)
	}

	for _, w := range workloads {
		for _, param := range w.Params {
			if param.Name != name {
				continue
			}
			value, err := strconv.Atoi(valueText)
			if err != nil || value < param.Least {
				return fmt.Errorf("%s takes a whole number of at least %d, as in %s=%d",
					name, param.Least, name, param.Default)
			}
			w.Values[name] = value
		}
	}
	return nil
}

// paramNames returns the names of the workloads' parameters, without duplicates.
func paramNames(workloads []Workload) []string {
	var names []string
	for _, w := range workloads {
		for _, param := range w.Params {
			if !slices.Contains(names, param.Name) {
				names = append(names, param.Name)
			}
		}
	}
	return names
}
