package check

import (
	"regexp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
)

// A kin is the probes that are skipped because others like them have ended the
// worker. Each such end costs a process, and a hang the whole timeout.
type kin struct {
	byCause  map[string][]probe.Probe
	families []string
	paths    []string
	// dead has the numbers of the probes that others build on in vain.
	dead map[int]bool
	cost int
}

const (
	// enoughOfOneCause is the number of faults after which their kin is skipped.
	enoughOfOneCause = 3
	// All probes are skipped at maxCost. A fault that runs into a limit costs more.
	maxCost, limitCost = 48, 4
)

func (k *kin) record(number int, p probe.Probe, fault *process.Fault) {
	if k.byCause == nil {
		k.byCause, k.dead = map[string][]probe.Probe{}, map[int]bool{}
	}
	k.dead[number] = true
	if k.cost++; fault.Limit {
		k.cost += limitCost - 1
	}
	cause := withoutNumbers(fault.Error())
	k.byCause[cause] = append(k.byCause[cause], p)
	alike := k.byCause[cause]
	if len(alike) < enoughOfOneCause {
		return
	}
	// What they have in common is the likely cause: the place, or else the kind of input.
	if p.Path != "" && !slices.ContainsFunc(alike, func(other probe.Probe) bool { return other.Path != p.Path }) &&
		slices.ContainsFunc(alike, func(other probe.Probe) bool { return other.Family != p.Family }) {
		k.paths = append(k.paths, p.Path)
		return
	}
	for _, other := range alike {
		k.families = append(k.families, other.Family)
	}
}

func (k *kin) exhausted() bool { return k.cost >= maxCost }

func (k *kin) skips(number int, p probe.Probe) bool {
	if p.Background != 0 && k.dead[p.Background] {
		k.dead[number] = true
		return true
	}
	return k.exhausted() || slices.Contains(k.families, p.Family) || slices.Contains(k.paths, p.Path)
}

var numbers = regexp.MustCompile(`0x[0-9a-f]+|\d+`)

// withoutNumbers returns a message without its indexes, lengths and addresses.
func withoutNumbers(message string) string { return numbers.ReplaceAllString(message, "") }
