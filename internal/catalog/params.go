package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// SetParams applies settings such as clips=200 to the workloads that have the
// parameter, and refuses those that would make more than maxBytes of documents.
func SetParams(workloads []Workload, settings []string, maxBytes float64) error {
	for _, setting := range settings {
		if err := setParam(workloads, setting); err != nil {
			return fmt.Errorf("--param %s: %w", setting, err)
		}
	}
	for _, w := range workloads {
		if w.Bytes != nil && w.Bytes(w.Values) > maxBytes {
			return fmt.Errorf("with these parameters %s would have about %s of documents, and the limit is %s; choose smaller ones",
				w.Name, units.Size(w.Bytes(w.Values)), units.Size(maxBytes))
		}
	}
	return nil
}

func setParam(workloads []Workload, setting string) error {
	name, text, _ := strings.Cut(setting, "=")
	value, valueErr := strconv.Atoi(text)
	var known []string
	for _, w := range workloads {
		for _, p := range w.Params {
			if !slices.Contains(known, p.Name) {
				known = append(known, p.Name)
			}
			if p.Name != name {
				continue
			}
			if valueErr != nil || value < p.Least {
				return fmt.Errorf("%s takes a whole number of at least %d, as in %s=%d", name, p.Least, name, p.Default)
			}
			w.Values[name] = value
		}
	}
	switch {
	case len(known) == 0:
		return fmt.Errorf("%s has no parameters", workloads[0].Name)
	case !slices.Contains(known, name):
		return fmt.Errorf("unknown parameter %q%s", name, suggest.HintOr(name, known, "use one of "+strings.Join(known, ", ")))
	}
	return nil
}
