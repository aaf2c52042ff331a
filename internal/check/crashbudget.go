package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A crashBudget bounds how often probes may end one worker. Each crash costs a new
// process, and each hang the whole timeout. Once a few probes have ended the worker
// in the same way, others like them are skipped.
type crashBudget struct {
	// byMessage has the probes that ended the worker, by the fault's message.
	byMessage map[string][]probe.Probe
	// Probes of skippedFamilies, and at skippedPaths, are skipped.
	skippedFamilies []family.Family
	skippedPaths    []string
	// fatal has the numbers of the probes that ended the worker, or build on one that did.
	fatal map[int]bool
	spent int
}

const (
	// faultsOfOneCause is the number of alike faults after which similar probes are skipped.
	faultsOfOneCause = 3
	// A crash spends 1 of the wholeBudget, and passing a limit spends limitCost.
	wholeBudget = 48
	limitCost   = 4
)

// spend notes that the probe with a number has ended the worker.
func (b *crashBudget) spend(number int, p probe.Probe, fault *process.Fault) {
	if b.byMessage == nil {
		b.byMessage = map[string][]probe.Probe{}
		b.fatal = map[int]bool{}
	}
	b.fatal[number] = true
	if fault.Limit {
		b.spent += limitCost
	} else {
		b.spent++
	}

	message := string(fault.Cause) + withoutNumbers(fault.Detail)
	b.byMessage[message] = append(b.byMessage[message], p)
	alike := b.byMessage[message]
	if len(alike) < faultsOfOneCause {
		return
	}
	// What they have in common is the likely cause: the place, or else the kind of input.
	samePath := !slices.ContainsFunc(alike, func(other probe.Probe) bool { return other.Path != p.Path })
	sameFamily := !slices.ContainsFunc(alike, func(other probe.Probe) bool { return other.Family != p.Family })
	if p.Path != "" && samePath && !sameFamily {
		b.skippedPaths = append(b.skippedPaths, p.Path)
		return
	}
	for _, other := range alike {
		b.skippedFamilies = append(b.skippedFamilies, other.Family)
	}
}

// exhausted reports whether all further probes are skipped.
func (b *crashBudget) exhausted() bool { return b.spent >= wholeBudget }

// skips reports whether to skip the probe with a number. It must be asked in the
// order of the numbers, since it also skips all that builds on a fatal probe.
func (b *crashBudget) skips(number int, p probe.Probe) bool {
	if p.Background != 0 && b.fatal[p.Background] {
		b.fatal[number] = true
		return true
	}
	return b.exhausted() || slices.Contains(b.skippedFamilies, p.Family) || slices.Contains(b.skippedPaths, p.Path)
}

// hasFault reports whether a candidate already has a finding for a fault, whatever input brought it out.
func (c *runningCandidate) hasFault(op result.Op, fault *process.Fault) bool {
	m := faultMismatch(fault)
	return slices.ContainsFunc(c.Check.Findings, func(f result.Finding) bool {
		return f.Op.Decodes() == op.Decodes() && f.Kind == m.kind && withoutNumbers(f.Got) == withoutNumbers(m.Got)
	})
}
