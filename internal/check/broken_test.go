package check

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// This file has codecs that are encoding/json with one mistake each.

// A graded has a field of each kind that the mistakes need.
type graded struct {
	Count int      `json:"count"`
	Grade grade    `json:"grade"`
	Name  string   `json:"name"`
	Extra any      `json:"extra"`
	Tags  []string `json:"tags"`
}

const gradedDocument = `{"count":3,"grade":"pass","name":"Ada Lovelace","extra":[1],"tags":["the analytical engine"]}`

var errNoGrade = errors.New("no such grade")

type grade bool

func (g grade) MarshalText() ([]byte, error) { return []byte("pass"), nil }

func (g *grade) UnmarshalText(text []byte) error {
	if string(text) != "pass" {
		return errNoGrade
	}
	*g = true
	return nil
}

// A brokenDecoder is encoding/json's, with the method that its mistake names changed.
type brokenDecoder struct {
	*json.Decoder
	source  io.Reader
	mistake string
	failure error
	values  int
}

func (d *brokenDecoder) Decode(v any) error {
	if d.failure != nil {
		return d.failure
	}
	d.values++
	if d.mistake == "tires" && d.values > 1000 {
		return io.EOF
	}
	err := d.Decoder.Decode(v)
	switch {
	case d.mistake == "forgets-options":
		d.Decoder = json.NewDecoder(io.MultiReader(d.Buffered(), d.source))
	case d.mistake == "cut-is-end" && errors.Is(err, io.ErrUnexpectedEOF):
		return io.EOF
	case d.mistake == "end-is-error" && errors.Is(err, io.EOF):
		return errors.New("no more")
	case d.mistake == "wraps-end" && errors.Is(err, io.EOF):
		return fmt.Errorf("decoding: %w", err)
	case d.mistake == "gives-up":
		d.failure = err
	}
	return err
}

func (d *brokenDecoder) InputOffset() int64 {
	if d.mistake == "other-offset" {
		return d.Decoder.InputOffset() + 1
	}
	return d.Decoder.InputOffset()
}

func (d *brokenDecoder) Token() (json.Token, error) {
	token, err := d.Decoder.Token()
	if number, ok := token.(json.Number); ok && d.mistake == "float-tokens" {
		return number.Float64()
	}
	return token, err
}

func (d *brokenDecoder) UseNumber() {
	if d.mistake != "no-numbers" {
		d.Decoder.UseNumber()
	}
}

func (d *brokenDecoder) DisallowUnknownFields() {
	if d.mistake != "allows-unknown" {
		d.Decoder.DisallowUnknownFields()
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

type escapingEncoder struct{ *json.Encoder }

func (escapingEncoder) SetEscapeHTML(bool) {}

// breakCalls plants a mistake in a call other than Marshal and Unmarshal.
func breakCalls(c *codec.Codec, mistake string) {
	through := func(change func(io.Reader) readerFunc) {
		c.NewDecoder = func(r io.Reader) codec.Decoder { return json.NewDecoder(change(r)) }
	}
	switch mistake {
	case "cut-is-end", "end-is-error", "wraps-end", "gives-up", "other-offset", "no-numbers", "allows-unknown", "forgets-options",
		"float-tokens", "tires":
		c.NewDecoder = func(r io.Reader) codec.Decoder {
			return &brokenDecoder{Decoder: json.NewDecoder(r), source: r, mistake: mistake}
		}
	case "fills-buffer":
		through(func(r io.Reader) readerFunc {
			return func(p []byte) (int, error) {
				n, err := io.ReadFull(r, p)
				if errors.Is(err, io.ErrUnexpectedEOF) {
					err = io.EOF
				}
				return n, err
			}
		})
	case "drops-last-read":
		through(func(r io.Reader) readerFunc {
			return func(p []byte) (int, error) {
				n, err := r.Read(p)
				if errors.Is(err, io.EOF) {
					n = 0
				}
				return n, err
			}
		})
	case "failure-is-end":
		through(func(r io.Reader) readerFunc {
			return func(p []byte) (int, error) {
				n, err := r.Read(p)
				if err != nil {
					err = io.EOF
				}
				return n, err
			}
		})
	case "rescans":
		through(func(r io.Reader) readerFunc {
			var all []byte
			slowTable := crc32.MakeTable(crc32.Koopman)
			return func(p []byte) (int, error) {
				n, err := r.Read(p)
				all = append(all, p[:n]...)
				crc32.Checksum(all, slowTable)
				return n, err
			}
		})
	case "size-limit":
		through(func(r io.Reader) readerFunc { return io.LimitReader(r, 200_000).Read })
	case "hides-write-error":
		c.NewEncoder = func(w io.Writer) codec.Encoder {
			return json.NewEncoder(writerFunc(func(p []byte) (int, error) {
				_, _ = w.Write(p)
				return len(p), nil
			}))
		}
	case "always-escapes":
		c.NewEncoder = func(w io.Writer) codec.Encoder { return escapingEncoder{json.NewEncoder(w)} }
	case "no-prefix":
		c.MarshalIndent = func(v any, _, indent string) ([]byte, error) { return json.MarshalIndent(v, "", indent) }
	case "valid-start":
		c.Valid = func(data []byte) bool {
			return json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)) == nil
		}
	case "compact-resets":
		c.Compact = func(dst *bytes.Buffer, src []byte) error {
			dst.Reset()
			return json.Compact(dst, src)
		}
	}
}

