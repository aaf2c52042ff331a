package check

import (
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

const maxPaths = result.MaxPaths

// findings groups one candidate's discrepancies by cause.
type findings struct {
	groups  []*group
	byCause map[cause]*group
	byPlace map[occurrence]*group
}

type cause struct {
	op          result.Op
	kind        result.Kind
	explanation string
}

type occurrence struct {
	cause
	pattern string
}

type group struct {
	result.Finding
	lastDocument int
}

func occurrenceOf(op result.Op, d discrepancy) occurrence {
	return occurrence{cause{op, d.kind, d.Cause}, d.Pattern}
}

// isNew reports whether adding d would tell the user anything but a count.
func (f *findings) isNew(op result.Op, d discrepancy) bool { return f.groupOf(op, d) == nil }

func (f *findings) groupOf(op result.Op, d discrepancy) *group {
	o := occurrenceOf(op, d)
	if g := f.byPlace[o]; g != nil {
		return g
	}
	if g := f.byCause[o.cause]; g != nil && len(g.Paths) >= maxPaths {
		return g
	}
	return nil
}

// add records a discrepancy in the document with the given index.
func (f *findings) add(op result.Op, d discrepancy, document sample.Document, index int) {
	g := f.groupOf(op, d)
	if g == nil {
		g = f.place(op, d, document)
	}
	if g.Documents == 0 || g.lastDocument != index {
		g.Documents, g.lastDocument = g.Documents+1, index
	}
}

func (f *findings) place(op result.Op, d discrepancy, document sample.Document) *group {
	if f.byCause == nil {
		f.byCause, f.byPlace = map[cause]*group{}, map[occurrence]*group{}
	}
	o := occurrenceOf(op, d)
	at := lookup(document.Value(), d.Path)
	c := o.cause
	if d.Cause == diff.Dropped && at.recased {
		c.explanation = "drops a value whose key is in another case than the field's"
	}
	g := f.byCause[c]
	if g == nil {
		g = &group{Finding: result.Finding{
			Source: result.FromSample, Op: op, Kind: d.kind, Path: diff.Display(d.Path), Explanation: c.explanation,
			Input: diff.Excerpt(string(at.value.Raw)), Want: d.Want, Got: d.Got, Sample: document.Position(at.value.Offset),
		}}
		if g.Recipe = (&probe.Probe{Input: document.Data}); !op.Decodes() {
			g.Recipe = &probe.Probe{Base: document.Data, Ordered: d.kind == result.Bytes}
		}
		f.groups, f.byCause[c] = append(f.groups, g), g
	} else if len(g.Paths) < maxPaths {
		g.Paths = append(g.Paths, diff.Display(d.Path))
	}
	f.byPlace[o] = g
	return g
}
