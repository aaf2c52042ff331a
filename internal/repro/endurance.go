package repro

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// isAboutEndurance reports whether the finding takes many calls, or a collection, to show.
func (t test) isAboutEndurance() bool {
	return t.Recipe.Documents != nil || t.Details.During == cause.Timing
}

func (t test) writeEndurance() {
	t.check(func() {
		t.line("documents := []string{")
		for _, document := range t.documents() {
			if t.isBinary && t.Op.Decodes() {
				t.line("lib.encodingOf(%s),", stringLiteral(document))
			} else {
				t.line("%s,", stringLiteral(document))
			}
		}
		t.line("}")
		operations := map[wire.Op]string{
			wire.Decode: "decoding", wire.Encode: "encoding",
			wire.StreamDecode: "streamDecoding", wire.StreamEncode: "streamEncoding",
		}
		t.line("return endure(lib.%s(), documents, %s)", operations[t.Op], t.enduranceSteps())
	})
}

func (t test) documents() [][]byte {
	switch {
	case t.Recipe.Documents != nil:
		return t.Recipe.Documents
	case t.Op.Decodes():
		return [][]byte{t.Recipe.Input}
	}
	return [][]byte{t.Recipe.Base}
}

// enduranceSteps returns the helpers that bring the finding out, as a list of arguments.
func (t test) enduranceSteps() string {
	switch {
	case t.Details.During == cause.Timing:
		return "forSomeSeconds"
	case t.Cause == cause.WritesOutsideInput || t.Cause == cause.ReadsOutsideInput:
		return "insideLargerBuffer"
	case t.Cause == cause.StaleResult:
		return "atOldAddress"
	case t.Cause == cause.ResultFreed:
		return "afterCollections"
	case t.Details.During == cause.ManyCalls:
		return "manyCalls"
	case t.Cause == cause.ResultChanges:
		return "duringCollections"
	}
	// A call that fails, or a worker that ends, does not tell in which step.
	return "insideLargerBuffer, atOldAddress, manyCalls, afterCollections, duringCollections"
}
