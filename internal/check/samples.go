package check

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A batch bounds how many observations are in memory at once.
const (
	batchDocuments = 512
	batchBytes     = 1 << 20
)

// A sampledCandidate is a candidate while one operation is checked on the samples.
type sampledCandidate struct {
	*runningCandidate
	findings findings
	// ended is set once its worker has crashed or hung. That settles the verdict,
	// and more documents could take very long.
	ended bool
	// nothingCompared is set if it was excused for a whole result, since all of the baseline's varies.
	nothingCompared bool
}

// checkSamples starts the workers, and gives every candidate its verdicts on the samples.
func (c *checker) checkSamples(ctx context.Context) error {
	if err := c.startWorkers(ctx); err != nil {
		return err
	}
	for _, op := range c.Ops {
		if slices.Contains(c.Unsampled(), op) {
			continue
		}
		if err := c.checkSamplesIn(ctx, op); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkSamplesIn(ctx context.Context, op result.Op) error {
	var candidates []*sampledCandidate
	for _, cand := range c.candidates {
		// Any other verdict was settled when the worker started.
		if cand.Check.Ops[op].Samples == result.Skipped {
			candidates = append(candidates, &sampledCandidate{runningCandidate: cand})
		}
	}
	// Small samples are encoded many times, to see whether the output varies. An audit has
	// too many for that. Its maps are still encoded often enough to show a random order.
	all := c.documentsFor(op)
	repeats := leastTrials
	if c.Module == nil {
		repeats = trialsFor(int(sample.Set{Documents: all}.Bytes()))
	}
	for first := 0; first < len(all); {
		documents := firstBatch(all[first:])
		batch := &sampleBatch{
			op: op, target: c.target, first: first, documents: documents, repeats: repeats, baseline: c.baseline,
			compresses: c.Compress,
		}
		if err := batch.check(ctx, &c.baselineOutcome, candidates); err != nil {
			return err
		}
		first += len(documents)
		c.Done(len(documents))
	}
	if op.Decodes() {
		if err := c.checkRefused(ctx, op, candidates); err != nil {
			return err
		}
	}

	c.baselineOutcome.Check.SetSampleVerdict(op, result.Identical)
	var working []*runningCandidate
	for _, cand := range candidates {
		if cand.nothingCompared {
			cand.Check.Reason = c.Baseline.ID.Title() +
				"'s own result varies from call to call, so there is nothing to compare with"
		} else {
			cand.Check.SetSampleVerdict(op, bestVerdict(cand.Check.Class))
		}
		cand.findings.addTo(&cand.Check)
		if cand.Check.Ops[op].Samples.Probed() {
			working = append(working, cand.runningCandidate)
		}
	}
	return c.checkEndurance(ctx, op, result.FromSample, all, working)
}

// firstBatch returns as many of the first documents as fit into a batch, and at least one.
func firstBatch(documents []sample.Document) []sample.Document {
	return sample.First(documents, batchDocuments, batchBytes)
}

// A sampleBatch is some documents while they are checked in one operation.
type sampleBatch struct {
	op        result.Op
	target    shape.Shape
	first     int // the index of its first document among all
	documents []sample.Document
	repeats   int
	want      []observation // the baseline's, for each document
	// compresses is set if the sizes after gzip are wanted. gzipSizes then has the baseline's, for each document.
	compresses bool
	gzipSizes  []int64

	mu       sync.Mutex // candidates take turns with the baseline's workers
	baseline *baseline
	reruns   map[int]*baselineRerun // by index in the batch
}

// check observes the batch with the baseline, and then with all candidates at once.
func (b *sampleBatch) check(ctx context.Context, baseline *Outcome, candidates []*sampledCandidate) error {
	var err error
	b.want, err = b.baseline.expect(ctx, b.op, b.documents, b.repeats)
	if err != nil {
		return err
	}
	b.gzipSizes = b.addSizes(&baseline.Traits, b.want)
	if slices.ContainsFunc(b.want, func(o observation) bool { return o.has(wire.InputChanged) }) {
		baseline.WritesInput = true
	}
	for _, want := range b.want {
		b.noteUnsortedMaps(want)
	}
	b.reruns = map[int]*baselineRerun{}
	return parallel.Each(candidates, func(c *sampledCandidate) error { return b.checkCandidate(ctx, c) })
}

func (b *sampleBatch) checkCandidate(ctx context.Context, c *sampledCandidate) error {
	if c.ended {
		return nil
	}
	// A candidate takes its turn early if it has large results that differ from the
	// baseline's. So only those of one candidate are in memory, however many run at once.
	takeTurn := sync.OnceFunc(b.mu.Lock)
	defer func() {
		takeTurn()
		b.mu.Unlock()
	}()
	c.beforeLargeData = sync.OnceFunc(func() {
		takeTurn()
		debug.FreeOSMemory() // the last one's results have left gaps that these may not fit into
	})
	// After a fault, got has only the documents before the one that caused it.
	got, err := c.observe(ctx, b.op, sample.Contents(b.documents), b.repeats, b.want...)
	c.beforeLargeData = nil
	fault := process.AsFault(err)
	if err != nil && fault == nil {
		return err
	}
	b.addSizes(&c.Traits, got)
	found := make([][]mismatch, len(got))
	for i := range got {
		found[i] = b.compare(i, got[i])
		c.markUnsortedMaps(b.want[i], found[i])
	}

	takeTurn()
	for i := range found {
		if err := b.addFindings(ctx, c, i, found[i]); err != nil {
			return err
		}
	}
	if fault != nil {
		b.addFault(ctx, c, len(got), fault)
	}
	return ctx.Err()
}

// addFindings adds a candidate's mismatches on one document to its findings, unless they are excused.
func (b *sampleBatch) addFindings(ctx context.Context, c *sampledCandidate, i int, found []mismatch) error {
	if len(found) == 0 {
		return nil
	}
	if slices.ContainsFunc(found, func(m mismatch) bool { return m.Cause.Code == cause.InputModified }) {
		c.WritesInput = true
	}
	rerun := b.rerunOf(ctx, i)
	known := func(m mismatch) bool {
		return m.isFailure() || c.findings.has(b.op, m) || !b.baseline.mayVaryAt(b.target, m)
	}
	recurs := recursIn(func() []mismatch {
		again, err := c.observe(ctx, b.op, [][]byte{b.documents[i].Data}, 1, b.want[i])
		if err != nil {
			return nil
		}
		return b.compare(i, again[0])
	})
	standing, excused, err := rerun.excuse(found, known, recurs)
	if process.AsFault(err) != nil {
		return fmt.Errorf("%s: %s cannot %s this document a second time: it %w",
			b.documents[i].Position(0), b.baseline.id.Title(), b.op, err)
	}
	if err != nil {
		return err
	}

	for _, m := range excused {
		if m.kind != result.Alias {
			c.uncompared[m.Pattern] = true
			c.nothingCompared = c.nothingCompared || rerun.here.valueVaries(b.op, "")
		}
	}
	for _, m := range standing {
		if m.isFailure() && m.Path == "" && !c.findings.has(b.op, m) {
			m.Path = b.locateFailure(ctx, c, i, searchTries, func(o observation, err error) bool {
				return err == nil && o.failure() != nil
			})
		}
		c.findings.add(b.op, m, b.documents[i], b.first+i)
	}
	return nil
}

// addFault adds the finding for a document that ended the candidate's worker.
func (b *sampleBatch) addFault(ctx context.Context, c *sampledCandidate, i int, fault *process.Fault) {
	c.ended = true
	m := faultMismatch(fault)
	// A search for the place would run into the limit again at every step.
	if !fault.Limit {
		m.Path = b.locateFailure(ctx, c, i, fatalSearchTries, func(_ observation, err error) bool {
			return process.AsFault(err) != nil
		})
	}
	c.findings.add(b.op, m, b.documents[i], b.first+i)
}

// rerunOf returns the rerun for one document, which all candidates share.
func (b *sampleBatch) rerunOf(ctx context.Context, i int) *baselineRerun {
	if b.reruns[i] != nil {
		return b.reruns[i]
	}
	document, want := b.documents[i].Data, b.want[i]
	run := func(times int) ([]mismatch, error) {
		observed, err := b.baseline.second.observe(ctx, b.op, slices.Repeat([][]byte{document}, times), 1, want)
		var found []mismatch
		for _, o := range observed {
			found = append(found, b.compare(i, o)...)
		}
		return found, err
	}
	first := b.compare(i, want)
	b.reruns[i] = newBaselineRerun(b.op, b.baseline.variations, first, limitBySize(len(document)), run)
	return b.reruns[i]
}

// locateFailure returns the path of the part of a document on which the candidate
// fails and the baseline does not.
func (b *sampleBatch) locateFailure(
	ctx context.Context, c *sampledCandidate, i, tries int, fails func(observation, error) bool,
) string {
	at := locate(b.documents[i].Value(), tries, func(part []byte) bool {
		want, err := b.baseline.observeOne(ctx, b.op, part)
		return err == nil && want.failure() == nil && fails(c.observeOne(ctx, b.op, part))
	})
	return at.path
}
