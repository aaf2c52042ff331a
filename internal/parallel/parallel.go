// Package parallel runs work that is off the clock on several cores.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// most is low because each call drives a process, which may be parallel itself
// or hold all the documents.
const most = 4

// Each calls f for all items, a few at a time, and returns the first error.
func Each[T any](items []T, f func(T) error) error { return EachTaking(1, items, f) }

// EachTaking is like [Each], for calls that need a number of cores to themselves.
func EachTaking[T any](cores int, items []T, f func(T) error) error {
	var group errgroup.Group
	group.SetLimit(min(max(runtime.GOMAXPROCS(0)/cores, 1), most))
	for _, item := range items {
		group.Go(func() error { return f(item) })
	}
	return group.Wait()
}
