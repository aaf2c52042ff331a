package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// This file is about targets whose marshalers call another library than encoding/json. That
// library then does the work in every candidate that swaps only the outer call.

// libraryUses returns the libraries that a target's marshalers call, or nil if that is only
// encoding/json. stayed has the places that the baseline's deep swap has left as they are.
func libraryUses(reach swap.Reach, stayed []result.Site) []result.LibraryUse {
	var uses []result.LibraryUse
	for _, calls := range lists.GroupBy(reach.Reached, func(c swap.Call) candidate.ID { return c.From }) {
		use := result.LibraryUse{Library: calls[0].From, Site: calls[0].Site.Site}
		for _, c := range calls {
			use.Ops = append(use.Ops, c.Op)
			use.Stays = use.Stays || c.Source == "" // no rewrite starts from json/v2 itself, or from jettison
			use.Stays = use.Stays || slices.ContainsFunc(stayed, func(s result.Site) bool { return s.Compare(c.Site.Site) == 0 })
		}
		slices.Sort(use.Ops)
		use.Ops = slices.Compact(use.Ops)
		uses = append(uses, use)
	}
	// Of a marshaler in a dependency, only the imports are known.
	for _, sites := range lists.GroupBy(reach.Foreign, func(s swap.Site) candidate.ID { return s.From }) {
		if !sites[0].From.IsStandard() {
			uses = append(uses, result.LibraryUse{Library: sites[0].From, Site: sites[0].Site, Stays: true})
		}
	}
	if !slices.ContainsFunc(uses, result.LibraryUse.IsOfOtherLibrary) {
		return nil
	}
	return uses
}

// marshalerLibraryWarnings warns of each library that runs inside the marshalers in a row that is
// named after another. rows has the ids of the baseline and of the candidates.
func marshalerLibraryWarnings(target string, uses []result.LibraryUse, rows []candidate.ID) []result.Warning {
	var warnings []result.Warning
	for _, use := range lists.Filter(uses, result.LibraryUse.IsOfOtherLibrary) {
		runsIn := lists.Filter(rows, use.RunsIn)
		if slices.ContainsFunc(runsIn, func(id candidate.ID) bool { return !use.IsOf(id) }) {
			args := &result.WarningArgs{Target: target, Use: &use, Candidates: runsIn, Total: len(rows)}
			warnings = append(warnings, result.Warning{Code: result.MarshalersUseLibrary, Args: args})
		}
	}
	return warnings
}

// noteMarshalerLibraries records which libraries the plan's marshalers call, and warns of them.
func (d *draft) noteMarshalerLibraries(p plan, candidates []plannedCandidate) {
	d.MarshalersUse = libraryUses(p.code.Reach, p.baseline.unswappedSites())
	rows := []candidate.ID{p.baseline.id}
	for _, c := range candidates {
		if c.unavailable == "" {
			rows = append(rows, c.id)
		}
	}
	d.warn(marshalerLibraryWarnings(p.target.Name, d.MarshalersUse, rows)...)
}

// callsOnly reports whether all the calls in a target's marshalers are of a candidate's library
// and configuration, and there is one. Its outer form is then the same as its deep one.
func callsOnly(reach swap.Reach, id candidate.ID) bool {
	isOfAnother := func(c swap.Call) bool { return c.Custom || !c.From.HasConfigOf(id) }
	return len(reach.Reached) > 0 && !slices.ContainsFunc(reach.Reached, isOfAnother)
}
