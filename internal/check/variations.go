package check

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A matchRule says how alike a candidate's mismatch and the baseline's own
// variation must be, for the one to explain the other.
type matchRule int

const (
	// sameKind asks for the same kind at the same place, and a value that varies
	// explains all that lies beneath it. It is for two libraries on one type, where a
	// random value can give any cause.
	sameKind matchRule = iota
	// sameCause asks for the same cause too. It is for two revisions, whose types
	// may differ: a clock explains another time, but not a time that is missing.
	sameCause
)

// A variation is a way in which the baseline differs from itself.
type variation struct {
	op      result.Op
	kind    result.Kind
	pattern string
	cause   cause.Cause // if the rule asks for it
}

// variations is a set of variations, with the rule by which they explain mismatches.
type variations struct {
	rule matchRule
	seen map[variation]bool
}

func newVariations(rule matchRule) *variations {
	return &variations{rule: rule, seen: map[variation]bool{}}
}

func (v *variations) variationOf(op result.Op, m mismatch) variation {
	if v.isKeyOrderOfRevision(m) {
		return variation{kind: m.kind, cause: m.Cause}
	}
	found := variation{op: op, kind: m.kind, pattern: m.Pattern}
	// Each way to share memory is a fault of its own, so one never explains another.
	if v.rule == sameCause || m.kind == result.Alias {
		found.cause = m.Cause
	}
	return found
}

// isKeyOrderOfRevision reports whether m is about the order of keys between two revisions.
// If a revision does not sort its maps, any of them can be out of order, in any document.
func (v *variations) isKeyOrderOfRevision(m mismatch) bool {
	return v.rule == sameCause && m.Cause.Code == cause.KeyOrder
}

func (v *variations) add(op result.Op, m mismatch) { v.seen[v.variationOf(op, m)] = true }

// cover reports whether the baseline differs from itself as the candidate does in m.
// Nothing explains a failure, or output that is not JSON.
func (v *variations) cover(op result.Op, m mismatch) bool {
	switch {
	case m.isFailure() || m.Cause.Code == cause.NotJSON:
		return false
	case v.seen[v.variationOf(op, m)]:
		return true
	case v.rule == sameKind && (m.kind == result.Value || m.kind == result.Bytes):
		return v.valueVaries(op, m.Pattern)
	}
	return false
}

// valueVaries reports whether the value at a pattern varies, or one around it does.
func (v *variations) valueVaries(op result.Op, pattern string) bool {
	for !v.seen[variation{op: op, kind: result.Value, pattern: pattern}] {
		if pattern == "" {
			return false
		}
		pattern = pattern[:strings.LastIndexByte(pattern, '/')]
	}
	return true
}

// patterns returns the places of the variations that have one of the kinds.
func (v *variations) patterns(kinds ...result.Kind) map[string]bool {
	patterns := map[string]bool{}
	for seen := range v.seen {
		if slices.Contains(kinds, seen.kind) {
			patterns[seen.pattern] = true
		}
	}
	return patterns
}
