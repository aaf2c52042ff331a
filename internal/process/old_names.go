package process

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Echo is [Worker.RoundTrip].
func (w *Worker) Echo(ctx context.Context, op wire.Op, documents [][]byte) ([][]wire.Outcome, error) {
	return w.RoundTrip(ctx, op, documents)
}

// Weigh is [Worker.MeasureMemory].
func (w *Worker) Weigh(ctx context.Context, expected time.Duration) (wire.Footprint, error) {
	return w.MeasureMemory(ctx, expected)
}
