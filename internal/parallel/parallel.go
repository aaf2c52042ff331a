// Package parallel says how many cores there are, and spreads work that is not
// being timed over a few of them.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// maxCalls is how many calls run at once, at most. It is low because each call
// drives a process, which may be parallel itself or hold all the documents.
const maxCalls = 4

// Cores returns how many cores this process may use. As for any Go program, that
// is the number of CPUs that it may run on, lowered to a container's CPU limit.
//
// A GOMAXPROCS variable replaces the container's limit, again as for any Go
// program. It can lower the number, but not raise it above the CPUs that exist.
func Cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls f for all items, a few at a time, and returns the first error.
func Each[T any](items []T, f func(T) error) error {
	return forIndexes(Cores(), len(items), func(i int) error { return f(items[i]) })
}

// Map is like [Each] for calls that have a result. Each call needs coresPerCall cores to itself.
func Map[T, R any](coresPerCall int, items []T, f func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	err := forIndexes(Cores()/coresPerCall, len(items), func(i int) (err error) {
		results[i], err = f(items[i])
		return err
	})
	return results, err
}

// EachWaiting is like [Each] for calls that often wait for a process to answer. More of them run
// at once than there are cores, so that no core is idle in between.
func EachWaiting[T any](items []T, f func(T) error) error {
	return forIndexes(2*Cores(), len(items), func(i int) error { return f(items[i]) })
}

// EachOnSpareCores is like [Each], but leaves one core to other work. If there is only one, it shares that.
func EachOnSpareCores[T any](items []T, f func(T)) {
	_ = forIndexes(Cores()-1, len(items), func(i int) error { // no call fails
		f(items[i])
		return nil
	})
}

// forIndexes calls f for each index below count, and returns the first error. It makes as many
// calls at once as are wanted, but at least one and at most [maxCalls].
func forIndexes(wanted, count int, f func(int) error) error {
	var group errgroup.Group
	group.SetLimit(min(max(wanted, 1), maxCalls))
	for i := range count {
		group.Go(func() error { return f(i) })
	}
	return group.Wait()
}
