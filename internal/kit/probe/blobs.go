package probe

import (
	"encoding/binary"
	"errors"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
)

// BlobsPerProbe is the number of blobs that a probe takes in a message: its recipe, its Base and its Input.
const BlobsPerProbe = 3

var errRecipeCutOff = errors.New("a probe's recipe is cut off")

// Blobs returns the parts of the probe that a worker needs, for sending in a message.
//
// The recipe is a series of numbers and texts in a fixed order. As JSON, it would take
// a worker longer to read than most probes take to run.
func (p Probe) Blobs() [BlobsPerProbe][]byte {
	const usualSize = 128
	w := recipeWriter{make([]byte, 0, usualSize)}
	w.texts(string(p.Family.Code), string(p.Family.Variant), p.Growth.Before, p.Growth.Unit, p.Growth.After)
	w.flag(p.Family.Decoded)
	w.flag(p.Ordered)
	w.call(p.Call)
	w.number(len(p.Edits))
	for _, edit := range p.Edits {
		w.edit(edit)
	}
	return [...][]byte{w.recipe, p.Base, p.Input}
}

// FromBlobs is the reverse of [Probe.Blobs].
func FromBlobs(blobs [][]byte) (Probe, error) {
	r := recipeReader{rest: blobs[0]}
	p := Probe{Base: blobs[1], Input: blobs[2]}
	r.texts((*string)(&p.Family.Code), (*string)(&p.Family.Variant), &p.Growth.Before, &p.Growth.Unit, &p.Growth.After)
	p.Family.Decoded = r.flag()
	p.Ordered = r.flag()
	p.Call = r.call()
	for range r.length() {
		p.Edits = append(p.Edits, r.edit())
	}
	return p, r.err
}

// A recipeWriter appends to a recipe.
type recipeWriter struct{ recipe []byte }

func (w *recipeWriter) number(n int) { w.recipe = binary.AppendVarint(w.recipe, int64(n)) }

func (w *recipeWriter) flag(isSet bool) {
	if isSet {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *recipeWriter) texts(texts ...string) {
	for _, text := range texts {
		w.number(len(text))
		w.recipe = append(w.recipe, text...)
	}
}

func (w *recipeWriter) call(c call.Call) {
	w.texts(string(c.Option), string(c.Layout), string(c.IO))
	w.number(c.At)
	w.flag(c.Appends)
	w.number(c.Script.Calls)
	w.number(len(c.Script.Methods))
	for _, method := range c.Script.Methods {
		w.texts(string(method))
	}
}

func (w *recipeWriter) edit(e Edit) {
	w.texts(string(e.Value.Kind), e.Value.Text)
	w.number(len(e.Steps))
	for _, step := range e.Steps {
		w.texts(string(step.Kind), step.Text)
	}
}

// A recipeReader reads what the methods of the same names in [recipeWriter] have written.
// Past the end of the recipe it returns zero values, and sets err.
type recipeReader struct {
	rest []byte
	err  error
}

func (r *recipeReader) number() int {
	n, size := binary.Varint(r.rest)
	if size <= 0 {
		r.err = errRecipeCutOff
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// length reads the number of the bytes or elements that follow.
func (r *recipeReader) length() int {
	n := r.number()
	if n < 0 || n > len(r.rest) {
		r.err = errRecipeCutOff
		return 0
	}
	return n
}

func (r *recipeReader) flag() bool { return r.number() != 0 }

func (r *recipeReader) texts(texts ...*string) {
	for _, text := range texts {
		n := r.length()
		*text = string(r.rest[:n])
		r.rest = r.rest[n:]
	}
}

func (r *recipeReader) call() call.Call {
	var c call.Call
	r.texts((*string)(&c.Option), (*string)(&c.Layout), (*string)(&c.IO))
	c.At = r.number()
	c.Appends = r.flag()
	c.Script.Calls = r.number()
	for range r.length() {
		var method string
		r.texts(&method)
		c.Script.Methods = append(c.Script.Methods, call.Method(method))
	}
	return c
}

func (r *recipeReader) edit() Edit {
	var e Edit
	r.texts((*string)(&e.Value.Kind), &e.Value.Text)
	for range r.length() {
		var step Step
		r.texts((*string)(&step.Kind), &step.Text)
		e.Steps = append(e.Steps, step)
	}
	return e
}
