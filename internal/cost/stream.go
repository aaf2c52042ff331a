package cost

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// minArrayBytes is the least size of the smaller array.
	minArrayBytes = 2 << 20
	// largeArrayFactor is how many times as large the other array is.
	largeArrayFactor = 4
	// maxFlatGrowth is how much memory may grow, as a share of the array's growth, to be called flat.
	maxFlatGrowth = 0.1
)

// Streams finds out whether a JSON library's memory grows with the length of an array that it
// streams. The library reads the array if decoding was timed, and writes it if encoding was.
// Libraries that cannot stream are left out.
func (m *Meter) Streams(ctx context.Context) ([]result.Stream, error) {
	jobs := m.streamJobs()
	m.Begin("measuring streams", len(jobs))
	document := m.medianDocument()
	return measureInParallel(jobs, 1, func(job streamJob) (*result.Stream, error) {
		defer m.Done()
		stream, err := measureStream(ctx, job, document)
		if err != nil {
			failed := result.Row{Candidate: job.ID, Op: job.op, Condition: result.DefaultCondition()}
			return nil, m.recordFault(err, failed, result.FigureStreamMemory)
		}
		return stream, nil
	})
}

// A streamJob is a candidate with a stream operation to measure.
type streamJob struct {
	Candidate
	op result.Op
}

// streamJobs returns one job for each Go JSON candidate and each direction in which it was timed.
func (m *Meter) streamJobs() []streamJob {
	var jobs []streamJob
	for _, r := range m.goRows(m.Timed.Ops) {
		op := wire.StreamEncode
		if r.timing.Op.Decodes() {
			op = wire.StreamDecode
		}
		isListed := slices.ContainsFunc(jobs, func(job streamJob) bool { return job.ID == r.ID && job.op == op })
		if !r.OtherFormat && !isListed {
			jobs = append(jobs, streamJob{Candidate: r.Candidate, op: op})
		}
	}
	return jobs
}

// measureStream streams a small and a large array of copies of a document, each in a fresh
// worker. It returns nil if the library cannot stream arrays.
func measureStream(ctx context.Context, job streamJob, document []byte) (*result.Stream, error) {
	stream := &result.Stream{Candidate: job.ID, Op: job.op}
	smallBytes := max(minArrayBytes, 2*len(document))
	for _, size := range []int{smallBytes, largeArrayFactor * smallBytes} {
		err := withFreshWorker(ctx, job.Program, func(w *process.Worker) error {
			return measureArray(ctx, w, stream, document, size)
		})
		if err != nil || len(stream.Sizes) == 0 {
			return nil, err
		}
	}
	small, large := stream.Sizes[0], stream.Sizes[1]
	memoryGrowth := float64(large.LiveBytes - small.LiveBytes)
	arrayGrowth := float64(large.ArrayBytes - small.ArrayBytes)
	stream.Flat = memoryGrowth < maxFlatGrowth*arrayGrowth
	return stream, nil
}

// measureArray streams an array of about size bytes, and appends the result to stream.Sizes. It
// appends nothing if the library cannot stream arrays in that direction.
func measureArray(ctx context.Context, w *process.Worker, stream *result.Stream, document []byte, size int) error {
	if !slices.Contains(w.Hello.Ops, stream.Op) || w.Hello.NoArrays {
		return nil
	}
	streamed, err := w.Stream(ctx, stream.Op, document, size)
	stream.Elementwise = streamed.Elementwise
	stream.Sizes = append(stream.Sizes, result.StreamSize{ArrayBytes: streamed.Bytes, LiveBytes: streamed.Live})
	return err
}
