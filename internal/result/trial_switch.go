package result

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Switch says what a trial starts from, and what it changes besides calls in the user's code.
type Switch struct {
	// From has the libraries and configurations whose calls were rewritten. The risks were measured against each.
	From []candidate.ID `json:"from,omitempty"`
	// OtherSources names the libraries that the code also calls, and that --from could name.
	OtherSources []string `json:"other_sources,omitempty"`
	// FromGo is the user's own toolchain, if the switch is to another.
	FromGo string `json:"from_go,omitempty"`
	// CurrentVersion is set if the candidate is at an older version, which the user requires only indirectly.
	CurrentVersion string      `json:"current_version,omitempty"`
	Frameworks     []Framework `json:"frameworks,omitempty"`
}

// A Framework is a dependency that calls a JSON library for the user's code.
type Framework struct {
	Name    string          `json:"name"`
	Module  string          `json:"module"`
	Version string          `json:"version"`
	Status  FrameworkStatus `json:"status"`
	// Before and After are the libraries that it calls on each side. They are not known if the code sets one.
	Before candidate.ID `json:"before,omitzero"`
	After  candidate.ID `json:"after,omitzero"`
	// AddTags and RemoveTags are the change to the build tags that switches it.
	AddTags    []string `json:"add_tags,omitempty"`
	RemoveTags []string `json:"remove_tags,omitempty"`
	// Tested is set if it is switched, and is part of a test binary in which a test passes without the switch.
	Tested bool `json:"tested,omitempty"`
	// Setting names what chooses its library in code, and Lines is Go source that sets it.
	Setting string `json:"setting,omitempty"`
	Lines   string `json:"lines,omitempty"`
	// SetAt has the places where the user's code already uses the setting.
	SetAt []Site `json:"set_at,omitempty"`
}

// A FrameworkStatus says what a switch does to a framework.
type FrameworkStatus string

// The statuses of a framework.
const (
	// SwitchedByTag means that the tests after the switch are built with other tags.
	SwitchedByTag FrameworkStatus = "switched-by-tag"
	// NeedsSetting means that the user has to add lines, without which the tests ran.
	NeedsSetting FrameworkStatus = "needs-setting"
	// SetInCode means that the user's code chooses the library, so the rewrite covers it.
	SetInCode FrameworkStatus = "set-in-code"
	// AlreadyUses means that it calls the candidate's library without a switch.
	AlreadyUses FrameworkStatus = "already-uses"
	// HasNoTag means that no build tag gives it the candidate's library.
	HasNoTag FrameworkStatus = "no-tag"
	// NotSelected means that --from does not name its library.
	NotSelected FrameworkStatus = "not-selected"
)

// HasFramework reports whether any framework has the status.
func (s Switch) HasFramework(status FrameworkStatus) bool {
	return slices.ContainsFunc(s.Frameworks, func(f Framework) bool { return f.Status == status })
}

// HasChange reports whether the two sides of the trial differ: in calls, in build tags, in the
// toolchain, or in the struct tags that the lines for a framework rely on.
func (t *Trial) HasChange() bool {
	editsTagsForFramework := t.Migration != nil && len(t.Migration.TagEdits) > 0 && t.HasFramework(NeedsSetting)
	return t.Sites > 0 || t.FromGo != "" || t.HasFramework(SwitchedByTag) || editsTagsForFramework
}

// ChangeWasTested reports whether a passing test is built from something that the switch changes.
func (t *Trial) ChangeWasTested() bool {
	return t.Tested > 0 || t.FromGo != "" || slices.ContainsFunc(t.Frameworks, func(f Framework) bool { return f.Tested })
}
