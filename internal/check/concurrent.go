package check

import (
	"context"
	"fmt"
	"slices"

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

// NewStress prepares documents for the baseline's goroutines.
func NewStress(ctx context.Context, baseline process.Program, ops []result.Op, documents []sample.Document) (Stress, error) {
	const enough, mostBytes = 32, 4 << 20
	goroutines := baseline.Setting.Goroutines
	rivals, err := rivalsOf(ctx, baseline, ops[len(ops)-1], documents)
	var s Stress
	for bytes := 0; err == nil && (len(s.documents) < goroutines || len(s.documents) < max(enough, 2*goroutines) && bytes < mostBytes); {
		s.documents = append(s.documents, rivals[len(s.documents)%len(rivals)])
		bytes += len(s.documents[len(s.documents)-1].Data)
	}
	return s, err
}

// Run returns the findings for one subject, which needs all cores to itself.
// It is compared with itself, having been compared with the baseline already.
func (s Stress) Run(ctx context.Context, subject Subject, op result.Op) ([]result.Finding, error) {
	when := fmt.Sprintf("when %d goroutines call it at once", subject.Program.Setting.Goroutines)
	own := session{program: subject.Program}
	defer own.close()
	observed, err := own.ask(ctx, len(s.documents), func() ([][]wire.Outcome, error) {
		return own.worker.Stress(ctx, op, sample.Contents(s.documents))
	})
	if fault := process.AsFault(err); fault != nil {
		return []result.Finding{FindingOf(op, fault, when)}, nil
	}

	// Corruption strikes anywhere, so one example of each kind says all.
	var found []result.Finding
	for i, o := range observed {
		if len(o) == 0 {
			continue
		}
		d, ok := corruption(op, subject.Class, o.first(wire.Alone), o.first(wire.Together))
		if ok && !slices.ContainsFunc(found, func(f result.Finding) bool { return f.Kind == d.kind }) {
			at := lookup(s.documents[i].Value(), d.Path)
			found = append(found, result.Finding{
				Source: result.FromSample, Op: op, Kind: d.kind, Path: diff.Display(d.Path), Explanation: d.Cause + " " + when,
				Input: diff.Excerpt(string(at.value.Raw)), Want: d.Want, Got: d.Got, Sample: s.documents[i].Position(at.value.Offset),
			})
		}
	}
	return found, err
}

func corruption(op result.Op, class result.Class, alone, together wire.Outcome) (discrepancy, bool) {
	var differences []diff.Difference
	switch {
	case together.Failed:
		return failed(together), true
	case op.Decodes():
		differences = diff.Values(alone.Data, together.Data)
	case class == result.Binary:
		want, got := diff.Excerpts(string(alone.Data), string(together.Data))
		differences = []diff.Difference{{Want: want, Got: got}}
	default:
		differences = slices.DeleteFunc(diff.JSON(alone.Data, together.Data), func(d diff.Difference) bool { return d.BytesOnly })
	}
	if len(differences) == 0 {
		return discrepancy{}, false
	}
	return because(result.Value, "gives another result", differences)[0], true
}
