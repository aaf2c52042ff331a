package redact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Benchmarks removes what a trial's benchmarks have printed, and the names of sub-benchmarks, which are
// often made from data. Those are numbered within each function, so that their figures stay apart.
func Benchmarks(b *result.Benchmarking) {
	type function struct{ pkg, name string }
	subNames := map[function][]string{}
	rename := func(pkg, name string) string {
		topLevel, subName, isSub := strings.Cut(name, "/")
		if !isSub {
			return name
		}
		f := function{pkg, topLevel}
		if !slices.Contains(subNames[f], subName) {
			subNames[f] = append(subNames[f], subName)
		}
		return fmt.Sprintf("%s/*%d", topLevel, slices.Index(subNames[f], subName)+1)
	}
	for i, timed := range b.Benchmarks {
		b.Benchmarks[i].Name = rename(timed.Package, timed.Name)
	}
	for i, untimed := range b.Untimed {
		b.Untimed[i].Name = rename(untimed.Package, untimed.Name)
		text(&b.Untimed[i].Output)
	}
	if topLevel, _, namesSub := strings.Cut(b.BenchPattern, "/"); namesSub {
		b.BenchPattern = topLevel + "/*"
	}
}
