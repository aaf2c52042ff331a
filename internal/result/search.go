package result

import (
	"iter"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A Search is what was chosen for a candidate in the configuration auto, and why.
// What still differs with that choice is in the candidate's findings.
type Search struct {
	// Options are those that differ from the library's defaults, without any that the id names.
	Options []ChosenOption `json:"options"`
	// TagEdits are made to the user's types. Only audit and try make any.
	TagEdits []TagEdit `json:"tag_edits,omitempty"`
	// Reviewed is set if --accept has kept both without a new search. They are then those of
	// the reviewed result, unless Package is set.
	Reviewed bool `json:"reviewed,omitempty"`
	// Package is the directory of the user's package that the options were read from.
	Package string `json:"package,omitempty"`
}

// Chosen returns the options without their reasons.
func (s *Search) Chosen() []candidate.Option {
	return lists.Map(s.Options, func(chosen ChosenOption) candidate.Option { return chosen.Option })
}

// Pinned returns the id that runs as the searched candidate did, without a search.
func (s *Search) Pinned(searched candidate.ID) candidate.ID {
	pinned := searched.WithOptions(append(searched.NamedOptions(), s.Chosen()...))
	pinned.Config = ""
	return pinned
}

// A ChosenOption is an option with the reason that it was chosen. Exactly one reason is set.
type ChosenOption struct {
	Option candidate.Option `json:"option"`
	// Needed is what a run showed with all the other chosen options, and without this one.
	// In an audit, its Type is the type that it is on.
	Needed *Finding `json:"needed,omitempty"`
	// Faster is how much faster an operation is than with all the other chosen options alone.
	Faster *OptionSpeedup `json:"faster,omitempty"`
	// NeededByTest names a test of the user's that fails without it.
	NeededByTest string `json:"needed_by_test,omitempty"`
	// NeededAt is a call that needs it, as file:line, where no type shows that.
	NeededAt string `json:"needed_at,omitempty"`
	// InCode is set if the package that an earlier patch has added has it.
	InCode bool `json:"in_code,omitempty"`
}

// An OptionSpeedup is what one option gains, measured on forks that had no part in choosing it.
type OptionSpeedup struct {
	Op      Op       `json:"op"`
	Speedup Interval `json:"speedup"`
}

// A TagEdit changes the json tag of one field, in a way that leaves encoding/json's results as they are.
type TagEdit struct {
	Place
	Kind TagEditKind `json:"kind"`
	// Old and New are the values of the tag's key json. One is empty if the field has no such key then.
	Old string `json:"old"`
	New string `json:"new"`
}

// A TagEditKind is the stable code for what an edit of a tag does.
type TagEditKind string

// The kinds of edit.
const (
	// OmitEmptyToOmitZero is for json/v2, which goes by the JSON and not by the Go value to decide what is empty.
	OmitEmptyToOmitZero TagEditKind = "omitempty-to-omitzero"
	// OmitZeroAdded does the same where omitempty has to stay, for another library or for a schema generator.
	OmitZeroAdded TagEditKind = "omitzero-added"
	// OmitEmptyRemoved is on a struct or an array, which encoding/json never leaves out.
	OmitEmptyRemoved TagEditKind = "omitempty-removed"
	// OmitEmptyAdded is for a library that ignores omitzero.
	OmitEmptyAdded TagEditKind = "omitempty-added"
	// IgnoredPartRemoved drops what encoding/json ignores: a malformed part, or an option that does not apply.
	IgnoredPartRemoved TagEditKind = "ignored-part-removed"
	// FieldSkipped puts json:"-" on a field that encoding/json skips anyway.
	FieldSkipped TagEditKind = "field-skipped"
	// EmbeddedNamed gives an embedded field the key that encoding/json uses for it.
	EmbeddedNamed TagEditKind = "embedded-named"
)

// TriedFixes is what came of running a finding's input again, with other options or with edited tags.
type TriedFixes struct {
	// FixOptions together remove the finding, and each is needed for that or keeps another from bringing a new one.
	FixOptions []candidate.Option `json:"fix_options,omitempty"`
	// FixTags are edits of tags that remove it too, without any option.
	FixTags []TagEditKind `json:"fix_tags,omitempty"`
	// NoOptionFixes is set if the library's options were tried, and none removes it.
	NoOptionFixes bool `json:"no_option_fixes,omitempty"`
}

// HasVerifiedFix reports whether a run has shown that some change removes the finding.
func (t TriedFixes) HasVerifiedFix() bool { return len(t.FixOptions) > 0 || len(t.FixTags) > 0 }

// A Migration is what try has learnt from an audit of the module, and what it has checked of the switch.
// The check compares the switched code, with its edited tags, against the untouched code on the baseline.
type Migration struct {
	Search
	// Types, Documents and Probes count what was compared.
	Types     int `json:"types"`
	Documents int `json:"documents"`
	Probes    int `json:"probes"`
	// DocumentsLeftOut counts the recorded documents that were neither compared nor written again.
	DocumentsLeftOut int `json:"documents_left_out,omitempty"`
	// Written counts the recorded documents that the tests encode, and WrittenAgain
	// those of them that the tests encode byte for byte on the switched code too.
	Written      int `json:"written"`
	WrittenAgain int `json:"written_again"`
	// WrittenVarying counts those of the others that a second run of the untouched code lacks too.
	WrittenVarying int `json:"written_varying,omitempty"`
	// Unchecked has the types that were not compared, or only in part.
	Unchecked []UncomparedType `json:"unchecked,omitempty"`
	// Left has the types that stay on the old library, because neither a tag nor an option mends them.
	Left []LeftType `json:"left,omitempty"`
	// Causes are what still differs on the switched types, as in [Audit.Causes].
	Causes []AuditCause `json:"causes"`
	// Failures are those of the Causes that the switch may not have. With any, the outcome is [TrialBroken].
	Failures []AuditCause `json:"failures,omitempty"`
}

// AllCauses yields the causes, the failures and the causes of the left types, so that they can be changed.
func (m *Migration) AllCauses() iter.Seq[*AuditCause] {
	return func(yield func(*AuditCause) bool) {
		for _, causes := range [][]AuditCause{m.Causes, m.Failures} {
			for i := range causes {
				if !yield(&causes[i]) {
					return
				}
			}
		}
		for i := range m.Left {
			if !yield(&m.Left[i].Cause) {
				return
			}
		}
	}
}

// Tolerated returns the causes that are no failures.
func (m *Migration) Tolerated() []AuditCause {
	return slices.DeleteFunc(slices.Clone(m.Causes), func(c AuditCause) bool {
		return slices.ContainsFunc(m.Failures, func(failure AuditCause) bool { return failure.ID == c.ID })
	})
}

// HasFailures reports whether the check has found what the switch may not have. m may be nil.
func (m *Migration) HasFailures() bool { return m != nil && len(m.Failures) > 0 }

// ComparedNothing reports whether there was a check, and it had no type to compare. m may be nil.
func (m *Migration) ComparedNothing() bool { return m != nil && m.Types == 0 }

// A LeftType is a type whose calls are not switched.
type LeftType struct {
	Type string `json:"type"`
	// Cause is what would differ, and its Fix is the remedy.
	Cause AuditCause `json:"cause"`
	// Calls are the places that stay for its sake.
	Calls []Site `json:"calls"`
}
