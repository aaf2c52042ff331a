package result

import (
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// validate takes the candidate that the search is for. A nil search is valid.
func (s *Search) validate(id candidate.ID) error {
	if s == nil {
		return nil
	}
	if !id.IsAuto() {
		return errors.New("has a search, but not the configuration auto")
	}
	seen := map[string]bool{}
	for _, named := range id.NamedOptions() {
		seen[named.Name] = true
	}
	for _, chosen := range s.Options {
		name := chosen.Option.Name
		if name == "" || seen[name] {
			return fmt.Errorf("has an option without a name of its own, %q", chosen.Option)
		}
		seen[name] = true
		if err := chosen.validate(); err != nil {
			return fmt.Errorf("has the option %q %w", chosen.Option, err)
		}
	}
	for _, edit := range s.TagEdits {
		if edit.Kind == "" || edit.Old != "" && edit.Old == edit.New || edit.Line < 0 {
			return fmt.Errorf("has an impossible edit of the tag of %q in %q", edit.Field, edit.Type)
		}
	}
	return nil
}

func (o ChosenOption) validate() error {
	reasons := 0
	for _, isSet := range []bool{o.Needed != nil, o.Faster != nil, o.NeededByTest != "", o.NeededAt != "", o.InCode} {
		if isSet {
			reasons++
		}
	}
	switch {
	case reasons != 1:
		return fmt.Errorf("with %d reasons in place of one", reasons)
	case o.Needed != nil && !isKnown(o.Needed.Source, o.Needed.Kind, o.Needed.Op):
		return errors.New("for a finding of an unknown source, kind or operation")
	case o.Faster != nil && !slices.Contains(wire.AllOps(), o.Faster.Op):
		return fmt.Errorf("for the speed of the unknown operation %q", o.Faster.Op)
	case o.Faster != nil && !o.Faster.Speedup.isPossible():
		return errors.New("with an impossible speedup")
	}
	return nil
}

func isKnown(source Source, kind Kind, op Op) bool {
	return (source == FromSample || source == FromProbe) && kind.rank() >= 0 && slices.Contains(wire.AllOps(), op)
}

func (t TriedFixes) validateFixes() error {
	isUnnamed := func(option candidate.Option) bool { return option.Name == "" }
	switch {
	case t.NoOptionFixes && len(t.FixOptions) > 0:
		return errors.New("says that no option is a fix, and names one that is")
	case slices.ContainsFunc(t.FixOptions, isUnnamed) || slices.Contains(t.FixTags, ""):
		return errors.New("has a fix without a name")
	}
	return nil
}

// validate takes the trial's candidate. A nil migration is valid.
func (m *Migration) validate(id candidate.ID) error {
	if m == nil {
		return nil
	}
	if err := m.Search.validate(id); err != nil {
		return err
	}
	if min(m.Types, m.Documents, m.Probes, m.DocumentsLeftOut, m.WrittenAgain, m.WrittenVarying, m.Written-m.WrittenAgain-m.WrittenVarying) < 0 {
		return errors.New("has an impossible count")
	}
	if slices.ContainsFunc(m.Left, func(left LeftType) bool { return left.Type == "" }) {
		return errors.New("leaves a type that has no name")
	}
	for c := range m.AllCauses() {
		if err := c.validate(); err != nil {
			return fmt.Errorf("has a cause that %w", err)
		}
	}
	return nil
}
