package repro

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/target"
)

// This file is about the types besides the target that a finding may need: one that an
// interface holds, and one that a marshaler hands to JSON.

// heldTypes has the types that a case's edits put into interfaces, by their names in the edits.
type heldTypes map[string]target.Symbol

// heldNames returns the names of the types that an edit puts into interfaces, without a "*".
func heldNames(edit probe.Edit) []string {
	var names []string
	for _, step := range edit.Steps {
		if step.Kind == probe.Held {
			names = append(names, strings.TrimPrefix(step.Text, "*"))
		}
	}
	return names
}

func (f Finding) heldNames() []string {
	var names []string
	for _, edit := range f.Recipe.Edits {
		names = append(names, heldNames(edit)...)
	}
	return names
}

func (c Case) heldTypes() heldTypes {
	held := heldTypes{}
	for _, f := range c.Findings {
		for _, name := range f.heldNames() {
			held[name], _ = c.heldType(name)
		}
	}
	return held
}

// heldType returns the type that reflection calls name, if the subject can refer to it.
func (c Case) heldType(name string) (_ target.Symbol, ok bool) {
	for _, t := range append([]target.Symbol{c.target()}, c.Related...) {
		if t.Name == name && t.Package != nil && t.Copy == nil && (c.isInTargetPackage(t) || isImportable(t)) {
			return t, true
		}
	}
	return target.Symbol{}, false
}

// aliases returns the names under which the subject declares the types, sorted.
func (h heldTypes) aliases() []string {
	var aliases []string
	for _, name := range slices.Sorted(maps.Keys(h)) {
		aliases = append(aliases, aliasOf(name))
	}
	return aliases
}

func aliasOf(name string) string { return "Repro_" + strings.ReplaceAll(withDashes(name), "-", "_") }

// heldExpr returns how a test writes the type of a [probe.Held] step.
func heldExpr(text string) string {
	name := strings.TrimPrefix(text, "*")
	return strings.TrimSuffix(text, name) + "subject." + aliasOf(name)
}

// relatedType returns the type that [result.Finding.Type] names.
func (c Case) relatedType(id string) (_ target.Symbol, ok bool) {
	i := slices.IndexFunc(c.Related, func(t target.Symbol) bool { return t.ID() == id })
	if i < 0 {
		return target.Symbol{}, false
	}
	return c.Related[i], true
}

// needsOriginalPackage reports whether a held type is of a package that imports the target's.
// Such a type may not fit the interfaces in a copy of that.
func (c Case) needsOriginalPackage() bool {
	for _, held := range c.heldTypes() {
		if pkg := c.target().Package; pkg != nil && slices.Contains(held.Package.Imports, pkg.ImportPath) {
			return true
		}
	}
	return false
}

// forFinding returns the case with only one finding, and with the type that it is on as the target.
func (c Case) forFinding(f Finding) Case {
	c.Findings = []Finding{f}
	if variant, ok := c.relatedType(f.Type); ok {
		c.Related = append([]target.Symbol{c.target()}, c.Related...)
		c.Recipe.Targets = []target.Symbol{variant}
	}
	return c
}

// split returns a case for each group of findings whose tests can share a package.
func (c Case) split() []Case {
	type key struct {
		variant string
		// avoidsCopy is set for the findings that cannot use the copy which others need.
		avoidsCopy bool
	}
	keyOf := func(f Finding) key {
		one := c.forFinding(f)
		avoidsCopy := one.needsOriginalPackage()
		one.Findings = lists.Filter(c.Findings, func(other Finding) bool { return other.Type == f.Type })
		return key{f.Type, avoidsCopy && one.needsPackageCopy()}
	}
	var cases []Case
	for _, findings := range lists.GroupBy(c.Findings, keyOf) {
		one := c.forFinding(findings[0])
		one.Findings = findings
		one.inSubfolder = keyOf(findings[0]) != key{}
		cases = append(cases, one)
	}
	return cases
}
