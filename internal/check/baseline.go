package check

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A baseline says what is right. It also learns where it cannot: an unmarshaler
// may read the clock or make up an id, and no candidate is to blame for that.
type baseline struct {
	session
	// control is a second process, since a random seed differs only between two.
	control session
	// quirks are the ways in which the baseline departs from itself.
	quirks map[quirk]bool
}

func newBaseline(program process.Program) *baseline {
	return &baseline{session{program: program}, session{program: program}, map[quirk]bool{}}
}

func (b *baseline) open(ctx context.Context) error {
	err := b.start(ctx)
	if fault := process.AsFault(err); fault != nil {
		return fmt.Errorf("an init function of the target's package, or of one that it imports, %w", fault)
	}
	return err
}

func (b *baseline) close() {
	b.session.close()
	b.control.close()
}

// A quirk of kind Value also covers what lies beneath its pattern.
type quirk struct {
	op      result.Op
	kind    result.Kind
	pattern string
	cause   string // for an alias only
}

func quirkOf(op result.Op, d discrepancy) quirk {
	q := quirk{op: op, kind: d.kind, pattern: d.Pattern}
	if d.kind == result.Alias {
		q.cause = d.Cause
	}
	return q
}

// expect observes the documents, all of which the baseline must handle.
func (b *baseline) expect(ctx context.Context, op result.Op, documents []sample.Document, repeats int) ([]observation, error) {
	observed, err := b.observe(ctx, op, sample.Contents(documents), repeats)
	if fault := process.AsFault(err); fault != nil {
		return nil, fmt.Errorf("%s: encoding/json cannot %s this document: it %w", documents[len(observed)].Position(0), op, fault)
	} else if err != nil {
		return nil, err
	}
	for i, o := range observed {
		if failure := o.failure(); failure != nil {
			return nil, b.refusal(ctx, op, documents[i], *failure)
		}
		b.learn(op, documents[i], o, o)
	}
	return observed, nil
}

func (b *baseline) refusal(ctx context.Context, op result.Op, document sample.Document, failure wire.Outcome) error {
	// From Go 1.27 on, the text has indexes, which change as the document shrinks.
	digits := regexp.MustCompile(`\d+`)
	withoutDigits := func(s string) string { return digits.ReplaceAllString(s, "") }
	at := locate(document.Value(), searchTries, func(part []byte) bool {
		o, err := b.observeOne(ctx, op, part)
		return err == nil && o.failure() != nil && withoutDigits(o.failure().Message) == withoutDigits(failure.Message)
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

// doubt observes a document again, to learn whether the baseline varies on it.
func (b *baseline) doubt(ctx context.Context, op result.Op, document sample.Document, want observation, times int) error {
	observed, err := b.control.observe(ctx, op, slices.Repeat([][]byte{document.Data}, times), 1)
	if fault := process.AsFault(err); fault != nil {
		return fmt.Errorf("%s: encoding/json cannot %s this document a second time: it %w", document.Position(0), op, fault)
	}
	for _, o := range observed {
		b.learn(op, document, want, o)
	}
	return err
}

func (b *baseline) learn(op result.Op, document sample.Document, want, again observation) {
	for _, d := range compare(op, document.Data, want, again) {
		// A baseline that fails now and then excuses nothing.
		if d.kind.Verdict() != result.Failed {
			b.quirks[quirkOf(op, d)] = true
		}
	}
}

// excuses reports whether the baseline departs from itself in the same way.
func (b *baseline) excuses(op result.Op, d discrepancy) bool {
	if b.quirks[quirkOf(op, d)] {
		return true
	}
	if d.kind != result.Value && d.kind != result.Bytes {
		return false
	}
	for pattern := d.Pattern; !b.quirks[quirk{op: op, kind: result.Value, pattern: pattern}]; {
		if pattern == "" {
			return false
		}
		pattern = pattern[:strings.LastIndexByte(pattern, '/')]
	}
	return true
}

// blind reports whether the whole result varies, so that nothing can be compared.
func (b *baseline) blind(op result.Op) bool { return b.quirks[quirk{op: op, kind: result.Value}] }

func (b *baseline) warnings() []result.Warning {
	varying := map[string]bool{}
	for q := range b.quirks {
		if q.kind != result.Alias {
			varying[diff.Display(q.pattern)] = true
		}
	}
	if len(varying) == 0 {
		return nil
	}
	paths := slices.Sorted(maps.Keys(varying))
	shown := slices.Clone(paths)
	if shown[0] == "" {
		shown[0] = "the top level"
	}
	return []result.Warning{{Code: result.UnstableBaseline, Paths: paths, Message: fmt.Sprintf(
		"encoding/json itself gives different results from call to call at %s, so what varies there was not compared; "+
			"look for a marshaler that reads the clock, random numbers or a map's order", units.List(shown, 5))}}
}
