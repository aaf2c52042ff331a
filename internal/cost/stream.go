package cost

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// The smaller array has at least so many bytes, and the larger so many times that.
	smallArray, growth = 2 << 20, 4
	// flatSlope is the share of the added bytes by which flat memory may grow.
	flatSlope = 0.1
)

// Streams measures two sizes of one array for the JSON libraries that have
// streams. They read it if decoding was timed, and write it if encoding was.
func (m *Meter) Streams(ctx context.Context) ([]result.Stream, error) {
	var wanted []result.Stream
	for _, r := range m.goRows(m.Timed.Ops) {
		stream := result.Stream{Candidate: r.ID, Op: wire.StreamEncode}
		if r.timing.Op.Decodes() {
			stream.Op = wire.StreamDecode
		}
		if !r.Binary && !slices.ContainsFunc(wanted, func(s result.Stream) bool { return s.Candidate == r.ID && s.Op == stream.Op }) {
			wanted = append(wanted, stream)
		}
	}
	m.Begin("measuring streams", len(wanted))
	document := m.typical()
	return gather(wanted, 1, func(stream result.Stream) (*result.Stream, error) {
		defer m.Done()
		c := m.Candidates[slices.IndexFunc(m.Candidates, func(s Candidate) bool { return s.ID == stream.Candidate })]
		small := max(smallArray, 2*len(document))
		for _, size := range []int{small, growth * small} {
			if err := inFresh(ctx, c.Program, func(w *process.Worker) error { return addSize(ctx, w, &stream, document, size) }); err != nil {
				return nil, m.settle(err, Failure{Row: result.Row{Candidate: stream.Candidate, Op: stream.Op, Condition: result.Plain()}, Figure: result.FigureStreamMemory})
			}
			if len(stream.Sizes) == 0 {
				return nil, nil
			}
		}
		a, b := stream.Sizes[0], stream.Sizes[1]
		stream.Flat = float64(b.LiveBytes-a.LiveBytes) < flatSlope*float64(b.ArrayBytes-a.ArrayBytes)
		return &stream, nil
	})
}

// addSize adds nothing if the library has no such stream.
func addSize(ctx context.Context, w *process.Worker, stream *result.Stream, document []byte, size int) error {
	if !slices.Contains(w.Hello.Ops, stream.Op) || w.Hello.NoArrays {
		return nil
	}
	streamed, err := w.Stream(ctx, stream.Op, document, size)
	stream.Elementwise = streamed.Elementwise
	stream.Sizes = append(stream.Sizes, result.StreamSize{ArrayBytes: streamed.Bytes, LiveBytes: streamed.Live})
	return err
}
