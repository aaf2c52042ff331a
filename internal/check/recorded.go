package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// Recorded is the JSON that a module's tests have read into a type, and written from it.
// Nobody has chosen it, so the baseline may refuse some, and it need not even be JSON.
type Recorded struct {
	Decoded, Encoded [][]byte
	// Failed has the input of the decodings that returned an error.
	Failed [][]byte
	// OtherWriters is set if a library other than encoding/json may have written Encoded, or is the baseline.
	OtherWriters bool
}

// Screened is recorded JSON after the baseline has tried it.
type Screened struct {
	// Decoded has the documents that the baseline decodes.
	Decoded []sample.Document
	// Refused has the input that it refuses, as it did in the tests. A candidate has to refuse it too.
	Refused [][]byte
	// Undecodable counts the documents that a test decoded, and the baseline does not.
	Undecodable int
	// Encoded has the documents from which a worker can build the value that was encoded.
	// Lossy counts the others. They decode to a value that the baseline encodes differently,
	// and a finding on that value would not be one on the user's data.
	Encoded []sample.Document
	Lossy   int
}

// For returns the documents on which an operation is checked.
func (s Screened) For(op result.Op) []sample.Document {
	if op.Decodes() {
		return s.Decoded
	}
	return s.Encoded
}

// Screen lets the baseline try recorded JSON. What makes it panic, crash or hang is left
// out, and so is what it refuses although it did not in the tests. The type then needs
// something that only the tests had set up.
func (m *Module) Screen(ctx context.Context, c Candidate, recorded Recorded) (Screened, error) {
	b := newBaseline(c, m.pool())
	defer b.release()
	var s Screened
	if err := b.open(ctx); err != nil {
		return s, err
	}
	var budget crashBudget
	try := func(op result.Op, p probe.Probe) (probeResult, error) {
		if budget.exhausted() {
			return probeResult{}, nil
		}
		got, err := b.probeOne(ctx, op, p)
		if got.fault != nil {
			budget.spend(0, p, got.fault)
		}
		return got, err
	}

	for i, data := range slices.Concat(recorded.Decoded, recorded.Failed) {
		failedInTests := i >= len(recorded.Decoded)
		got, err := try(wire.Decode, probe.Probe{Input: data})
		switch {
		case err != nil:
			return s, err
		case got.isUsable() && got.failure() == nil:
			s.Decoded = appendDocument(s.Decoded, data)
		case !failedInTests:
			s.Undecodable++
		case got.isUsable():
			s.Refused = append(s.Refused, data)
		}
	}
	for _, data := range recorded.Encoded {
		got, err := try(wire.Encode, probe.Probe{Base: data})
		switch {
		case err != nil:
			return s, err
		case got.isUsable() && got.failure() == nil && writesAgain(got.observation, data, recorded.OtherWriters):
			s.Encoded = appendDocument(s.Encoded, data)
		default:
			s.Lossy++
		}
	}
	return s, nil
}

// appendDocument appends the JSON value in data, without the white space around it.
func appendDocument(documents []sample.Document, data []byte) []sample.Document {
	value, err := rawjson.Parse(data)
	if err != nil {
		return documents // it is nested too deeply
	}
	return append(documents, sample.Document{Data: value.Raw, Line: 1})
}

// writesAgain reports whether an encoding gave a document again. Indenting and the
// escaping of HTML are settings of the call, and no part of the value. Between
// two libraries, neither is any other difference in bytes.
func writesAgain(o observation, document []byte, byOtherLibrary bool) bool {
	isOfValue := func(d diff.Difference) bool {
		if byOtherLibrary {
			return !d.BytesOnly()
		}
		return d.Cause.Code != cause.WhiteSpace && d.Cause.Code != cause.HTMLNotEscaped
	}
	return slices.ContainsFunc(slices.Concat(o.all(wire.ByPointer), o.all(wire.ByValue)), func(output wire.Outcome) bool {
		return !output.Failed && !slices.ContainsFunc(diff.JSON(output.Data, document), isOfValue)
	})
}

// checkRefused gives a finding to each candidate that does not refuse what the baseline refuses.
func (c *checker) checkRefused(ctx context.Context, op result.Op, candidates []*sampledCandidate) error {
	for _, input := range c.Recorded.Refused {
		p := probe.Probe{Input: input}
		want, err := c.baseline.probeOne(ctx, op, p)
		if err != nil {
			return err
		}
		// A Decoder stops at the end of the first value, and may never see what is wrong.
		if !want.isUsable() || want.failure() == nil {
			continue
		}
		err = parallel.Each(candidates, func(cand *sampledCandidate) error {
			if cand.ended || cand.Check.Class.IsOtherFormat() {
				return nil
			}
			got, err := cand.probeOne(ctx, op, p)
			if err != nil {
				return err
			}
			cand.ended = got.fault != nil
			for _, m := range compareRefusal(p, want.observation, got) {
				cand.findings.addRefused(op, m, p)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
