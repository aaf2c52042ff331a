package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// An enduranceCheck looks whether a candidate's results stay right while memory is reused and
// calls add up. Like a [Stress], it compares the candidate with itself. Each gets a worker of its
// own for that, so that neither a fault nor a spoilt state carries over to other checks.
type enduranceCheck struct {
	*checker
	// batch has the documents, and reruns the baseline on them.
	batch  *sampleBatch
	source result.Source
	// baselineEndures says for each command that the baseline has run whether it got through.
	baselineEndures map[wire.Command]bool
}

// checkEndurance checks the candidates in one operation, on a few of the documents. It does
// nothing if they are all too large, or if the baseline cannot endure them itself.
func (c *checker) checkEndurance(
	ctx context.Context, op result.Op, source result.Source, documents []sample.Document, candidates []*runningCandidate,
) error {
	candidates = lists.Filter(candidates, func(cand *runningCandidate) bool { return cand.buildsValues })
	if len(candidates) == 0 || c.endured[op] {
		return nil
	}
	documents, err := c.baseline.documentsToEndure(ctx, op, documents)
	if err != nil || len(documents) == 0 {
		return err
	}
	c.endured[op] = true
	e := &enduranceCheck{checker: c, source: source, baselineEndures: map[wire.Command]bool{}, batch: &sampleBatch{
		op: op, target: c.target, documents: documents, baseline: c.baseline, reruns: map[int]*baselineRerun{},
	}}
	if err := e.checkBaseline(ctx); err != nil {
		return err
	}
	findingsBefore := lists.Map(candidates, func(cand *runningCandidate) int { return len(cand.Check.Findings) })
	err = parallel.Each(candidates, func(cand *runningCandidate) error { return e.check(ctx, wire.EndureCalls, cand) })

	// These run one at a time. A collector that has to wait for a core takes ten times as long.
	for i, cand := range candidates {
		// A library that has gone wrong once tends to do so in all later steps.
		if err == nil && len(cand.Check.Findings) == findingsBefore[i] {
			err = e.check(ctx, wire.EndureCollections, cand)
		}
	}
	return err
}

// checkBaseline runs a baseline other than encoding/json even if no candidate has a mismatch,
// since it may have faults of its own.
func (e *enduranceCheck) checkBaseline(ctx context.Context) error {
	if e.Baseline.ID.IsStandard() {
		return nil
	}
	for _, command := range []wire.Command{wire.EndureCalls, wire.EndureCollections} {
		if _, err := e.runBaseline(ctx, command); err != nil {
			return err
		}
	}
	return nil
}

// runBaseline reports whether the baseline endures the documents, and notes where it varies on
// them. That is needed only once a candidate has a mismatch. The caller holds baselineMu.
func (e *enduranceCheck) runBaseline(ctx context.Context, command wire.Command) (endures bool, err error) {
	if endures, hasRun := e.baselineEndures[command]; hasRun {
		return endures, nil
	}
	var ofBaseline [][]mismatch
	if e.batch.want == nil {
		e.batch.want, err = e.baseline.observe(ctx, e.batch.op, sample.Contents(e.batch.documents), 1)
	}
	if err == nil && len(e.batch.want) == len(e.batch.documents) {
		ofBaseline, err = e.run(ctx, command, e.Baseline.Program, e.Baseline.Class)
	}
	e.baselineEndures[command] = err == nil && ofBaseline != nil
	if fault := process.AsFault(err); fault != nil {
		e.baseline.noteFault(e.target, faultMismatch(fault))
		return false, nil
	}
	for i, found := range ofBaseline {
		e.baseline.noteFault(e.target, found...)
		e.batch.rerunOf(ctx, i).learn(found)
	}
	return e.baselineEndures[command], err
}

