package parallel_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/parallel"
)

// The runtime puts a container's CPU limit, or the variable, into GOMAXPROCS.
func TestCoresFollowsALimitButNotBeyondTheCPUs(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for limit, want := range map[int]int{1: 1, runtime.NumCPU() + 3: runtime.NumCPU()} {
		runtime.GOMAXPROCS(limit)
		if got := parallel.Cores(); got != want {
			t.Errorf("with a limit of %d, got %d cores, want %d", limit, got, want)
		}
	}
}

func TestMapKeepsTheOrderAndReportsAnError(t *testing.T) {
	failure := errors.New("three")
	// A call that needs more cores than there are still runs.
	got, err := parallel.Map(1000, []int{1, 2, 3, 4}, func(n int) (int, error) {
		if n == 3 {
			return 0, failure
		}
		return n * n, nil
	})
	if !slices.Equal(got, []int{1, 4, 0, 16}) || !errors.Is(err, failure) {
		t.Errorf("got %v, %v", got, err)
	}
}
