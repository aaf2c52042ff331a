// Package subject is what the calibration measures, both with marshalbench and
// with plain benchmarks.
package subject

import (
	"os"

	"github.com/marshalbench/marshalbench/examples/orders"
)

// EnvLive names the variable that, when set, gives the process 50 MB of live heap.
const EnvLive = "CALIBRATION_LIVE"

// Order is the target. Being named here, it comes with the live heap.
type Order = orders.Order

// Nothing is a codec that does nothing.
type Nothing struct{}

// Marshal returns no bytes.
func (Nothing) Marshal(any) ([]byte, error) { return nil, nil }

// Unmarshal leaves the value as it is.
func (Nothing) Unmarshal([]byte, any) error { return nil }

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
