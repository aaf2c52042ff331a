package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// hazards groups what one candidate shows on the probes by cause.
type hazards struct {
	all     []*hazard
	byCause map[string]*hazard
	// named has the differences for which a systematic probe has named a cause.
	named map[cause]bool
	// symptoms has every difference so far, with its place and its values.
	symptoms map[diff.Difference]bool
}

// A hazard is one cause, with the probe that shows it.
type hazard struct {
	probe probe.Probe
	discrepancy
	explanation string
	paths       []string
	patterns    map[string]bool
}

// compareProbe returns how a sighting departs from the baseline's observation.
// Unlike a sample, a probe may be one that the baseline refuses.
func (r *round) compareProbe(p probe.Probe, want observation, got sighting) []discrepancy {
	var found []discrepancy
	switch {
	case got.fault != nil:
		found = append(found, discrepancyOf(got.fault))
	case got.observation[0].Step == wire.Inapplicable:
	case !r.op.Decodes() || !want[0].Failed:
		found = compare(r.op, p.Input, want, got.observation)
	case got.observation[0].Panicked:
		found = append(found, failed(got.observation[0]))
	case !got.observation[0].Failed:
		found = append(found, accepted(want[0], diff.At(got.observation[0].Data, p.Path)))
	}

	found = slices.DeleteFunc(found, func(d discrepancy) bool {
		// One call may or may not show that a map's order is random.
		return want[0].Maps && !p.Ordered && d.isAboutOrder()
	})
	for i, d := range found {
		if d.isAboutAcceptance() {
			found[i].Place = diff.Place{Path: cmp.Or(p.Path, d.Path)}
		} else {
			_, found[i].Pattern = r.target.Follow(d.Pattern)
		}
	}
	return found
}

// weigh records what one probe shows, if that is the probe's own doing.
func (r *round) weigh(ctx context.Context, p *player, i int, want observation, got sighting) error {
	pr := r.probes[i]
	found := r.compareProbe(pr, want, got)
	if r.isBackground[i+1] {
		p.backgrounds[i+1] = map[occurrence]bool{}
		for _, d := range found {
			p.backgrounds[i+1][occurrence{r.identity(d), d.Pattern}] = true
		}
	}
	if r.blamesDecoding(p, found) {
		p.Check.ProbesRun--
		return nil
	}
	for _, d := range found {
		if p.backgrounds[pr.Background][occurrence{r.identity(d), d.Pattern}] ||
			pr.Random && p.hazards.named[r.identity(d)] || pr.Compound && p.hazards.symptoms[d.Difference] {
			continue
		}
		key, explanation := r.causeOf(pr, d)
		excused, err := r.excuses(ctx, i, want, d, p.hazards.byCause[key])
		if err != nil {
			return err
		}
		if !excused {
			p.hazards.add(key, r.identity(d), &hazard{probe: pr, discrepancy: d, explanation: explanation})
		} else if d.kind == result.Value || d.kind == result.Bytes {
			p.uncompared[d.Pattern] = true
		}
	}
	return nil
}

// identity tells discrepancies apart as far as they can be without their input.
func (r *round) identity(d discrepancy) cause {
	if d.kind == result.Crash {
		return cause{r.op, d.kind, withoutNumbers(d.Got)}
	}
	return cause{r.op, d.kind, d.Cause}
}

// causeOf returns what a discrepancy is grouped by, and the sentence for it.
func (r *round) causeOf(p probe.Probe, d discrepancy) (key, explanation string) {
	given := d.Cause + ", given " + p.Family
	// Where an odd string stands rarely matters. The exception is a value that
	// is skipped, which libraries check less than one that is read.
	family := strings.TrimSuffix(p.Family, probe.AsKey)
	if d.kind == result.Rejects {
		family = strings.TrimSuffix(family, probe.Skipped)
	}
	switch {
	case d.kind == result.Crash || d.kind == result.Hang:
		return string(d.kind) + withoutNumbers(d.Got), given
	case d.kind == result.Alias:
		explanation = d.Cause
	case diff.IsVague(d.Cause) && (r.op.Decodes() || strings.HasPrefix(d.Path+"/", p.Path+"/")):
		return string(d.kind) + family, given
	case r.op.Decodes() || d.isAboutAcceptance():
		return string(d.kind) + family + d.Cause, given
	default:
		// The output says what is wrong, whatever input brought it out, and a
		// tag's options say which rule was broken.
		explanation = d.Cause
		if field, _ := r.target.Follow(d.Path); field != nil && diff.FollowsFrom(d.Cause, field.Options) {
			explanation += ", for a field tagged " + field.Options
		}
	}
	return string(d.kind) + explanation, explanation
}

// excuses reports whether the baseline departs from itself as the candidate
// does from it, on this probe. known is the hazard that d would join, if any.
func (r *round) excuses(ctx context.Context, i int, want observation, d discrepancy, known *hazard) (bool, error) {
	if !r.moody || known != nil && known.patterns[cmp.Or(d.Pattern, d.Path)] {
		return false, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.doubts[i] == nil {
		p := r.probes[i]
		// However large it is, it gets enough trials to show the order of a small map.
		r.doubts[i] = newDoubt(r.base, r.op, min(len(want[0].Data)+1, repeatBytes/64), want,
			func(o observation) []discrepancy { return r.compareProbe(p, want, sighting{observation: o}) },
			func(times int) ([]observation, error) {
				return r.base.control.probe(ctx, r.op, slices.Repeat([]probe.Probe{p}, times))
			})
	}
	doubt := r.doubts[i]
	// Looking takes many calls, so one more place of a known cause gets it only on suspicion.
	if !doubt.erratic && (known == nil || r.base.quirks.cover(r.op, d)) {
		if err := doubt.pursue([]discrepancy{d}); err != nil && !doubt.erratic {
			return false, err
		}
		if doubt.erratic {
			r.ran, r.setAside = r.ran-1, r.setAside+1
		}
	}
	return doubt.erratic || doubt.quirks.cover(r.op, d), nil
}

func (h *hazards) add(key string, identity cause, next *hazard) {
	if h.byCause == nil {
		h.byCause, h.named, h.symptoms = map[string]*hazard{}, map[cause]bool{}, map[diff.Difference]bool{}
	}
	h.symptoms[next.Difference] = true
	if !next.probe.Random {
		h.named[identity] = true
	}
	known := h.byCause[key]
	if known == nil {
		next.patterns = map[string]bool{}
		known, h.byCause[key], h.all = next, next, append(h.all, next)
	} else if next.saysMoreThan(known) {
		known.probe, known.discrepancy, known.explanation = next.probe, next.discrepancy, next.explanation
	}
	if pattern := cmp.Or(next.Pattern, next.Path); !known.patterns[pattern] && len(known.paths) <= maxPaths {
		known.patterns[pattern], known.paths = true, append(known.paths, next.Path)
	}
}

// saysMoreThan prefers a probe that points at a field to one about the whole
// value, and the plain form of a family to its variants.
func (h *hazard) saysMoreThan(other *hazard) bool {
	if h.probe.Family == other.probe.Family || h.probe.Random {
		return false
	}
	return other.Path == "" && h.Path != "" && h.isAboutAcceptance() || strings.HasPrefix(other.probe.Family, h.probe.Family)
}