// run returns the mismatches on each document, in a worker that is made for finding memory errors.
func (e *enduranceCheck) run(
	ctx context.Context, command wire.Command, program process.Program, class result.Class,
) ([][]mismatch, error) {
	program.ClobberFreed = true
	program.CPU = 2 // so that the collector really runs beside a call
	s := session{program: program, pool: cmp.Or(e.Module.pool(), &e.enduringWorkers)}
	defer s.release()
	observed, err := s.ask(ctx, len(e.batch.documents), func() ([][]wire.Outcome, error) {
		return s.worker.Endure(ctx, command, e.batch.op, sample.Contents(e.batch.documents))
	})
	found := make([][]mismatch, len(observed))
	for i, o := range observed {
		found[i] = compareEndurance(e.batch.op, class, o)
		if len(found[i]) > 0 {
			s.close() // its state may be spoilt
		}
	}
	return found, err
}

// check adds at most one finding.
func (e *enduranceCheck) check(ctx context.Context, command wire.Command, cand *runningCandidate) error {
	found, err := e.run(ctx, command, cand.program, cand.Check.Class)
	fault := process.AsFault(err)
	switch {
	case fault == nil && (err != nil || len(slices.Concat(found...)) == 0):
		return err
	case fault != nil && cand.hasFault(e.batch.op, fault):
		return nil
	}

	e.baselineMu.Lock()
	defer e.baselineMu.Unlock()
	if endures, err := e.runBaseline(ctx, command); !endures {
		return err
	}
	if fault != nil {
		m := faultMismatch(fault)
		m.Cause.During = cause.ManyCalls
		if command == wire.EndureCollections {
			m.Cause.During = cause.BusyCollector
		}
		e.add(cand, m, 0)
		return nil
	}
	var earliest *mismatch
	document := 0
	for i := range found {
		standing, err := e.excuse(ctx, cand, i, found[i])
		if err != nil {
			return err
		}
		if len(standing) > 0 && (earliest == nil || stepOrder(standing[0]) < stepOrder(*earliest)) {
			earliest = &standing[0]
			document = i
		}
	}
	if earliest != nil {
		e.add(cand, *earliest, document)
	}
	return nil
}

// excuse returns the mismatches on one document that are new, and that the baseline does not have too.
func (e *enduranceCheck) excuse(ctx context.Context, cand *runningCandidate, i int, found []mismatch) ([]mismatch, error) {
	rerun := e.batch.rerunOf(ctx, i)
	found = slices.DeleteFunc(found, func(m mismatch) bool {
		isKnown := func(f result.Finding) bool {
			// Results that share their memory also change later.
			isReason := f.Cause == cause.DecodingVaries || f.Cause == cause.ResultsShareMemory && m.step == wire.KeptOverCalls
			return f.Op == e.batch.op && (f.Cause == m.Cause.Code || isReason)
		}
		return m.isFailure() && rerun.flaky || slices.ContainsFunc(cand.Check.Findings, isKnown)
	})
	known := func(m mismatch) bool {
		mayBeMarshalers := m.kind == result.Value && !m.isInPlainData(e.target) || m.kind == result.Rejects && mayHaveMarshalers(e.target)
		return !mayBeMarshalers
	}
	// It took many calls to see them, so none is known to come again in a few.
	recurs := func(mismatch) bool { return false }
	standing, _, err := rerun.excuse(found, known, recurs)
	if process.AsFault(err) != nil {
		return nil, nil
	}
	return standing, err
}

func (e *enduranceCheck) add(cand *runningCandidate, m mismatch, index int) {
	op, document := e.batch.op, e.batch.documents[index]
	f := sampleFinding(op, m, document, lookup(document.Value(), m.Path))
	f.Recipe = &probe.Probe{Documents: sample.Contents(e.batch.documents)}
	if e.source == result.FromProbe {
		f.Source = result.FromProbe
		f.Input = diff.LongExcerpt(string(document.Data))
		f.Sample = ""
	}
	cand.Check.Add(f)
	cand.dependsOnCallCount[op] = m.Cause.During == cause.ManyCalls && m.kind != result.Alias
	if cand.dependsOnCallCount[op] && e.Probe {
		cand.Check.Reason = fmt.Sprintf("it was not probed in %s, since its results depend on how many calls came before", op)
	}
}

