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
)

// withV1Options returns the helpers with all the options of encoding/json.
func withV1Options() codec.Codec {
	library := Library()
	return library.MustCodec(codec.ConfigWith(library.Options.Configs["compat"]))
}

type fullDecoder interface {
	Decode(any) error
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
