//go:build marshalbench_jettison || marshalbench_jsoniter || marshalbench_jsonv2

package ethrpc

import (
	"bytes"
	"math"
	"testing"
)

// testHook checks that a library writes what MarshalJSON does, without calling it.
func testHook(t *testing.T, marshal func(any) ([]byte, error)) {
	t.Helper()
	for _, e := range examples() {
		if got, err := marshal(e.value); err != nil || string(got) != e.json {
			t.Errorf("%T encodes as %s, %v; want %s", e.value, got, err, e.json)
		}
	}

	batch := newGenerator(1).batch()
	if got, err := marshal(batch); err != nil || !bytes.Equal(got, generated(t, 1)) {
		t.Errorf("the batch differs from what encoding/json writes (error: %v)", err)
	}
	// MarshalJSON allocates on every call, and even the rarest scalar occurs ten times.
	// So fewer than ten allocations mean that every hook ran. The best of several runs
	// counts, because pools drop their buffers now and then.
	fewest := math.Inf(1)
	for range 20 {
		fewest = min(fewest, testing.AllocsPerRun(1, func() { _, _ = marshal(batch) }))
	}
	if fewest >= 10 {
		t.Errorf("a batch takes %v allocations, so some scalar's hook does not run", fewest)
	}
}