// stepOrder returns the position of the step that showed a mismatch among those of the worker.
func stepOrder(m mismatch) int {
	return slices.Index([]wire.Step{
		wire.WrittenOutside, wire.InsideBuffer, wire.AtOldAddress, wire.LateCall, wire.KeptOverCalls,
		wire.KeptOverCollections, wire.DuringCollection,
	}, m.step)
}

// compareEndurance returns how a document's later results differ from its first, in the order of the steps.
func compareEndurance(op result.Op, class result.Class, o observation) []mismatch {
	first := o[0]
	var found []mismatch
	for _, later := range o[1:] {
		kind, why := result.Value, cause.Of(cause.ResultChanges)
		switch later.Step {
		case wire.WrittenOutside:
			d := diff.Difference{Want: "the bytes around the input as they were", Got: diff.Excerpt(string(later.Data))}
			m := mismatchesAs(result.Alias, cause.WritesOutsideInput, d)[0]
			m.step = later.Step
			found = append(found, m)
			continue
		case wire.InsideBuffer:
			why = cause.Of(cause.ReadsOutsideInput)
		case wire.AtOldAddress:
			why = cause.Of(cause.StaleResult)
		case wire.LateCall:
			why.During = cause.ManyCalls
		case wire.DuringCollection:
			why.During = cause.BusyCollector
		case wire.KeptOverCollections:
			if o.has(wire.KeptOverCalls) {
				continue // it was spoilt before the collector ran
			}
			kind, why = result.Alias, cause.Of(cause.ResultFreed)
		case wire.KeptOverCalls:
			kind, why = result.Alias, cause.Of(cause.OutputOverwritten)
			if op.Decodes() {
				why.Code = cause.ResultOverwritten
			}
			why.During = cause.ManyCalls
		default:
		}
		for _, m := range compareResults(op, class, first, later) {
			m.step = later.Step
			m.Cause.During = why.During
			if !m.isFailure() {
				m.kind, m.Cause = kind, why
			}
			found = append(found, m)
		}
	}
	slices.SortStableFunc(found, func(a, b mismatch) int { return stepOrder(a) - stepOrder(b) })
	return found
}

// compareResults compares two outcomes of the step [wire.Result] from one library, of which
// the first has not failed. Other bytes for the same JSON do not count: a map's order may be random.
func compareResults(op result.Op, class result.Class, first, later wire.Outcome) []mismatch {
	switch {
	case later.Failed:
		return []mismatch{failedMismatch(later)}
	case op.Decodes() || class.IsOtherFormat():
		return mismatches(diff.Values(first.Data, later.Data))
	}
	return mismatches(slices.DeleteFunc(diff.JSON(first.Data, later.Data), diff.Difference.BytesOnly))
}

// documentsToEndure returns a few documents that are not too large, and a copy of the first
// in which every text and number is another, as far as the baseline accepts that. A stale or
// overwritten result shows only between inputs that differ there.
func (b *baseline) documentsToEndure(ctx context.Context, op result.Op, documents []sample.Document) ([]sample.Document, error) {
	const mostDocuments, largest, mostTries = 2, 256 << 10, 24
	documents = slices.DeleteFunc(pickDistinct(documents), func(d sample.Document) bool { return len(d.Data) > largest })
	if len(documents) == 0 {
		return nil, nil
	}
	// The longest has the most fields.
	slices.SortStableFunc(documents, func(a, b sample.Document) int { return len(b.Data) - len(a.Data) })
	documents = documents[:min(len(documents), mostDocuments)]

	changed := documents[0]
	pending := [][]int{changeableOffsets(changed.Value(), nil)}
	for tries := 0; len(pending) > 0 && tries < mostTries; tries++ {
		offsets := pending[0]
		pending = pending[1:]
		data := withChangesAt(changed.Data, offsets...)
		o, err := b.observeOne(ctx, op, data)
		switch {
		case err != nil && process.AsFault(err) == nil:
			return nil, err
		case err == nil && o.failure() == nil:
			changed.Data = data
		case len(offsets) > 1:
			pending = append(pending, offsets[:len(offsets)/2], offsets[len(offsets)/2:])
		}
	}
	return slices.Insert(documents, 1, changed), nil
}
