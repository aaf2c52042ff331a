package audit

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// Causes groups the findings on a module's types. The zero Causes is not ready: see [NewCauses].
type Causes struct {
	module   *discover.Module
	baseline candidate.ID
	all      []*Cause
	byKey    map[candidateKey]*Cause
}

type candidateKey struct {
	candidate candidate.ID
	causeKey
}

// A Cause is an entry of the audit, with the finding that is its example.
type Cause struct {
	result.AuditCause
	// Checked is the candidate that has the finding, which may be the deep form.
	Checked candidate.ID
	Finding result.Finding

	// exampleRank is how good the example is. The best is the lowest.
	exampleRank []int
	// places has the index in Places of each place, with Recorded unset.
	places map[result.Place]int
}

// NewCauses returns a grouping without any findings.
func NewCauses(module *discover.Module, baseline candidate.ID) *Causes {
	return &Causes{module: module, baseline: baseline, byKey: map[candidateKey]*Cause{}}
}

// Add adds the findings of a type's workload.
func (cs *Causes) Add(t *discover.Type, w *result.Workload) {
	for _, c := range w.OtherChecks() {
		for _, f := range c.Findings {
			for _, path := range slices.Concat(f.AllPaths(), f.UnlistedPaths) {
				if !repeatsSample(c, f, path) {
					cs.addAt(t, c.Candidate, f, path)
				}
			}
		}
	}
}

// AddUnused adds the unused findings of a type's workload, each at the place of its example.
func (cs *Causes) AddUnused(t *discover.Type, w *result.Workload) {
	for _, c := range w.OtherChecks() {
		for _, f := range c.UnusedFindings {
			cs.addAt(t, c.Candidate, f, f.Path)
		}
	}
}

// AddOnOtherType adds a finding whose Type need not be one of the module's. Its place is that type.
func (cs *Causes) AddOnOtherType(id candidate.ID, f result.Finding) {
	c := cs.causeWith(id, keyOf(f, f.FullCause()))
	c.addPlace(result.Place{Type: f.Type}, f)
	c.offerExample(id, f.Type, f, f.Path, f.Details)
}

// repeatsSample reports whether a probe's finding at a path is one that a recorded document has
// already shown. Probes are made from those documents, so they can carry its difference along.
func repeatsSample(c result.Check, f result.Finding, path string) bool {
	if f.Source != result.FromProbe || !f.Op.Decodes() || path != f.Path {
		return false
	}
	return slices.ContainsFunc(c.FindingsFrom(result.FromSample), func(other result.Finding) bool {
		return other.Op == f.Op && other.Path == path && other.Want == f.Want && other.Got == f.Got
	})
}

// addAt adds one of a finding's places. They may belong to different causes, since the
// fields there may be declared differently.
func (cs *Causes) addAt(t *discover.Type, id candidate.ID, f result.Finding, path string) {
	field := cs.module.Locate(t, path)
	why := causeAt(f, field.Options)
	key := keyOf(f, why)
	if f.Cause == cause.Refuses {
		blamed, declaration, ok := cs.module.Blame(t, f.Got, path)
		if ok {
			field = blamed
			why = cause.Of(cause.Refuses)
			key = causeKey{Kind: f.Kind, Code: why.Code, Declaration: declaration}
		}
	}

	c := cs.causeWith(id, key)
	c.addPlace(field.Place, f)
	c.offerExample(id, t.Name, f, path, why.Details)
}

// causeWith returns a candidate's cause with a key, which it starts if there is none.
func (cs *Causes) causeWith(id candidate.ID, key causeKey) *Cause {
	c := cs.byKey[candidateKey{id.Outer(), key}]
	if c == nil {
		c = newCause(id.Outer(), key)
		cs.byKey[candidateKey{id.Outer(), key}] = c
		cs.all = append(cs.all, c)
	}
	return c
}

// offerExample makes a finding on a type the cause's example, unless that has a better one.
func (c *Cause) offerExample(id candidate.ID, typeName string, f result.Finding, path string, details cause.Details) {
	rank := exampleRank(f, path)
	if c.exampleRank != nil && slices.Compare(rank, c.exampleRank) >= 0 {
		return
	}
	c.exampleRank = rank
	c.Checked = id
	c.Finding = f
	c.Op = f.Op
	c.Details = details
	c.With = f.With
	c.ReliedOn = f.ReliedOn
	c.TriedFixes = f.TriedFixes
	c.Alternatives = lists.Map(f.Alternatives, candidate.ID.Outer)
	c.Example = result.Example{Type: typeName, Path: f.Path, Input: f.Input, Want: f.Want, Got: f.Got}
}

