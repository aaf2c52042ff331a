package wording

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A rule is advice, with the differences that it applies to. A condition that is left out always holds.
type rule struct {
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

	// The advice has up to three parts, each of which is a way of its own.
	// tagEdit is an edit of a tag that leaves encoding/json's results as they are.
	tagEdit string
	// set has options of the library. They are offered only for a finding whose input could not be run
	// again. The rule does not apply to a candidate that has them all already.
	set []candidate.Option
	// setFor names the cases in which those help, if that is not all.
	setFor string
	// fix is any other change.
	fix string
}

// firstRule returns the first rule that applies, or an empty one.
func (d Difference) firstRule(rules []rule) rule {
	for _, r := range rules {
		if r.appliesTo(d.Candidate, d.Op, d.Cause) {
			return r
		}
	}
	return rule{}
}

func (r rule) appliesTo(id candidate.ID, op result.Op, c cause.Cause) bool {
	return (r.op == "" || r.op.Decodes() == op.Decodes()) &&
		allows(r.codes, c.Code) &&
		allows(r.families, c.Probe.Code) &&
		allows(r.variants, c.Probe.Variant) &&
		allows(r.options, c.Option) &&
		allows(r.want, c.WantType) &&
		allows(r.got, c.GotType) &&
		(c.Tag == "" || strings.Contains(c.Tag, r.tagOption)) &&
		(c.ByValue || !r.byValue) &&
		(len(r.set) == 0 || len(missingOptions(id, r.set)) > 0)
}

// allows reports whether a condition of a rule holds for a value.
func allows[T comparable](condition []T, value T) bool {
	return len(condition) == 0 || slices.Contains(condition, value)
}

// anyOf returns the condition that holds for these values.
func anyOf[T any](values ...T) []T { return values }

// parseOptions returns options that are written as in an id.
func parseOptions(texts ...string) []candidate.Option { return lists.Map(texts, candidate.ParseOption) }
