// Package subject is what the calibration measures, both with marshalbench and
// with plain benchmarks.
package subject

import (
	"encoding/json"
	"os"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/examples/orders"
)

// ArrayLength is the number of orders in an array whose encoding takes milliseconds, and often starts a collection.
const ArrayLength = 1500

// EnvLive names the variable that, when set, gives the process 50 MB of live heap.
const EnvLive = "CALIBRATION_LIVE"

// Order is the target. It is named in this package so that a worker links the package, and with it [Live].
type Order = orders.Order

// Nothing is a codec that does nothing.
type Nothing struct{}

// Marshal returns no bytes.
func (Nothing) Marshal(any) ([]byte, error) { return nil, nil }

// Unmarshal leaves the value as it is.
func (Nothing) Unmarshal([]byte, any) error { return nil }

// Locked is encoding/json behind a mutex.
type Locked struct {
	Nothing
	mu sync.Mutex
}

// Unmarshal decodes for one goroutine at a time.
func (l *Locked) Unmarshal(data []byte, v any) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return json.Unmarshal(data, v)
}

// Compiles is encoding/json with a slow start.
type Compiles struct {
	Nothing
	once sync.Once
}

// Unmarshal takes 50 ms more the first time.
func (c *Compiles) Unmarshal(data []byte, v any) error {
	c.once.Do(func() { time.Sleep(50 * time.Millisecond) })
	return json.Unmarshal(data, v)
}

// Hoards is a codec whose cost is mostly the collector's.
type Hoards struct {
	Nothing
	once sync.Once
	kept *record
	last *record
}

// Marshal keeps 20 MB of linked objects alive, and makes 25 kB of garbage in each call.
func (h *Hoards) Marshal(any) ([]byte, error) {
	h.once.Do(func() { h.kept = tree(20_000_000 / 64) })
	h.last = tree(25_000 / 64)
	return nil, nil
}

// A record takes 64 bytes, with pointers for the collector to follow.
type record struct {
	left, right *record
	_           [48]byte
}

// Live stands for the state of a service.
var Live = func() *record {
	if os.Getenv(EnvLive) == "" {
		return nil
	}
	return tree(50_000_000 / 64)
}()

func tree(records int) *record {
	if records == 0 {
		return nil
	}
	return &record{left: tree(records / 2), right: tree(records - 1 - records/2)}
}
