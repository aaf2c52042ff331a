// Package parallel runs work that is off the clock on several cores.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// most is low because each call drives a process, which may be parallel itself
// or hold all the documents.
const most = 4

// Cores returns how many cores this process may use.
func Cores() int { return runtime.NumCPU() }

// Each calls f for all items, a few at a time, and returns the first error.
func Each[T any](items []T, f func(T) error) error {
	_, err := Map(1, items, func(item T) (struct{}, error) { return struct{}{}, f(item) })
	return err
}

// Map is like [Each], for calls that have a result and need a number of cores to themselves.
func Map[T, R any](cores int, items []T, f func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	var group errgroup.Group
	group.SetLimit(min(max(runtime.GOMAXPROCS(0)/cores, 1), most))
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = f(item)
			return err
		})
	}
	return results, group.Wait()
}
