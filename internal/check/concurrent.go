package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Stress checks that results stay the same when goroutines call at once, which
// is where a shared pool corrupts data.
type Stress struct {
	documents []sample.Document
}

// NewStress prepares documents for as many goroutines as the baseline's program has.
func NewStress(
	ctx context.Context, baseline process.Program, ops []result.Op, documents []sample.Document,
) (Stress, error) {
	// The last operation is an encoding if there is one, which needs the document to decode too.
	distinct, err := distinctDocuments(ctx, baseline, ops[len(ops)-1], documents)
	if err != nil {
		return Stress{}, err
	}
	// Every goroutine needs a document. More are added while they are small.
	const wantedDocuments, mostBytes = 32, 4 << 20
	goroutines := baseline.Setting.Goroutines
	wanted := max(wantedDocuments, 2*goroutines)
	var s Stress
	bytes := 0
	for i := 0; i < goroutines || i < wanted && bytes < mostBytes; i++ {
		document := distinct[i%len(distinct)]
		s.documents = append(s.documents, document)
		bytes += len(document.Data)
	}
	return s, nil
}

// Run returns the findings for one candidate, which needs all cores to itself.
// It is compared with itself, since it has been compared with the baseline already.
func (s Stress) Run(ctx context.Context, c Candidate, op result.Op) ([]result.Finding, error) {
	when := cause.Details{During: cause.ConcurrentCalls, Goroutines: c.Program.Setting.Goroutines}
	own := session{program: c.Program}
	defer own.close()
	observed, err := own.ask(ctx, len(s.documents), func() ([][]wire.Outcome, error) {
		return own.worker.Stress(ctx, op, sample.Contents(s.documents))
	})
	if fault := process.AsFault(err); fault != nil {
		return []result.Finding{FindingOf(op, fault, when)}, nil
	}

	var found []result.Finding
	for i, o := range observed {
		if len(o) == 0 {
			continue // the result did not change
		}
		m, ok := compareConcurrent(op, c.Class, o.first(wire.Alone), o.first(wire.Together))
		// Corruption strikes at random places, so one example of each kind is enough.
		if !ok || slices.ContainsFunc(found, func(f result.Finding) bool { return f.Kind == m.kind }) {
			continue
		}
		m.Cause.Details = when
		found = append(found, sampleFinding(op, m, s.documents[i], lookup(s.documents[i].Value(), m.Path)))
	}
	return found, err
}

// compareConcurrent returns the first way in which a call among others differs from
// the same call alone. Other bytes for the same JSON do not count: a map's order may be random.
func compareConcurrent(op result.Op, class result.Class, alone, together wire.Outcome) (mismatch, bool) {
	var differences []diff.Difference
	switch {
	case together.Failed:
		return failedMismatch(together), true
	case op.Decodes(), class.IsOtherFormat():
		differences = diff.Values(alone.Data, together.Data)
	default:
		differences = slices.DeleteFunc(diff.JSON(alone.Data, together.Data), diff.Difference.BytesOnly)
	}
	if len(differences) == 0 {
		return mismatch{}, false
	}
	return mismatchesAs(result.Value, cause.ConcurrentResult, differences[0])[0], true
}
