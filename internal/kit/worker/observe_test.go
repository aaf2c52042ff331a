package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// The tests in this file use a target of one string, which keeps their outcomes short.

func serveString(t *testing.T, c codec.Codec) *client { return serve(t, targetOf[string]("string", c)) }

// unquoted returns a string that shares the memory between a JSON string's quotes.
func unquoted(data []byte) string {
	data = bytes.Trim(data, ` "`)
	return unsafe.String(unsafe.SliceData(data), len(data))
}

func TestDecodingShowsWhatALibraryDoesWrong(t *testing.T) {
	reusedBuffer := make([]byte, 0, 64)
	calls := 0
	for name, test := range map[string]struct {
		unmarshal func(data []byte, v any) error
		want      string
	}{
		"nothing": {json.Unmarshal, "decoded abc"},
		"an error": {
			func([]byte, any) error { return errors.New("no") },
			"decoded fails: no",
		},
		"a panic": {
			func([]byte, any) error { panic("boom") },
			"decoded fails: panic: boom",
		},
		"a value that aliases its input": {
			func(data []byte, v any) error {
				*v.(*string) = unquoted(data)
				return nil
			},
			"decoded abc; after-overwrite ###",
		},
		"a value in a buffer that is reused": {
			func(data []byte, v any) error {
				*v.(*string) = unquoted(append(reusedBuffer, data...))
				return nil
			},
			`decoded abc; after-reuse "ab`,
		},
		"a write into its input": {
			func(data []byte, v any) error {
				defer clear(data[:1])
				return json.Unmarshal(data, v)
			},
			"decoded abc; input-changed \x00abc\"",
		},
		"a result that varies": {
			func(_ []byte, v any) error {
				calls++
				*v.(*string) = fmt.Sprint("call ", calls)
				return nil
			},
			"decoded call 1; decoded-again call 2",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := serveString(t, codec.Codec{Unmarshal: test.unmarshal})
			expect(t, "outcomes", c.observe(wire.Decode, `"abc"`), test.want)
		})
	}
}

func TestDecodingShowsSlicesThatOverlap(t *testing.T) {
	c := serve(t, targetOf[[][]int]("lists", codec.Codec{Unmarshal: func(_ []byte, v any) error {
		array := []int{1, 2}
		*v.(*[][]int) = [][]int{array[:1], array[1:]}
		return nil
	}}))
	expect(t, "outcomes", c.observe(wire.Decode, `[[1],[2]]`),
		"decoded [[1], [2]]; overlapping [(memory shared with another value), [2]]")
}

func TestEncodingShowsWhatALibraryDoesWrong(t *testing.T) {
	reusedBuffer := []byte(`"abc"`)
	calls := 0
	for name, test := range map[string]struct {
		marshal func(v any) ([]byte, error)
		want    string
	}{
		"nothing": {json.Marshal, `source abc; by-pointer "abc"; by-value "abc"`},
		"a panic on a value": {
			func(v any) ([]byte, error) {
				if _, isValue := v.(string); isValue {
					panic("boom")
				}
				return json.Marshal(v)
			},
			`source abc; by-pointer "abc"; by-value fails: panic: boom`,
		},
		"output that varies": {
			func(any) ([]byte, error) {
				calls++
				return json.Marshal(calls)
			},
			"source abc; by-pointer 1; by-pointer 2; by-value 3",
		},
		"output in a buffer that is reused": {
			func(any) ([]byte, error) { return reusedBuffer, nil },
			`source abc; by-pointer "abc"; output-shared; by-value "abc"`,
		},
		"a change to the value": {
			func(v any) ([]byte, error) {
				if ptr, ok := v.(*string); ok {
					*ptr = "changed"
				}
				return []byte("0"), nil
			},
			"source abc; by-pointer 0; by-value 0; source-changed changed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := serveString(t, codec.Codec{Marshal: test.marshal})
			expect(t, "outcomes", c.observe(wire.Encode, `"abc"`), test.want)
		})
	}
}

func TestAMapIsEncodedOftenEnoughToShowItsOrder(t *testing.T) {
	calls := 0
	c := serveNote(t, codec.Codec{Marshal: func(v any) ([]byte, error) {
		calls++
		if calls == orderTrials {
			return []byte("another order"), nil
		}
		return json.Marshal(v)
	}})
	const document = `{"tags":{"a":1,"b":2}}`
	if got := c.observe(wire.Encode, document); !strings.Contains(got, "by-pointer another order") {
		t.Errorf("the rare output is not among the outcomes: %s", got)
	}
	before := calls
	c.observe(wire.Encode, document)
	expect(t, "calls once that type of map has had its trials", calls-before, 2+1)
}

