package wording

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// keepOnBaseline is the fix for a difference that matters, and that nothing is known to remove.
const keepOnBaseline = "keep this type on encoding/json"

// limitInput is the fix for time that grows faster than the input.
const limitInput = "limit the size of untrusted input"

// Fix returns a sentence that says what to change so that a candidate agrees with
// encoding/json, or "" if nothing is known. The declaration may be empty. Alternatives
// are the library's other configurations that do not have the difference.
//
// What it says of a library holds for the version that go.mod pins.
func Fix(id candidate.ID, op result.Op, c cause.Cause, d cause.Declaration, alternatives []candidate.ID) string {
	if id.IsStandard() && id.Version != "" {
		return upgradeFix(id)
	}
	fix := firstFix(libraryRules(id.Name), id, op, c)
	if isBeyondValues(op, c) {
		fix = firstFix(callRules(id.Name), id, op, c)
	}
	if d != "" {
		fix = declarationFix(id, d)
	}
	others := "use " + strings.Join(candidate.Strings(alternatives), " or ")
	switch {
	case fix != "" && len(alternatives) > 0:
		return fix + "; or " + others
	case fix != "":
		return fix
	case len(alternatives) > 0:
		return others
	}

	if isBeyondValues(op, c) {
		return keepCall(id, c)
	}
	if fix = firstFix(generalRules(), id, op, c); fix != "" {
		return fix
	}
	isExotic := c.Probe.Code != "" && !c.Probe.IsOrdinary()
	switch {
	case isExotic || id.Name == candidate.Std().Name:
		return ""
	case id.Name == "jsonv2" && id.Config == "" && c.Code == cause.Refuses:
		// No alternatives are tried if a candidate refuses the samples, and most refusals are a matter of options.
		return "try jsonv2/compat, which passes jsonv1.DefaultOptionsV1(); failing that, " + keepOnBaseline
	}
	return keepOnBaseline
}

// FixAgainst is like [Fix] for any baseline. The rules of the libraries aim at encoding/json's
// results. So with another baseline, only what holds whatever that does is left.
func FixAgainst(
	baseline, id candidate.ID, op result.Op, c cause.Cause, d cause.Declaration, alternatives []candidate.ID,
) string {
	switch {
	case baseline.IsStandard():
		return Fix(id, op, c, d, alternatives)
	case len(alternatives) > 0:
		return "use " + strings.Join(candidate.Strings(alternatives), " or ")
	case c.Code == cause.GrowsFaster:
		return limitInput
	case isBeyondValues(op, c):
		return ""
	}
	return firstFix(rulesForAnyBaseline(), id, op, c)
}

// A rule is a fix, with the differences that it applies to. A condition that is left out always holds.
type rule struct {
	// configs are configurations of the library, where "" is the default one.
	configs []string
	// op is decode or encode, and stands for the same operation on a stream too.
	op       result.Op
	codes    []cause.Code
	families []family.Code
	variants []family.Variant
	// want and got are as in [cause.Details].
	want, got []cause.JSONType
	// tagOption must be among the options of the field's tag, if those are known.
	tagOption string
	byValue   bool
	options   []call.Option

	fix string
}

// firstFix returns the fix of the first rule that applies, or "".
func firstFix(rules []rule, id candidate.ID, op result.Op, c cause.Cause) string {
	for _, r := range rules {
		if r.appliesTo(id, op, c) {
			return r.fix
		}
	}
	return ""
}

func (r rule) appliesTo(id candidate.ID, op result.Op, c cause.Cause) bool {
	return allows(r.configs, id.Config) &&
		(r.op == "" || r.op.Decodes() == op.Decodes()) &&
		allows(r.codes, c.Code) &&
		allows(r.families, c.Probe.Code) &&
		allows(r.variants, c.Probe.Variant) &&
		allows(r.options, c.Option) &&
		allows(r.want, c.WantType) &&
		allows(r.got, c.GotType) &&
		(c.Tag == "" || strings.Contains(c.Tag, r.tagOption)) &&
		(c.ByValue || !r.byValue)
}

// allows reports whether a condition of a rule holds for a value.
func allows[T comparable](condition []T, value T) bool {
	return len(condition) == 0 || slices.Contains(condition, value)
}

// anyOf returns the condition that holds for these values.
func anyOf[T any](values ...T) []T { return values }
