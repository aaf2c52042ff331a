package check

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A baseline says what the right results are. It also learns where there is no one
// right result: an unmarshaler may read the clock, and no candidate is to blame for that.
type baseline struct {
	session
	id candidate.ID
	// second is another process, for reruns. What is seeded at start-up varies only between processes.
	second session
	// variations are the ways in which it has differed from itself on any input.
	variations *variations
	// opaque has the patterns of the values that a dump cannot see into.
	opaque map[string]bool
}

// newBaseline takes its workers from a pool, which may be nil.
func newBaseline(c Candidate, pool *workerPool) *baseline {
	return &baseline{
		session:    session{program: c.Program, pool: pool},
		id:         c.ID,
		second:     session{program: c.Program, pool: pool},
		variations: newVariations(sameKind),
		opaque:     map[string]bool{},
	}
}

// open starts the baseline's worker, if it is not running.
func (b *baseline) open(ctx context.Context) error {
	err := b.start(ctx)
	switch fault := process.AsFault(err); {
	case fault != nil && fault.Limit:
		return fmt.Errorf("the baseline cannot even start, since it %w; raise that limit", fault)
	case fault != nil:
		return fmt.Errorf("an init function of the target's package, or of one that it imports, %w", fault)
	}
	return err
}

// describe returns the target's shape.
func (b *baseline) describe(ctx context.Context) (shape.Shape, error) {
	if err := b.open(ctx); err != nil {
		return nil, err
	}
	return b.worker.Describe(ctx)
}

func (b *baseline) release() {
	b.session.release()
	b.second.release()
}

// expect returns the observations that candidates must match. It is an error if
// the baseline cannot handle a document.
func (b *baseline) expect(
	ctx context.Context, op result.Op, documents []sample.Document, repeats int,
) ([]observation, error) {
	observed, err := b.observe(ctx, op, sample.Contents(documents), repeats)
	if fault := process.AsFault(err); fault != nil {
		position := documents[len(observed)].Position(0)
		if fault.Limit {
			return nil, fmt.Errorf("%s: checking how %s %ss this document %w; "+
				"raise that limit, since a check needs several times what one call does", position, b.id.Title(), op, fault)
		}
		return nil, fmt.Errorf("%s: %s cannot %s this document: it %w", position, b.id.Title(), op, fault)
	}
	if err != nil {
		return nil, err
	}
	for i, o := range observed {
		if failure := o.failure(); failure != nil {
			return nil, b.refusalError(ctx, op, documents[i], *failure)
		}
		if o[0].Opaque && len(b.opaque) < result.MaxPaths {
			for _, pattern := range diff.OpaquePatterns(o[0].Data) {
				b.opaque[pattern] = true
			}
		}
	}
	return observed, nil
}

// refusalError returns the error for a document that the baseline refuses, with the place that it refuses.
func (b *baseline) refusalError(ctx context.Context, op result.Op, document sample.Document, failure wire.Outcome) error {
	at := locate(document.Value(), searchTries, func(part []byte) bool {
		o, err := b.observeOne(ctx, op, part)
		if err != nil || o.failure() == nil {
			return false
		}
		// From Go 1.27 on, the text has indexes, which change as the document shrinks.
		return withoutNumbers(o.failure().Message) == withoutNumbers(failure.Message)
	})
	what := "this document"
	if at.path != "" {
		what = diff.EscapeInvalidUTF8(at.path)
	}
	position := document.Position(at.value.Offset)
	if failure.Step == wire.ByPointer {
		return fmt.Errorf("%s: %s cannot encode %s: %s; to measure decoding alone, use --ops decode",
			position, b.id.Title(), what, errorText(failure.Message))
	}
	return fmt.Errorf("%s: %s cannot decode %s: %s; correct the sample, or name the type that it belongs to",
		position, b.id.Title(), what, errorText(failure.Message))
}

// warnings says which parts of the baseline's results could not be compared.
func (b *baseline) warnings() []result.Warning {
	var warnings []result.Warning
	if paths := listPatterns(b.variations.patterns(result.Value, result.Bytes)); len(paths) > 0 {
		warnings = append(warnings, result.Warning{Code: result.UnstableBaseline, Paths: paths})
	}
	if paths := listPatterns(b.opaque); len(paths) > 0 {
		warnings = append(warnings, result.Warning{Code: result.OpaqueValues, Paths: paths})
	}
	return warnings
}

// listPatterns returns the first patterns for display, in order.
func listPatterns(patterns map[string]bool) []string {
	paths := slices.Sorted(maps.Keys(patterns))
	paths = paths[:min(len(paths), result.MaxPaths)]
	for i, path := range paths {
		paths[i] = diff.EscapeInvalidUTF8(path)
	}
	return paths
}
