package wording

import (
	"cmp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// keepOnBaseline is the fix for a difference that matters, and that nothing is known to remove.
const keepOnBaseline = "keep this type on encoding/json"

// limitInput is the fix for time that grows faster than the input.
const limitInput = "limit the size of untrusted input"

// A Difference is a finding or an audit's cause, with all that its fix depends on.
type Difference struct {
	Baseline, Candidate candidate.ID
	Op                  result.Op
	Cause               cause.Cause
	// Declaration may be empty.
	Declaration cause.Declaration
	// Alternatives are the library's other configurations that do not have the difference.
	Alternatives []candidate.ID
	result.TriedFixes
}

// Fix returns a sentence that says what to change so that the candidate agrees with the
// baseline, or "" if nothing is known. It marks what a run has verified.
//
// The rest is advice from rules, which holds for the version of a library that go.mod pins.
// The rules aim at encoding/json's results. So with another baseline, only those are
// left that hold whatever it does.
func Fix(d Difference) string {
	if d.Baseline.IsStandard() && d.Candidate.IsStandard() && d.Candidate.Version != "" {
		return upgradeFix(d.Candidate)
	}
	advice := d.libraryAdvice()
	fix := d.verifiedFix(advice.tagEdit)
	if fix == "" {
		fix = d.advisedFix(advice)
	}
	others := "use " + strings.Join(candidate.Strings(d.Alternatives), " or ")
	switch {
	case fix != "" && len(d.Alternatives) > 0:
		return fix + "; or " + others
	case fix != "":
		return fix
	case len(d.Alternatives) > 0:
		return others
	case d.Baseline.IsStandard():
		return d.generalAdvice()
	}
	return d.adviceForAnyBaseline()
}

// verifiedFix words what a run has shown to remove the difference, or returns "". A tag is
// better than an option, so an edit that is only advised still precedes a verified option.
func (d Difference) verifiedFix(advisedEdit string) string {
	tags := strings.Join(lists.Map(d.FixTags, TagEdit), " and ")
	options := setOptions(d.Candidate, d.FixOptions)
	switch {
	case !d.HasVerifiedFix():
		return ""
	case tags != "" && options != "":
		return tags + ", or " + options + " (both verified)"
	case tags == "" && advisedEdit != "":
		return advisedEdit + " (not verified), or " + options + " (verified)"
	}
	return cmp.Or(tags, options) + " (verified)"
}

// advisedFix words a rule for a difference of which no run has found a fix.
func (d Difference) advisedFix(advice rule) string {
	options := ""
	if d.mayAdviseOptions() {
		options = setOptions(d.Candidate, missingOptions(d.Candidate, advice.set))
	}
	if options != "" && advice.setFor != "" {
		options = "for " + advice.setFor + ", " + options
	}
	return strings.Join(lists.NonEmpty([]string{advice.tagEdit, options, advice.fix}), ", or ")
}

// mayAdviseOptions is false if the options were tried in vain, or if a search has chosen them.
func (d Difference) mayAdviseOptions() bool { return !d.NoOptionFixes && !d.Candidate.IsAuto() }

// libraryAdvice returns the rule that is particular to the library or the declaration, or an empty one.
func (d Difference) libraryAdvice() rule {
	switch {
	case !d.Baseline.IsStandard():
		return rule{}
	case d.Declaration != "":
		return declarationRule(d.Declaration)
	case isBeyondValues(d.Op, d.Cause):
		return d.firstRule(callRules(d.Candidate.Name))
	}
	return d.firstRule(libraryRules(d.Candidate.Name))
}

// generalAdvice returns what helps with any library, if the baseline is encoding/json.
func (d Difference) generalAdvice() string {
	if isBeyondValues(d.Op, d.Cause) {
		return keepCall(d.Candidate, d.Cause)
	}
	if fix := d.firstRule(generalRules()).fix; fix != "" {
		return fix
	}
	isExotic := d.Cause.Probe.Code != "" && !d.Cause.Probe.IsOrdinary()
	isPlainV2 := d.Candidate.Name == "jsonv2" && d.Candidate.Config == ""
	switch {
	case isExotic || d.Candidate.Name == candidate.Std().Name:
		return ""
	case isPlainV2 && d.Cause.Code == cause.Refuses && d.mayAdviseOptions():
		// No alternatives are tried if a candidate refuses the samples, and most refusals are a matter of options.
		return "try jsonv2/compat, which passes jsonv1.DefaultOptionsV1(); failing that, " + keepOnBaseline
	}
	return keepOnBaseline
}

func (d Difference) adviceForAnyBaseline() string {
	switch {
	case d.Cause.Code == cause.GrowsFaster:
		return limitInput
	case isBeyondValues(d.Op, d.Cause):
		return ""
	}
	return d.firstRule(rulesForAnyBaseline()).fix
}
