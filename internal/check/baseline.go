package check

import (
	"context"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A baseline says what is right. It also learns where it cannot: an unmarshaler
// may read the clock or make up an id, and no candidate is to blame for that.
type baseline struct {
	session
	// control is a second process, since a random seed differs only between two.
	control session
	// quirks are the ways in which it has departed from itself on any document.
	quirks quirks
	// opaque has the patterns of the values that a dump cannot see into.
	opaque map[string]bool
}

func newBaseline(program process.Program) *baseline {
	return &baseline{session{program: program}, session{program: program}, quirks{}, map[string]bool{}}
}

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

func (b *baseline) close() {
	b.session.close()
	b.control.close()
}

// expect observes the documents, all of which the baseline must handle.
func (b *baseline) expect(ctx context.Context, op result.Op, documents []sample.Document, repeats int) ([]observation, error) {
	observed, err := b.observe(ctx, op, sample.Contents(documents), repeats)
	switch fault := process.AsFault(err); {
	case fault != nil && fault.Limit:
		return nil, fmt.Errorf("%s: checking how encoding/json %ss this document %w; raise that limit, since a check needs several times what one call does",
			documents[len(observed)].Position(0), op, fault)
	case fault != nil:
		return nil, fmt.Errorf("%s: encoding/json cannot %s this document: it %w", documents[len(observed)].Position(0), op, fault)
	case err != nil:
		return nil, err
	}
	for i, o := range observed {
		if failure := o.failure(); failure != nil {
			return nil, b.refusal(ctx, op, documents[i], *failure)
		}
		if o[0].Opaque && len(b.opaque) < maxPaths {
			for _, pattern := range diff.Opaque(o[0].Data) {
				b.opaque[pattern] = true
			}
		}
	}
	return observed, nil
}

func (b *baseline) refusal(ctx context.Context, op result.Op, document sample.Document, failure wire.Outcome) error {
	// From Go 1.27 on, the text has indexes, which change as the document shrinks.
	at := locate(document.Value(), searchTries, func(part []byte) bool {
		o, err := b.observeOne(ctx, op, part)
		return err == nil && o.failure() != nil && withoutNumbers(o.failure().Message) == withoutNumbers(failure.Message)
	})
	what := "this document"
	if at.path != "" {
		what = diff.Display(at.path)
	}
	if failure.Step == wire.ByPointer {
		return fmt.Errorf("%s: encoding/json cannot encode %s: %s; to measure decoding alone, use --ops decode",
			document.Position(at.value.Offset), what, message(failure))
	}
	return fmt.Errorf("%s: encoding/json cannot decode %s: %s; correct the sample, or name the type that it belongs to",
		document.Position(at.value.Offset), what, message(failure))
}
