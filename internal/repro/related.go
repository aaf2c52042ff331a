package repro

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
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

// forVariant returns the case with one of its related types as the target.
func (c Case) forVariant(variant target.Symbol) Case {
	c.Related = append([]target.Symbol{c.target()}, c.Related...)
	c.Recipe.Targets = []target.Symbol{variant}
	c.isVariant = true
	return c
}

// byType returns a case for each type that the findings are on. All those types must be known.
func (c Case) byType() []Case {
	var cases []Case
	for _, findings := range groupBy(c.Findings, func(f Finding) string { return f.Type }) {
		one := c
		one.Findings = findings
		if variant, ok := c.relatedType(findings[0].Type); ok {
			one = one.forVariant(variant)
		}
		cases = append(cases, one)
	}
	return cases
}
