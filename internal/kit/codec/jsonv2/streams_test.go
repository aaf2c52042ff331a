package jsonv2

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/goccyv2"
)

// withV1Options returns the helpers with all the options of encoding/json.
func withV1Options() codec.Codec {
	library := Library()
	return library.MustCodec(codec.ConfigWith(library.Options.Configs["compat"]))
}

// forEachLibrary runs a test on the helpers of json/v2 and on those of goccy/v2, which are generated from the same source.
func forEachLibrary(t *testing.T, options []string, test func(*testing.T, codec.Codec)) {
	for name, library := range map[string]codec.Library{"jsonv2": Library(), "goccyv2": goccyv2.Library()} {
		t.Run(name, func(t *testing.T) { test(t, library.MustCodec(codec.ConfigWith(options))) })
	}
}

type fullDecoder interface {
	Decode(any) error
	More() bool
	UseNumber()
	DisallowUnknownFields()
}

type namedAny any

// decodeAll describes the results of the first calls of Decode.
func decodeAll(dec fullDecoder) string {
	dec.UseNumber()
	dec.DisallowUnknownFields()
	var results strings.Builder
	for range 3 {
		var v struct {
			N     int
			Any   any
			Named namedAny
			Held  any
		}
		held := 0
		v.Held = &held
		err := dec.Decode(&v)
		errorType := ""
		if err != nil {
			errorType = reflect.TypeOf(err).Elem().Name()
		}
		isEOF := err == io.EOF || err == io.ErrUnexpectedEOF || err == iotest.ErrTimeout //nolint:errorlint // callers compare so
		fmt.Fprintf(&results, "%d %#v %T %d %s %t\n", v.N, v.Any, v.Named, held, errorType, isEOF)
	}
	return results.String()
}

func TestDecoderDoesWhatThatOfEncodingJSONDoes(t *testing.T) {
	for _, input := range []string{
		``, `{"N":1} {"N":2}`, `{"N":"x"} {"N":2}`, `{"Other":1} {"N":2}`, `{"N":1} {"N":`, `{"N":1} {"N":x}`,
		`{"Any":[12345678901234567890],"Named":1.50,"Held":7}`,
	} {
		for _, end := range []error{io.EOF, iotest.ErrTimeout} {
			reader := func() io.Reader { return io.MultiReader(strings.NewReader(input), iotest.ErrReader(end)) }
			got := decodeAll(withV1Options().NewDecoder(reader()).(fullDecoder))
			if want := decodeAll(json.NewDecoder(reader())); got != want {
				t.Errorf("%s, then %v: got\n%swant\n%s", input, end, got, want)
			}
		}
	}
}

func TestDecoderReadsWhatIsLaterWrittenToItsBuffer(t *testing.T) {
	var buffer bytes.Buffer
	dec := withV1Options().NewDecoder(&buffer)
	for _, want := range []string{"first", "second"} {
		fmt.Fprintf(&buffer, "%q\n", want)
		var got string
		if err := dec.Decode(&got); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

// A scriptedReader gives one of its texts for each read. "EOF" and "timeout" stand for errors that pass.
type scriptedReader []string

func (r *scriptedReader) Read(p []byte) (int, error) {
	if len(*r) == 0 {
		return 0, io.EOF
	}
	next := (*r)[0]
	*r = (*r)[1:]
	switch next {
	case "EOF":
		return 0, io.EOF
	case "timeout":
		return 0, iotest.ErrTimeout
	}
	return copy(p, next), nil
}

// callInTurn describes the results of some calls: M for More, and D for Decode.
func callInTurn(dec fullDecoder, calls string) string {
	var results strings.Builder
	for _, call := range calls {
		if call == 'M' {
			fmt.Fprintf(&results, "%t; ", dec.More())
			continue
		}
		var v any
		err := dec.Decode(&v)
		fmt.Fprintf(&results, "%v %t %t %t; ", v, err == nil, errors.Is(err, io.EOF), errors.Is(err, iotest.ErrTimeout))
	}
	return results.String()
}

func TestMoreDoesWhatThatOfTheToolchainDoes(t *testing.T) {
	forEachLibrary(t, nil, func(t *testing.T, c codec.Codec) {
		for _, reads := range []scriptedReader{
			{}, {" \n"}, {"[1] [2] "}, {"[1]", "]"}, {"[1] x"}, {"[1],[2]"}, {"[1] [2"},
			{"[1]", "timeout", "timeout", "timeout"}, {"[1] ", "timeout", "[2]"}, {"[1]", "EOF", " [2]"}, {"EOF", "[1]"},
		} {
			for _, calls := range []string{"MDMDMD", "DMMDM", "DDMD"} {
				ours, theirs := reads, reads
				got := callInTurn(c.NewDecoder(&ours).(fullDecoder), calls)
				if want := callInTurn(json.NewDecoder(&theirs), calls); got != want {
					t.Errorf("%s on %q:\ngot  %s\nwant %s", calls, reads, got, want)
				}
			}
		}
	})
}

func TestDecoderGoesOnAfterAValueThatTheOptionsRefuse(t *testing.T) {
	forEachLibrary(t, nil, func(t *testing.T, c codec.Codec) {
		for _, refused := range []string{`{"N":1,"N":2}`, `{"Other":{"a":1,"a":2}}`, "{\"Other\":\"\xff\"}", `{"Raw":{"a":1,"a":2}}`} {
			dec := c.NewDecoder(strings.NewReader(refused + ` {"N":3}`))
			var v struct {
				N   int
				Raw json.RawMessage
			}
			if err := dec.Decode(&v); err == nil {
				t.Errorf("it accepts %q", refused)
			}
			if err := dec.Decode(&v); err != nil || v.N != 3 {
				t.Errorf("after %q: got %d, %v", refused, v.N, err)
			}
		}
	})
}

func TestEncoderWritesWholeValuesWithAnyIndentation(t *testing.T) {
	var out bytes.Buffer
	enc := withV1Options().NewEncoder(&out).(*Encoder)
	if err := enc.Encode([]any{"first", errors.New, "last"}); err == nil {
		t.Error("it encodes a function")
	}
	enc.SetIndent("> ", "--")
	enc.SetEscapeHTML(false)
	const want = "[\n> --\"<\"\n> ]\n"
	if err := enc.Encode([]string{"<"}); err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", &out, err, want)
	}
}
