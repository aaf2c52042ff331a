package reliance

import (
	"cmp"
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Measurement is what a library has shown on a specimen.
type Measurement struct {
	Specimen Specimen
	Findings []result.Finding
}

// unprobedError is the one error of encoding/json that no probe brings out, since it takes a mistake in the call.
const unprobedError Use = "InvalidUnmarshalError"

// A riskKey is the same for the findings that make up one risk.
type riskKey struct {
	kind result.RiskKind
	site result.Site
}

// Risks returns a risk for each place that relies on something which was found to differ.
// A place that relies on what no probe can show has a risk without findings. None has its Reason yet.
func (p Places) Risks(measured []Measurement) []result.Risk {
	var keys []riskKey
	findings := map[riskKey][]result.Finding{}
	for _, m := range measured {
		for _, f := range m.Findings {
			f.ReliedOn = nil // the risk is the place
			for _, key := range p.risksOf(m.Specimen, f) {
				if findings[key] == nil {
					keys = append(keys, key)
				}
				findings[key] = append(findings[key], f)
			}
		}
	}

	risks := lists.Map(keys, func(key riskKey) result.Risk {
		return result.Risk{Kind: key.kind, Site: key.site, Findings: mostTelling(findings[key])}
	})
	if p.has("Unmarshal", "NewDecoder") {
		for _, site := range p[unprobedError] {
			risks = append(risks, result.Risk{Kind: result.ErrorCheck, Site: site})
		}
	}
	return result.SortRisks(risks)
}

// risksOf returns the risks that one finding on a specimen is a reason for.
func (p Places) risksOf(s Specimen, f result.Finding) []riskKey {
	if !s.answers(f) {
		return nil
	}
	p = p.thatCanMeet(f.FullCause())
	uses := s.uses
	if s.kind == "" {
		uses, _ = p.usesFor(f.Op, f.FullCause(), nil)
	}
	var keys []riskKey
	for _, use := range uses {
		kind := cmp.Or(s.kind, kindOf(use, f))
		for _, site := range p[use] {
			// A check that is switched with its calls names the new library's own type.
			isHarmless := f.Cause == cause.OwnErrorType && slices.Contains(p[SwitchedCheck(string(use))], site)
			if !isHarmless {
				keys = append(keys, riskKey{kind, site})
			}
		}
	}
	return append(keys, p.errorTypeRisks(f)...)
}

// errorTypeRisks returns the risks of a finding that an error has another type, at
// the places where such an error leaves the swapped code, or meets those of other code.
func (p Places) errorTypeRisks(f result.Finding) []riskKey {
	typeName := f.Details.WantType
	isOtherType := f.Cause == cause.OtherError || f.Cause == cause.OwnErrorType
	if !isOtherType || !(wire.Identity{Name: typeName}).IsType() {
		return nil
	}
	keys := lists.Map(p[MixedCheck(typeName)], func(site result.Site) riskKey { return riskKey{result.MixedErrorCheck, site} })
	if f.Op.Decodes() {
		for _, site := range p[PublicError] {
			keys = append(keys, riskKey{result.PublicError, site})
		}
	}
	return keys
}

// thatCanMeet returns the places without those that cannot meet a cause. What follows an earlier
// call's error cannot happen where a stream gets only one call.
func (p Places) thatCanMeet(c cause.Cause) Places {
	if !c.AfterError || p == nil {
		return p
	}
	isOnlyCall := map[result.Site]bool{}
	for _, site := range p[OnlyCall] {
		isOnlyCall[site] = true
	}
	others := maps.Clone(p)
	for _, use := range []Use{Use(call.Decode), Use(call.Encode)} {
		others[use] = lists.Filter(p[use], func(site result.Site) bool { return !isOnlyCall[site] })
	}
	return others
}

// kindOf returns the kind of risk at a use that a finding on calls concerns.
func kindOf(use Use, f result.Finding) result.RiskKind {
	switch use {
	case callOf(f.Op, f.FullCause()):
		return result.OtherBehavior
	case IgnoredError:
		return result.IgnoredError
	default:
		return result.ErrorCheck
	}
}

// mostTelling returns the few findings that a risk has room for: the common ones before the
// exotic, and then the most harmful. One that has the code of a worse one gives way to the others.
func mostTelling(findings []result.Finding) []result.Finding {
	slices.SortStableFunc(findings, result.Finding.Compare)
	var newCodes, repeatedCodes []result.Finding
	seenCodes := map[cause.Code]bool{}
	for _, alike := range lists.GroupBy(findings, result.Finding.FullCause) {
		f := alike[0]
		if seenCodes[f.Cause] {
			repeatedCodes = append(repeatedCodes, f)
		} else {
			newCodes = append(newCodes, f)
		}
		seenCodes[f.Cause] = true
	}
	ordered := slices.Concat(newCodes, repeatedCodes)
	slices.SortStableFunc(ordered, func(a, b result.Finding) int { return cmp.Compare(a.Reach(), b.Reach()) })
	return ordered[:min(len(ordered), result.MaxRiskFindings)]
}
