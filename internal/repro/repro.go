// Package repro writes a Go test for each finding. The test fails for as long as the
// library differs from the baseline, so it can go into a bug report, or show that a
// new version has fixed the difference.
//
// The tests are written as a module that does not depend on marshalbench:
//
//	go.mod
//	codec/                      copies of the adapters, which configure each library
//	goccy/                      one package for each candidate
//	    repro_subject_test.go   names the target type and the candidate
//	    repro_helpers_test.go   those of the declarations in the folder helpers that the tests need
//	    finding_01_test.go      one test, with its input and its calls
//	    unused_01_test.go       the same for an unused finding
//
// A candidate or a baseline that is deep, or has a toolchain, cannot run in the same build as the
// other. The tests then build themselves again, and ask that binary for its results.
//
// If another package cannot import the target, such as an unexported type, the
// candidate's folder also gets a copy of the target's package.
//
// With several targets, as in an audit, a candidate's folder has one for each type.
// Those share the copies:
//
//	goccy/
//	    model-Order/            the three kinds of files above
//	    model-line/
//	    source/model/           a copy of package model, which exports the subject for model-line
package repro

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// Write writes the tests for the cases into dir. It returns a note for each candidate
// that cannot have tests, and for each other finding that cannot have one.
func Write(ctx context.Context, builder *build.Builder, dir string, cases []Case) (notes []string, err error) {
	severalTargets := len(lists.GroupBy(cases, func(c Case) string { return c.target().ID() })) > 1
	var possible []Case
	for _, c := range merged(cases) {
		c.Findings = numbered(c.Findings)
		testable, omissions := c.testable()
		possible = append(possible, testable.split()...)
		for _, note := range omissions {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	for _, same := range lists.GroupBy(possible, Case.moduleFolder) {
		moduleDir := filepath.Join(dir, same[0].moduleFolder())
		if err := writeModule(ctx, builder, moduleDir, same, severalTargets); err != nil {
			return notes, err
		}
	}
	return notes, nil
}

// numbered returns the findings with their numbers, which thus do not depend on which of them get a test.
func numbered(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	counts := map[bool]int{}
	for i, f := range findings {
		counts[f.Unused]++
		findings[i].number = counts[f.Unused]
	}
	return findings
}

// testable returns the case with only the findings that can have a test, and notes on the others.
func (c Case) testable() (_ Case, notes []string) {
	all := c.Findings
	c.Findings = nil
	if reason, ok := c.obstacle(); ok {
		return c, []string{fmt.Sprintf("--repro has no tests for %s: %s", c.ID, reason)}
	}
	for _, f := range all {
		if reason, ok := c.obstacleTo(f); ok {
			notes = append(notes, fmt.Sprintf("--repro has no test for \"%s: %s %s\": %s", c.ID, f.Op, f.Explanation, reason))
		} else {
			c.Findings = append(c.Findings, f)
		}
	}
	return c, notes
}

// merged returns one case for each candidate and target, with all the findings on them.
func merged(cases []Case) []Case {
	type key struct{ candidate, target string }
	var all []Case
	for _, same := range lists.GroupBy(cases, func(c Case) key { return key{c.ID, c.target().ID()} }) {
		one := same[0]
		for _, c := range same[1:] {
			one.Findings = slices.Concat(one.Findings, c.Findings)
		}
		all = append(all, one)
	}
	return all
}

// writeModule writes one module, with a package for each case.
func writeModule(ctx context.Context, builder *build.Builder, dir string, cases []Case, severalTargets bool) error {
	modulePath := "marshalbench.invalid/repro"
	if pkg := cases[0].target().Package; !severalTargets && pkg != nil && !pkg.Standard {
		// Beneath the target's import path, the tests may import the same internal packages.
		modulePath = pkg.ImportPath + "/marshalbench_repro"
	}
	m, err := newModule(ctx, builder, modulePath, cases)
	if err != nil {
		return err
	}
	if severalTargets {
		err = m.addTestsByType(cases)
	} else {
		err = m.addTestsByCandidate(cases)
	}
	if err != nil {
		return err
	}
	if err := m.write(dir); err != nil {
		return fmt.Errorf("--repro: %w", err)
	}
	return nil
}
