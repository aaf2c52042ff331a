package suitetest

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Decodes checks that c gives encoding/json's value, leaves its input alone,
// and shares no memory with the input or with its next call.
func Decodes[T any](t *testing.T, c codec.Codec, document []byte) {
	t.Helper()
	input := bytes.Clone(document)
	got := new(T)
	if err := c.Unmarshal(input, got); err != nil {
		t.Errorf("decoding %s: %v", document, err)
		return
	}
	if !bytes.Equal(input, document) {
		t.Errorf("decoding %s changed the input to %s", document, input)
	}
	clear(input)
	if err := c.Unmarshal(append([]byte(" "), document...), new(T)); err != nil {
		t.Errorf("decoding %s again: %v", document, err)
	}
	if want := Value[T](t, document); !reflect.DeepEqual(got, want) {
		t.Errorf("decoding %s (-want +got):\n%s", document, cmp.Diff(want, got))
	}
}

// Refuses checks that c fails on a document on which encoding/json fails.
func Refuses[T any](t *testing.T, c codec.Codec, document string) {
	t.Helper()
	if json.Unmarshal([]byte(document), new(T)) == nil {
		t.Fatalf("encoding/json accepts %s", document)
	}
	if c.Unmarshal([]byte(document), new(T)) == nil {
		t.Errorf("no error for %s", document)
	}
}

// Encodes checks that c's JSON for a document's value means what encoding/json's
// does: by pointer, by value, and on a stream.
func Encodes[T any](t *testing.T, c codec.Codec, document []byte) {
	t.Helper()
	v := Value[T](t, document)
	want := must(json.Marshal(v))(t)
	outputs := [][]byte{must(c.Marshal(v))(t), must(c.Marshal(*v))(t)}
	must(c.Marshal(new(T)))(t) // would overwrite a buffer that is reused

	var stream bytes.Buffer
	encoder := c.NewEncoder(&stream)
	for _, v := range []any{v, *v} {
		if err := encoder.Encode(v); err != nil {
			t.Fatal(err)
		}
		outputs = append(outputs, must(stream.ReadBytes('\n'))(t))
	}

	for _, got := range outputs {
		// Decoding into any shows null, omitted keys and a float32's digits.
		// Decoding into the target shows every digit of an integer.
		sameTree := reflect.DeepEqual(Value[any](t, got), Value[any](t, want))
		sameValue := reflect.DeepEqual(Value[T](t, got), Value[T](t, want))
		if !sameTree || !sameValue {
			t.Errorf("encoded\n%s\nwant\n%s", got, want)
		}
	}
}

// must returns the function that gives v, or ends the test on err.
func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}
