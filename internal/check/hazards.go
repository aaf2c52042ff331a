package check

import (
	"cmp"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A symptom tells mismatches apart as far as that is possible without their input.
type symptom struct {
	kind  result.Kind
	cause cause.Cause
	// message stands in place of the cause for a crash, since the cause says only that there was one.
	message string
}

func symptomOf(m mismatch) symptom {
	if m.kind == result.Crash {
		return symptom{kind: m.kind, message: withoutNumbers(m.Got)}
	}
	return symptom{kind: m.kind, cause: m.Cause}
}

type symptomAt struct {
	symptom
	pattern string
}

// A hazard is one cause that the probes show, with its best example so far.
type hazard struct {
	key hazardKey
	// probe and mismatch are the example, and cause is the mismatch's with what the probe adds.
	probe    probe.Probe
	mismatch mismatch
	cause    cause.Cause
	// paths has a path for each of the patterns at which the hazard shows.
	paths    []string
	patterns map[string]bool
	// placedByChance is set if it has shown only on input that is odd for any type, such as a string under
	// an unknown key. In an audit, such input goes only to the first of the fields that are alike.
	placedByChance bool
	// ordinary is set if any input that shows it is of an ordinary family.
	ordinary bool
}

// A hazardKey is the same for mismatches that belong to one hazard. Which of its
// fields are set depends on the mismatch: see [probeRun.hazardOf].
type hazardKey struct {
	symptom
	family family.Family
}

// hazardOf returns the hazard that one mismatch on a probe is an example of.
func (r *probeRun) hazardOf(p probe.Probe, m mismatch) *hazard {
	h := &hazard{probe: p, mismatch: m, cause: m.Cause, patterns: map[string]bool{}}
	h.key.kind = m.kind
	h.ordinary = p.IsOrdinary()
	h.placedByChance = p.Shared.Class != "" && !p.Family.DependsOnField()
	readsInput := p.ReadsInput(r.Op.Decodes())
	switch {
	case m.kind == result.Error:
		// A program that looks at its errors meets such input. What it finds in them is the whole cause.
		h.key.cause = m.Cause
		isSubtle := m.Cause.Code == cause.OtherValueAfterError || m.Cause.Code == cause.ErrorWrapped && m.Cause.WantType != wire.EOF
		h.ordinary = !isSubtle
	case m.kind == result.Crash || m.kind == result.Hang:
		// One bug has one message, whatever input brings it out.
		h.key.message = withoutNumbers(m.Got)
		h.key.cause.Method = m.Cause.Method
		h.cause.Probe = p.Family
	case m.kind == result.Alias, m.Cause.Code == cause.NotConvertible:
		h.key.cause = h.cause
	case m.Cause.Code.IsVague() && (readsInput || isWithin(m.Path, p.Path) || p.PassesInterface()):
		// Only the input says what is wrong.
		h.key.family = groupingFamily(p, m)
		h.key.cause.Method = m.Cause.Method
		h.cause.Probe = p.Family
	case p.Call.Option.Reformats() && !m.isAboutAcceptance(), r.Option == call.UseNumber && m.Cause.Code == cause.OtherDynamicType:
		// Any input would show it.
		h.key.cause = m.Cause
	case readsInput || m.isAboutAcceptance():
		h.key.family = groupingFamily(p, m)
		h.key.cause = m.Cause
		h.cause.Probe = p.Family
	default:
		// The output says what is wrong, whatever input brought it out. The options
		// of a tag say which rule was broken.
		if field, _ := r.target.Follow(m.Path); field != nil && m.Cause.FollowsFromTag(field.Options) {
			h.cause.Tag = field.Options
		}
		h.key.cause = h.cause
	}
	h.cause.Option = r.Option
	h.cause.Layout = r.Layout
	// Programs go on after a type error, but seldom after any other.
	if m.Cause.AfterError && p.Family.Code != family.WrongKindInStream {
		h.ordinary = false
	}
	return h
}

// groupingFamily returns the probe's family without a variant that does not matter.
// Where an odd string stands rarely does. The exception is a value under an unknown
// key: libraries check it less, so accepting it there is a hazard of its own. So is
// refusing a huge number there, which need not even be parsed.
func groupingFamily(p probe.Probe, m mismatch) family.Family {
	f := p.Family
	isHazardOfItsOwn := m.kind != result.Rejects || f.Code == family.NumberBeyondRange
	if f.Variant == family.MapKey || f.Variant == family.Skipped && !isHazardOfItsOwn {
		f.Variant = ""
	}
	return f
}

// lists reports whether the hazard already has the place of m. An error is the same
// everywhere, so its hazard has only the place of its example.
func (h *hazard) lists(m mismatch) bool {
	return m.kind == result.Error || h.patterns[cmp.Or(m.Pattern, m.Path)]
}

// isBetterExampleThan prefers a probe that points at a field to one about the whole
// value, the plain form of a family to its variants, and ordinary input to exotic.
func (h *hazard) isBetterExampleThan(other *hazard) bool {
	if h.probe.Family == other.probe.Family || h.probe.Random {
		return false
	}
	if h.mismatch.kind == result.Error {
		isMostCommon := h.probe.Family == family.WrongKind.Plain() && h.probe.Path != ""
		return other.mismatch.calls == 0 && (isMostCommon || h.probe.Path != "" && other.probe.Path == "")
	}
	if h.cause == other.cause && h.ordinary && !other.ordinary {
		return true
	}
	pointsAtField := h.mismatch.isAboutAcceptance() && h.mismatch.Path != "" && other.mismatch.Path == ""
	return pointsAtField || h.probe.Family.IsSimplerThan(other.probe.Family)
}

// finding returns the hazard as a finding, with a shrunken probe and its mismatch as the example.
func (h *hazard) finding(op result.Op, example probe.Probe, m mismatch) result.Finding {
	m.Cause = h.cause
	if m.calls > 0 {
		example.Call.Script.Calls = m.calls
	}
	f := m.finding(result.FromProbe, op)
	f.Input = diff.LongExcerpt(probe.Describe(example, op.Decodes()))
	f.Recipe = &example
	f.Exotic = !h.ordinary
	for _, path := range h.paths {
		switch {
		case path == m.Path || path == "":
		case len(f.Paths) < result.MaxPaths:
			f.Paths = append(f.Paths, diff.EscapeInvalidUTF8(path))
		default:
			f.UnlistedPaths = append(f.UnlistedPaths, diff.EscapeInvalidUTF8(path))
		}
	}
	return f
}

// maxHazardPaths is enough for every field that gets probes.
const maxHazardPaths = 5000

// hazards groups what one candidate shows on the probes.
type hazards struct {
	all   []*hazard
	byKey map[hazardKey]*hazard
	// explained has the symptoms that a probe with a single odd input has shown.
	explained map[symptom]bool
	// seen has every difference so far, with its place and its values.
	seen map[diff.Difference]bool
}

// repeats reports whether a mismatch only repeats what a simpler probe has shown.
func (hs *hazards) repeats(p probe.Probe, m mismatch) bool {
	// What a round trip loses, it loses in every probe that has the same value at that place.
	mayRepeat := p.Compound || m.Cause.Code == cause.RoundTripChanges
	return p.Random && hs.explained[symptomOf(m)] || mayRepeat && hs.seen[m.Difference]
}

// add merges an example into the hazard with its key, or makes it a new one.
func (hs *hazards) add(example *hazard) {
	if hs.byKey == nil {
		hs.byKey = map[hazardKey]*hazard{}
		hs.explained = map[symptom]bool{}
		hs.seen = map[diff.Difference]bool{}
	}
	m := example.mismatch
	hs.seen[m.Difference] = true
	if !example.probe.Random {
		hs.explained[symptomOf(m)] = true
	}

	h := hs.byKey[example.key]
	switch {
	case h == nil:
		h = example
		hs.byKey[h.key] = h
		hs.all = append(hs.all, h)
	case example.isBetterExampleThan(h):
		h.probe = example.probe
		h.mismatch = example.mismatch
		h.cause = example.cause
	}
	h.ordinary = h.ordinary || example.ordinary
	h.addPlaceOf(example)
}

// addPlaceOf lists the place of an example. A place that was found by chance is listed only
// while there is no other, since it changes with the order of the module's types.
func (h *hazard) addPlaceOf(example *hazard) {
	if example.placedByChance && !h.placedByChance {
		return
	}
	if h.placedByChance && !example.placedByChance {
		h.placedByChance = false
		h.paths = nil
		clear(h.patterns)
	}
	m := example.mismatch
	if !h.lists(m) && len(h.paths) < maxHazardPaths {
		h.patterns[cmp.Or(m.Pattern, m.Path)] = true
		h.paths = append(h.paths, m.Path)
	}
}
