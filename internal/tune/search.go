package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Search chooses the options of one candidate in the configuration auto.
type Search struct {
	rule  decide.AutoRule
	fixer Fixer
	// defaults is the candidate before the search.
	defaults catalog.Candidate
	// chosen has the options that differ from the defaults, with the reasons that are known so far.
	chosen []result.ChosenOption
	// witnesses are the examples that an option was added for. None of them fails with the chosen options.
	witnesses []Example
}

// NewSearch starts a search. offers reports whether the library's version has all
// of a candidate's options. The options that the candidate's id names stay as they are.
func NewSearch(c catalog.Candidate, rule decide.AutoRule, baseline candidate.ID, offers func(catalog.Candidate) bool) *Search {
	s := Continue(c, baseline, nil)
	s.rule = rule
	if c.SeeksFewestOptions() {
		return s
	}
	_, faster := (&Fixer{Fixed: s.fixer.Fixed, AnyDirection: true}).Changes(c)
	for _, option := range faster {
		if offers(c.With(option)) {
			s.chosen = append(s.chosen, result.ChosenOption{Option: option})
		} else {
			s.fixer.Fixed = append(s.fixer.Fixed, option.Name)
		}
	}
	return s
}

// Continue returns a search that adds to what an earlier one has chosen for a
// candidate. It lacks that one's witnesses, so it must not be pruned.
func Continue(c catalog.Candidate, baseline candidate.ID, chosen []result.ChosenOption) *Search {
	s := &Search{defaults: c, chosen: slices.Clone(chosen)}
	for _, option := range chosen {
		s.defaults = s.defaults.With(option.Option.Opposite())
	}
	s.fixer.AnyDirection = !baseline.IsStandard()
	s.fixer.Fixed = lists.Filter(lists.Map(c.Options(), func(o catalog.Option) string { return o.Name }), c.IsNamed)
	return s
}

// Candidate returns the candidate with the options that are chosen so far.
func (s *Search) Candidate() catalog.Candidate {
	return s.defaults.With(lists.Map(s.chosen, func(c result.ChosenOption) candidate.Option { return c.Option })...)
}

// Add chooses the options that fix an example, if its finding counts and still shows.
// isUnfixable is set if it does, and no option removes it.
func (s *Search) Add(ctx context.Context, e Example) (isUnfixable bool, err error) {
	witness := s.witnessOf(e)
	fix, err := s.fixer.Fix(ctx, s.Candidate(), witness)
	if errors.Is(err, check.ErrNotRun) {
		return false, nil
	}
	if err != nil || len(fix) == 0 {
		return err == nil, err
	}
	s.witnesses = append(s.witnesses, witness)
	fixed := s.Candidate().With(fix...)
	for _, option := range fix {
		s.drop(option.Name)
		if option == s.defaults.Value(option.Name) {
			continue
		}
		// Each option of a fix may be for another difference in the same input.
		needed, err := s.firstFailure(ctx, fixed.With(option.Opposite()), &e.Finding)
		if err != nil {
			return false, err
		}
		s.chosen = append(s.chosen, result.ChosenOption{Option: option, Needed: cmp.Or(needed, &e.Finding)})
	}
	return false, nil
}

// witnessOf returns the example as it shows only the findings that count.
func (s *Search) witnessOf(e Example) Example {
	return Example{Finding: e.Finding, Run: func(ctx context.Context, c catalog.Candidate) ([]result.Finding, error) {
		shown, err := e.Run(ctx, c)
		return lists.Filter(shown, s.rule.Counts), err
	}}
}

func (s *Search) drop(name string) {
	s.chosen = slices.DeleteFunc(s.chosen, func(c result.ChosenOption) bool { return c.Option.Name == name })
}

// Prune drops the options that later ones have made unnecessary. Each of the
// others gets the finding that shows without it, with all the rest in place.
func (s *Search) Prune(ctx context.Context) error {
	// An option may be needed only because of another, so the rest are looked at again after each drop.
	for i := len(s.chosen) - 1; i >= 0; i-- {
		chosen := &s.chosen[i]
		if chosen.Needed == nil {
			continue // it is there for speed
		}
		var err error
		chosen.Needed, err = s.firstFailure(ctx, s.Candidate().With(chosen.Option.Opposite()), chosen.Needed)
		if err != nil {
			return err
		}
		if chosen.Needed == nil {
			s.drop(chosen.Option.Name)
			i = len(s.chosen)
		}
	}
	return nil
}

// firstFailure returns what a candidate shows on the first witness that it fails, or nil.
// The witness with the same input as likely is tried first.
func (s *Search) firstFailure(ctx context.Context, c catalog.Candidate, likely *result.Finding) (*result.Finding, error) {
	isLikely := func(e Example) bool { return e.Recipe == likely.Recipe && e.Input == likely.Input }
	others := slices.DeleteFunc(slices.Clone(s.witnesses), isLikely)
	for _, witness := range slices.Concat(lists.Filter(s.witnesses, isLikely), others) {
		shown, err := witness.Run(ctx, c)
		if err != nil && !errors.Is(err, check.ErrNotRun) {
			return nil, err
		}
		if len(shown) > 0 {
			return &shown[0], nil
		}
	}
	return nil, nil
}

// ForSpeed returns the chosen options that no finding needs.
func (s *Search) ForSpeed() []candidate.Option {
	var options []candidate.Option
	for _, chosen := range s.chosen {
		if chosen.Needed == nil {
			options = append(options, chosen.Option)
		}
	}
	return options
}

// KeepFaster gives the options that are there for speed their measurements, and drops those that have none.
func (s *Search) KeepFaster(speedups map[candidate.Option]result.OptionSpeedup) {
	for _, option := range s.ForSpeed() {
		speedup, isFaster := speedups[option]
		if !isFaster {
			s.drop(option.Name)
			continue
		}
		lists.Find(s.chosen, func(c result.ChosenOption) bool { return c.Option == option }).Faster = &speedup
	}
}

// Chosen returns the chosen options with their reasons, in the catalog's order.
func (s *Search) Chosen() []result.ChosenOption {
	ordered := []result.ChosenOption{}
	for _, option := range s.defaults.Options() {
		ordered = append(ordered, lists.Filter(s.chosen, func(c result.ChosenOption) bool { return c.Option.Name == option.Name })...)
	}
	return ordered
}