func newCause(id candidate.ID, key causeKey) *Cause {
	return &Cause{
		AuditCause: result.AuditCause{
			ID: key.id(), Candidate: id, Cause: key.Code, Declaration: key.Declaration, Kind: key.Kind,
			// Each finding can make these three more harmful, and none less.
			Source: result.FromProbe, Exotic: true, AnyType: key.Declaration == "",
		},
		places: map[result.Place]int{},
	}
}

// addPlace notes that a finding shows the cause at a place.
func (c *Cause) addPlace(place result.Place, f result.Finding) {
	index, known := c.places[place]
	if !known {
		index = len(c.Places)
		c.places[place] = index
		c.Places = append(c.Places, place)
	}
	if f.Source == result.FromSample {
		c.Source = result.FromSample
		c.Places[index].Recorded = true
	}
	if !slices.Contains(c.Ops, f.Op) {
		c.Ops = append(c.Ops, f.Op)
	}
	c.Exotic = c.Exotic && f.Exotic
	c.AnyType = c.AnyType && f.Source == result.FromProbe && !dependsOnField(f)
}

// dependsOnField reports whether a hazard is looked for on every field. Errors, times and series of calls are not.
func dependsOnField(f result.Finding) bool {
	switch {
	case f.Recipe == nil:
		return true
	case f.Kind == result.Error || f.Kind == result.Slow || f.Recipe.Call.Script.Calls > 0:
		return false
	}
	return f.Recipe.Family.DependsOnField()
}

// exampleRank prefers a finding whose excerpts are of this very place, then input that
// the user is likely to meet, then one with a verified fix, and then a short one.
func exampleRank(f result.Finding, path string) []int {
	isOtherPlace := 0
	if path != f.Path {
		isOtherPlace = 1
	}
	return []int{isOtherPlace, int(f.Reach()), fixRank(f.TriedFixes), -len(f.Alternatives), len(f.Input) + len(f.Want) + len(f.Got)}
}

// fixRank prefers a verified edit of a tag to a verified option, and that to neither.
func fixRank(tried result.TriedFixes) int {
	switch {
	case len(tried.FixTags) > 0:
		return 0
	case len(tried.FixOptions) > 0:
		return 1
	}
	return 2
}

// Sorted returns the causes in the order of [result.Audit.Causes], each with its explanation and its fix.
func (cs *Causes) Sorted() []*Cause {
	for _, c := range cs.all {
		c.Explanation = wording.Explanation(c.FullCause(), cs.baseline)
		if c.Declaration != "" {
			c.Explanation = wording.Refusal(c.Declaration)
		}
		c.Fix = wording.Fix(wording.Difference{
			Baseline: cs.baseline, Candidate: c.Candidate, Op: c.Op, Cause: c.FullCause(),
			Declaration: c.Declaration, Alternatives: c.Alternatives, TriedFixes: c.TriedFixes,
		})
		slices.Sort(c.Ops)
		slices.SortFunc(c.Places, comparePlaces)
	}
	slices.SortStableFunc(cs.all, func(a, b *Cause) int {
		return cmp.Or(
			cmp.Compare(a.Reach(), b.Reach()),
			compareHarm(a, b),
			cmp.Compare(len(b.Places), len(a.Places)),
		)
	})
	return cs.all
}

// compareHarm goes by the kind, except that a type which does not work at all is as bad as a crash.
func compareHarm(a, b *Cause) int {
	harmOf := func(c *Cause) result.Kind {
		if c.Declaration != "" {
			return result.Crash
		}
		return c.Harm()
	}
	return harmOf(a).CompareHarm(harmOf(b))
}

func comparePlaces(a, b result.Place) int {
	switch {
	case a.Recorded && !b.Recorded:
		return -1
	case b.Recorded && !a.Recorded:
		return 1
	}
	return cmp.Or(
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Type, b.Type), cmp.Compare(a.Field, b.Field),
	)
}