func TestStreamsAreObservedLikeCalls(t *testing.T) {
	c := serveString(t, standardCodec())
	expect(t, "decoding", c.observe(wire.StreamDecode, `"abc"`), "decoded abc")
	expect(t, "encoding", c.observe(wire.StreamEncode, `"abc"`), `source abc; by-pointer "abc"; by-value "abc"`)
}

func TestABinaryFormatIsCheckedByRoundTripThroughItsForm(t *testing.T) {
	// The format's native value is a *[]byte. It loses the case of letters.
	c := serveString(t, codec.Codec{
		OtherFormat: true,
		Marshal:     func(v any) ([]byte, error) { return bytes.ToUpper(*v.(*[]byte)), nil },
		Unmarshal: func(data []byte, v any) error {
			*v.(*[]byte) = bytes.Clone(data)
			return nil
		},
		Form: &codec.Form{
			New:  func(any) func() any { return func() any { return new([]byte) } },
			From: func(target any) (any, error) { return new([]byte(*target.(*string))), nil },
			To: func(native, target any) error {
				*target.(*string) = string(*native.(*[]byte))
				return nil
			},
		},
	})
	expect(t, "decoding", c.observe(wire.Decode, `"abc"`), "transcoded ABC; decoded ABC; converted")
	expect(t, "encoding", c.observe(wire.Encode, `"abc"`), "source abc; by-pointer ABC; round-trip ABC; converted")
}

func TestARoundTripReturnsJSON(t *testing.T) {
	c := serveNote(t, standardCodec())
	const document = `{"text":"a","other":1}`
	expect(t, "decoding", c.outcomes(wire.RoundTripJSON, wire.Decode, document),
		"decoded "+document+`; rewritten {"text":"a"}`)
	expect(t, "encoding", c.outcomes(wire.RoundTripJSON, wire.Encode, document),
		`source; by-pointer {"text":"a"}; by-value {"text":"a"}`)
}

// probe returns the outcomes of one probe as text.
func (c *client) probe(op wire.Op, p probe.Probe) string {
	c.t.Helper()
	var blobs []string
	for _, blob := range p.Blobs() {
		blobs = append(blobs, string(blob))
	}
	return c.outcomes(wire.Probe, op, blobs...)
}

func TestAProbeIsDecodedIntoItsBaseWithItsEdits(t *testing.T) {
	p := probe.Probe{
		Base: []byte(`{"tags":{"base":1}}`),
		Edits: []probe.Edit{{
			Steps: []probe.Step{{Kind: probe.Field, Text: "Text"}},
			Value: probe.Literal{Kind: probe.Constant, Text: `"edited"`},
		}},
		Input: []byte(`{"tags":{"input":2}}`),
	}
	c := serveNote(t, standardCodec())
	for _, op := range []wire.Op{wire.Decode, wire.StreamDecode} {
		expect(t, string(op), c.probe(op, p), `decoded {text: "edited", raw: nil, tags: {base: 1, input: 2}}`)
	}
}

// A value with one small map is encoded many times, to see whether its order varies.
func TestLargeOutputsAreNotHeldWhileAMapIsTried(t *testing.T) {
	const lastCall = 2 * recentOutputs
	var outputs []weak.Pointer[byte]
	held := 0
	c := serve(t, targetOf[map[string]int]("map", codec.Codec{Marshal: func(any) ([]byte, error) {
		if len(outputs) < lastCall {
			output := make([]byte, wire.LargeDocument)
			outputs = append(outputs, weak.Make(&output[0]))
			return output, nil
		}
		runtime.GC()
		held = len(slices.DeleteFunc(slices.Clone(outputs), func(p weak.Pointer[byte]) bool { return p.Value() == nil }))
		return nil, errors.New("enough")
	}}))
	c.ask(wire.Request{Command: wire.Observe, Op: wire.Encode, Count: 2}, `{"a":1,"b":2}`)
	if len(outputs) != lastCall || held > recentLargeOutputs {
		t.Errorf("%d of %d outputs were held", held, len(outputs))
	}
}
