package swap

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// checkOutput reports the configurations that write ordinary data otherwise than the new one.
// That concerns every call which encodes, so each configuration is reported once, at the first.
func (r *riskFinder) checkOutput() {
	var origins []*origin
	calls := map[candidate.ID][]use{}
	for _, u := range r.swappedEncodingUses() {
		// The settings of a frozen Config are carried over, or reported one by one.
		presets := lists.Filter(u.origins, func(o *origin) bool { return !o.isFrozen })
		for _, same := range lists.GroupBy(presets, (*origin).id) {
			id := same[0].id()
			if calls[id] == nil {
				origins = append(origins, same[0])
			}
			calls[id] = append(calls[id], u)
		}
	}
	for _, o := range origins {
		changes := r.rules.OutputChanges(o.source, o.config)
		if len(changes) == 0 {
			continue
		}
		all := calls[o.id()]
		r.add(result.OtherBehavior, all[0].expr.Pos(), all[0].label(),
			"the output of %s changes in %s, starting here: %s; %s",
			o.id().Title(), units.Count(len(all), "place"), strings.Join(lists.Map(changes, describeOutputChange), ", "),
			r.outputAdvice(o.id(), changes))
	}
}

// outputAdvice returns the command that prevents some changes of the output, or else one that shows them.
func (r *riskFinder) outputAdvice(from candidate.ID, changes []catalog.OutputChange) string {
	to := r.rules.ID
	if r.rules.IsAuto() {
		var canPrevent bool
		to, canPrevent = r.rules.AutoWithout(changes)
		if canPrevent {
			return "to keep it, try " + to.String()
		}
	}
	return "to see it on your data: marshalbench audit --baseline " + from.String() + " --libs " + to.String()
}

// swappedEncodingUses returns the swapped calls outside tests that encode, and the API values that are only handed on.
func (r *riskFinder) swappedEncodingUses() []use {
	var found []use
	for _, f := range r.program.files {
		for _, u := range f.uses {
			isHandedOn := u.form == apiValue && !slices.ContainsFunc(u.origins, func(o *origin) bool { return o.isCalled })
			if !f.isTest() && (u.operation() == wire.Encode || isHandedOn) && r.rewriter.isSwapped(u) {
				found = append(found, u)
			}
		}
	}
	return found
}

func describeOutputChange(change catalog.OutputChange) string {
	return map[catalog.OutputChange]string{
		catalog.StartsEscapingHTML:   "HTML characters become escaped",
		catalog.StopsEscapingHTML:    "HTML characters are no longer escaped",
		catalog.StartsRoundingFloats: "floats are rounded to 6 decimals",
		catalog.StopsRoundingFloats:  "floats are no longer rounded to 6 decimals",
		catalog.StopsSortingKeys:     "map keys are no longer sorted",
	}[change]
}
