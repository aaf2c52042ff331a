// Package callstack reads the call stacks in a pprof profile.
package callstack

import (
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// Of returns the names of the functions in a sample, innermost first.
func Of(sample *profile.Sample) []string {
	var stack []string
	for _, location := range sample.Location {
		for _, line := range location.Line {
			stack = append(stack, line.Function.Name)
		}
	}
	// On a busy machine, many samples land in the code with which the runtime interrupts a
	// function. That time belongs to the interrupted function.
	if len(stack) > 1 && stack[0] == "runtime.asyncPreempt" {
		return stack[1:]
	}
	return stack
}

// IsBeneath reports whether a function's package is one of the paths, or lies beneath one.
func IsBeneath(function string, paths []string) bool {
	// The linker escapes dots in the last element of a path.
	function = strings.ReplaceAll(function, "%2e", ".")
	return slices.ContainsFunc(paths, func(path string) bool {
		return strings.HasPrefix(function, path+".") || strings.HasPrefix(function, path+"/")
	})
}
