package check

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A baseline says what the right results are. It also learns where there is no one
// right result: an unmarshaler may read the clock, and no candidate is to blame for that.
type baseline struct {
	session
	id       candidate.ID
	handover *Handover
	// offered are the operations that its library has, once it has been opened.
	offered []result.Op
	// second is another process, for reruns. What is seeded at start-up varies only between processes.
	second session
	// variations are the ways in which it has differed from itself on any input.
	variations *variations
	// opaque has the patterns of the values that a dump cannot see into.
	opaque map[string]bool
	// leavesMapsUnsorted is set once it has written one map in two orders. See unsorted.go.
	leavesMapsUnsorted bool
	// fault is the first thing that its library was seen to get wrong over many calls, if any.
	fault cause.Code
}

// newBaseline takes its workers from a pool, which may be nil.
func newBaseline(c Candidate, pool *workerPool) *baseline {
	return &baseline{
		session:    session{program: c.Program, pool: pool},
		id:         c.ID,
		handover:   c.Handover,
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
	case err == nil:
		b.offered = b.worker.Hello.Ops
	}
	return err
}

// Serves returns an error unless a candidate can be the baseline in all the operations.
// It needs no documents, so it can run before the long builds.
func Serves(ctx context.Context, c Candidate, ops []result.Op) error {
	b := newBaseline(c, nil)
	defer b.release()
	return b.serves(ctx, ops)
}

func (b *baseline) serves(ctx context.Context, ops []result.Op) error {
	if err := b.open(ctx); err != nil {
		return err
	}
	hello := b.worker.Hello
	if hello.Unavailable != "" {
		return fmt.Errorf("the baseline %s is unavailable: %s; choose another with --baseline", b.id, hello.Unavailable)
	}
	missing := lists.Find(ops, func(op result.Op) bool { return !slices.Contains(hello.Ops, op) })
	if missing != nil {
		return fmt.Errorf("the baseline %s does not offer %s; leave that out of --ops, or choose another baseline", b.id, *missing)
	}
	return nil
}

// readingOp returns the operation that shows what the baseline's worker makes of a document.
// If the library cannot decode, that is encode, whose value the worker's reference builds.
func (b *baseline) readingOp() result.Op {
	if slices.Contains(b.offered, wire.Decode) {
		return wire.Decode
	}
	return wire.Encode
}

// read returns the dump of a document's value, or nil if the baseline fails on it.
func (b *baseline) read(ctx context.Context, document []byte) []byte {
	o, err := b.observeOne(ctx, b.readingOp(), document)
	if err != nil || o.failure() != nil {
		return nil
	}
	return o[0].Data
}

// mayVaryAt reports whether the baseline can differ from itself where a mismatch is.
// encoding/json does so only in what the user's marshalers handle. Of other libraries that is not known.
func (b *baseline) mayVaryAt(target shape.Shape, m mismatch) bool {
	return !b.id.IsStandard() || !m.isInPlainData(target)
}

// noteFault takes mismatches of the baseline with itself, and keeps the first for which its library is to blame.
func (b *baseline) noteFault(target shape.Shape, found ...mismatch) {
	own := lists.Find(found, func(m mismatch) bool {
		return m.kind != result.Bytes && (!mayHaveMarshalers(target) || m.isInPlainData(target))
	})
	if own != nil && b.fault == "" && !b.id.IsStandard() {
		b.fault = own.Cause.Code
	}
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
	observed, err := b.observeOrTake(ctx, op, documents, repeats)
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
	who, verb, advice := b.id.Title(), "decode", "correct the sample, or name the type that it belongs to"
	switch {
	case failure.Step == wire.ByPointer:
		verb = "encode"
		advice = "to measure decoding alone, use --ops decode"
	case b.id.IsStandard():
	case b.id.Name == candidate.Protojson().Name:
		advice += "; to skip unknown keys, use --baseline protojson:DiscardUnknown; " +
			"if your program reads the message with encoding/json, use --baseline std"
	case failure.Step == wire.Source:
		who = "encoding/json, which builds the value that every candidate encodes,"
		advice = "to measure decoding alone, use --ops decode"
	default:
		advice += ", or choose another baseline"
	}
	return fmt.Errorf("%s: %s cannot %s %s: %s; %s", position, who, verb, what, errorText(failure.Message), advice)
}

// warnings says which parts of the baseline's results could not be compared.
func (b *baseline) warnings() []result.Warning {
	var warnings []result.Warning
	if paths := listPatterns(b.variations.patterns(result.Value, result.Bytes)); len(paths) > 0 {
		warnings = append(warnings, result.Warning{Code: result.UnstableBaseline, Paths: paths})
	}
	if b.fault != "" {
		warnings = append(warnings, result.Warning{Code: result.FaultyBaseline, Args: &result.WarningArgs{Cause: b.fault}})
	}
	if b.leavesMapsUnsorted {
		warnings = append(warnings, result.Warning{Code: result.UnsortedBaseline})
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
