package benchmark

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A Pattern selects benchmarks as the value of go test's -bench does. It is split at
// each | into alternatives, and those at each / into expressions for the parts of a name.
type Pattern struct {
	text         string
	alternatives []alternative
}

type alternative struct {
	// function is for the first part of a name.
	function *regexp.Regexp
	// rest is the text for the other parts, such as "/small/ascii".
	rest string
}

// ParsePattern reads a pattern. The error says which of its expressions is invalid.
func ParsePattern(text string) (Pattern, error) {
	p := Pattern{text: text}
	for _, option := range splitOutsideBrackets(text, '|') {
		parts := splitOutsideBrackets(option, '/')
		for i, part := range parts {
			expression, err := regexp.Compile(strings.Map(spaceToUnderscore, part))
			if err != nil {
				return Pattern{}, fmt.Errorf("%q is not a pattern for benchmarks: %w", text, err)
			}
			if i == 0 {
				p.alternatives = append(p.alternatives, alternative{expression, option[len(part):]})
			}
		}
	}
	return p, nil
}

// String returns the pattern as it was typed. It is empty for the zero Pattern.
func (p Pattern) String() string { return p.text }

// Matches reports whether the pattern selects a benchmark function, or may select some of its sub-benchmarks.
func (p Pattern) Matches(function string) bool { return p.within(function) != "" }

// within returns a pattern for what p selects of one function, or "" if that is nothing.
func (p Pattern) within(function string) string {
	var options []string
	for _, a := range p.alternatives {
		if a.function.MatchString(function) {
			options = append(options, exactly(function)+a.rest)
		}
	}
	return strings.Join(options, "|")
}

// exactly returns a pattern for one benchmark, with all its sub-benchmarks.
func exactly(name string) string {
	parts := lists.Map(strings.Split(name, "/"), regexp.QuoteMeta)
	return "^" + strings.Join(parts, "$/^") + "$"
}

// spaceToUnderscore does to a pattern what package testing does to it, and to the names of sub-benchmarks.
func spaceToUnderscore(c rune) rune {
	if unicode.IsSpace(c) {
		return '_'
	}
	return c
}

// splitOutsideBrackets splits a regular expression at each separator that is neither escaped, nor in () or [].
func splitOutsideBrackets(text string, separator byte) []string {
	var parts []string
	var start, classes, groups int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case classes > 0:
			if c == ']' {
				classes--
			}
		case c == '(':
			groups++
		case c == ')':
			groups--
		case c == separator && groups == 0:
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}