// breakErrors plants a mistake in what Unmarshal does when it fails.
func breakErrors(c *codec.Codec, mistake string) {
	onError := func(change func(err error, v any) error) {
		c.Unmarshal = func(data []byte, v any) error {
			err := json.Unmarshal(data, v)
			if err == nil {
				return nil
			}
			return change(err, v)
		}
	}
	switch mistake {
	case "only-text":
		onError(func(err error, _ any) error { return errors.New(err.Error()) })
	case "no-field":
		onError(func(err error, _ any) error {
			if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				typeErr.Field = ""
			}
			return err
		})
	case "clears-value":
		onError(func(err error, v any) error {
			reflect.ValueOf(v).Elem().SetZero()
			return err
		})
	}
}

// breakMemory plants a mistake in Unmarshal that no single call shows. The target is a graded.
func breakMemory(c *codec.Codec, mistake string) {
	after := func(change func(data []byte, v *graded)) {
		c.Unmarshal = func(data []byte, v any) error {
			err := json.Unmarshal(data, v)
			if err == nil {
				change(data, v.(*graded))
			}
			return err
		}
	}
	switch mistake {
	case "wears-out":
		calls := 0
		after(func(_ []byte, v *graded) {
			calls++
			if calls > 1500 {
				v.Count = 0
			}
		})
	case "terminates-input":
		after(func(data []byte, _ *graded) {
			if cap(data) > len(data) {
				_ = append(data, 0)
			}
		})
	case "caches-by-address":
		names := map[*byte]string{}
		after(func(data []byte, v *graded) {
			if names[&data[0]] == "" {
				names[&data[0]] = v.Name
			}
			v.Name = names[&data[0]]
		})
	case "ring-buffer":
		ring, used := make([]byte, 8<<10), 0
		after(func(_ []byte, v *graded) {
			if len(v.Name) == 0 || len(v.Name) > len(ring) {
				return
			}
			if used+len(v.Name) > len(ring) {
				used = 0
			}
			start := used
			used += copy(ring[start:], v.Name)
			v.Name = unsafe.String(&ring[start], len(v.Name))
		})
	case "hides-pointer":
		after(func(_ []byte, v *graded) { v.Tags = hideFromCollector(v.Tags) })
	}
}

// hideFromCollector copies strings into memory in which the collector expects no pointers.
func hideFromCollector(texts []string) []string {
	words := make([]uintptr, 2*len(texts)+8)
	hidden := unsafe.Slice((*string)(unsafe.Pointer(&words[0])), len(texts))
	copy(hidden, texts)
	return hidden
}
