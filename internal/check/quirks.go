package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A quirk is a way in which the baseline departs from itself. One of kind Value
// also covers what lies beneath its pattern.
type quirk struct {
	op      result.Op
	kind    result.Kind
	pattern string
	cause   string // for an alias only
}

type quirks map[quirk]bool

func quirkOf(op result.Op, d discrepancy) quirk {
	q := quirk{op: op, kind: d.kind, pattern: d.Pattern}
	if d.kind == result.Alias {
		q.cause = d.Cause
	}
	return q
}

// cover reports whether the baseline departs from itself as d does from it.
func (q quirks) cover(op result.Op, d discrepancy) bool {
	if d.Cause == diff.NotJSON || d.kind.Verdict() == result.Failed {
		return false
	}
	if q[quirkOf(op, d)] {
		return true
	}
	if d.kind != result.Value && d.kind != result.Bytes {
		return false
	}
	for pattern := d.Pattern; !q[quirk{op: op, kind: result.Value, pattern: pattern}]; {
		if pattern == "" {
			return false
		}
		pattern = pattern[:strings.LastIndexByte(pattern, '/')]
	}
	return true
}

// vary reports whether the results change from call to call.
func (q quirks) vary() bool { return len(q.varying()) > 0 }

func (q quirks) varying() map[string]bool {
	patterns := map[string]bool{}
	for quirk := range q {
		if quirk.kind != result.Alias {
			patterns[quirk.pattern] = true
		}
	}
	return patterns
}

// warnings says what the baseline does that limits the check.
func (b *baseline) warnings() []result.Warning {
	var warnings []result.Warning
	add := func(code result.WarningCode, patterns map[string]bool, format string) {
		if paths := listed(patterns); len(paths) > 0 {
			shown := slices.Clone(paths)
			if shown[0] == "" {
				shown[0] = "the top level"
			}
			warnings = append(warnings, result.Warning{Code: code, Paths: paths, Message: fmt.Sprintf(format, units.List(shown, 5))})
		}
	}
	add(result.UnstableBaseline, b.quirks.varying(), "encoding/json itself gives different results from call to call at %s, "+
		"so what varies there was not compared; look for a marshaler that reads the clock, random numbers or a map's order")
	add(result.OpaqueValues, b.opaque, "decoded values hold a function, channel or unsafe pointer at %s, "+
		"and what is behind it was not compared")
	return warnings
}

// listed returns the first patterns for display, in order.
func listed(patterns map[string]bool) []string {
	paths := slices.Sorted(maps.Keys(patterns))
	paths = paths[:min(len(paths), maxPaths)]
	for i, path := range paths {
		paths[i] = diff.Display(path)
	}
	return paths
}
