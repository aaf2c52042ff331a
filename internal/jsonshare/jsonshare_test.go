package jsonshare_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/marshalbench/marshalbench/internal/jsonshare"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// cpuProfile has one sample for each stack. A stack has its outermost function first,
// " > " before a function that is called, and " + " before one that is inlined.
func cpuProfile(stacks ...string) *profile.Profile {
	p := &profile.Profile{
		SampleType: []*profile.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}},
	}
	for _, stack := range stacks {
		sample := &profile.Sample{Value: []int64{1, 10e6}}
		for _, frame := range slices.Backward(strings.Split(stack, " > ")) {
			location := &profile.Location{ID: uint64(len(p.Location) + 1)}
			for _, name := range slices.Backward(strings.Split(frame, " + ")) {
				function := &profile.Function{ID: uint64(len(p.Function) + 1), Name: name}
				p.Function = append(p.Function, function)
				location.Line = append(location.Line, profile.Line{Function: function})
			}
			p.Location = append(p.Location, location)
			sample.Location = append(sample.Location, location)
		}
		p.Sample = append(p.Sample, sample)
	}
	return p
}

func encoded(t *testing.T, p *profile.Profile) []byte {
	t.Helper()
	var data bytes.Buffer
	must(t, p.Write(&data))
	return data.Bytes()
}

func fileWith(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cpu.pprof")
	must(t, os.WriteFile(path, data, 0o644))
	return path
}

func TestSharesFollowTheOutermostJSONFunction(t *testing.T) {
	const (
		unmarshal = "main.main > encoding/json.Unmarshal"
		marshal   = "main.main > encoding/json.Marshal"
		decode    = "main.main > encoding/json.(*Decoder).Decode"
		encode    = "main.main > encoding/json.(*Encoder).Encode"
		v2        = "encoding/json/v2."
		arshaler  = v2 + "makeStructArshaler.func3"
		fetch     = " > encoding/json/jsontext.(*decoderState).fetch"
	)
	type shares struct{ decode, encode, other float64 }
	for name, c := range map[string]struct {
		stacks []string
		want   shares
	}{
		"plain calls": {
			[]string{unmarshal + " > runtime.mallocgc", unmarshal, marshal, "main.main"}, shares{0.5, 0.25, 0},
		},
		"inlined":     {[]string{"main.main + encoding/json.Valid > encoding/json.checkValid"}, shares{decode: 1}},
		"a marshaler": {[]string{marshal + " > main.T.MarshalJSON > encoding/json.Unmarshal"}, shares{encode: 1}},
		"type arguments": {[]string{
			"main.main > main.Load[go.shape.struct { Raw encoding/json.RawMessage }]",
			"encoding/json/v2.addr[main.Decoded] > encoding/json/jsontext.(*encoderState).WriteToken",
		}, shares{encode: 0.5}},
		"similar names": {[]string{
			"main.main > example.com/encoding/json.Unmarshal",
			"main.main > encoding/jsonl.Unmarshal",
			"main.main > encoding/json.Number.Int64",
			"main.main > github.com/fxamacker/cbor/v2.Unmarshal",
		}, shares{}},
		"readers and writers": {[]string{
			decode + " > encoding/json.(*Decoder).refill > compress/gzip.(*Reader).Read > runtime.memmove",
			decode + fetch + " > net/http.(*body).Read > syscall.Syscall",
			encode + " > main.(*stream[go.shape.int]).Write > crypto/tls.(*Conn).Write",
			encode + " > bytes.(*Buffer).Write",
			"main.main > github.com/goccy/go-json.(*Decoder).Decode > os.(*File).Read",
		}, shares{}},
		"its own buffers": {[]string{
			decode + " > encoding/json.(*Decoder).refill > runtime.makeslice",
			encode + " > encoding/json.stringEncoder > bytes.(*Buffer).Write",
		}, shares{0.5, 0.5, 0}},
		"a writer that decodes": {[]string{encode + " > main.log.Write > encoding/json.Unmarshal"}, shares{decode: 1}},
		"other libraries": {[]string{
			"main.main > github.com/bytedance/sonic.Unmarshal > encoding/json.Unmarshal",
			"main.main > github.com/json-iterator/go.(*frozenConfig).Marshal",
			"main.main > " + v2 + "Unmarshal > " + arshaler,
			unmarshal + " > main.(*T).UnmarshalJSON > github.com/goccy/go-json.Unmarshal",
		}, shares{decode: 0.25, other: 0.75}},
		"truncated": {[]string{
			"reflect.Value.Field > encoding/json.(*decodeState).object",
			"encoding/json.ptrEncoder.encode > encoding/json.structEncoder.encode",
		}, shares{0.5, 0.5, 0}},
		"truncated beneath encoding/json": {[]string{
			unmarshal + " > " + v2 + "Unmarshal > " + arshaler, arshaler + fetch, arshaler, v2 + "Unmarshal",
		}, shares{decode: 1}},
		"truncated beneath json/v2": {
			[]string{"main.main > " + v2 + "Unmarshal", arshaler + fetch}, shares{other: 1},
		},
	} {
		read, err := jsonshare.Read(fileWith(t, encoded(t, cpuProfile(c.stacks...))))
		must(t, err)
		got := read.SharesOf("std")
		gotShares := shares{got.Shares[wire.Decode], got.Shares[wire.Encode], got.OtherLibraries}
		if gotShares != c.want || got.Samples != int64(len(c.stacks)) {
			t.Errorf("%s: got %+v of %d samples, want %+v", name, gotShares, got.Samples, c.want)
		}
	}
}

func TestSharesAreThoseOfTheNamedLibrary(t *testing.T) {
	const jsoniter = "github.com/json-iterator/go."
	read, err := jsonshare.Read(fileWith(t, encoded(t, cpuProfile(
		"main.main > "+jsoniter+"(*frozenConfig).Unmarshal > main.(*T).UnmarshalJSON > encoding/json.Unmarshal",
		"main.main > "+jsoniter+"(*Iterator).ReadVal",
		"main.main > "+jsoniter+"(*Encoder).Encode > "+jsoniter+"(*Stream).WriteVal",
		"main.main > encoding/json.Marshal",
	))))
	must(t, err)
	got := read.SharesOf("jsoniter")
	if got.Shares[wire.Decode] != 0.5 || got.Shares[wire.Encode] != 0.25 || got.OtherLibraries != 0.25 {
		t.Errorf("got %+v", got)
	}
}

func TestSamplesCountByTheirTime(t *testing.T) {
	p := cpuProfile("main.main > encoding/json.Marshal", "main.main")
	p.SampleType = p.SampleType[1:]
	p.Sample[0].Value = []int64{30e6}
	p.Sample[1].Value = []int64{70e6}
	read, err := jsonshare.Read(fileWith(t, encoded(t, p)))
	must(t, err)
	got := read.SharesOf("std")
	if math.Abs(got.Share()-0.3) > 1e-9 || got.Samples != 10 {
		t.Errorf("got %+v, want a share of 0.3 in 10 samples", got)
	}
}

func TestAnUnusableFileGetsItsCauseAndAFix(t *testing.T) {
	runtimeProfile := func(name string) []byte {
		var data bytes.Buffer
		must(t, pprof.Lookup(name).WriteTo(&data, 0))
		return data.Bytes()
	}
	nameless := cpuProfile("main.main")
	nameless.Location[0].Line = nil
	difference := cpuProfile("main.main")
	difference.Scale(-1)
	for want, data := range map[string][]byte{
		"is a heap profile, not a CPU profile; take": runtimeProfile("heap"),
		"is a block or mutex profile":                runtimeProfile("block"),
		`is a profile of "goroutine"`:                runtimeProfile("goroutine"),
		"is empty; a program writes":                 nil,
		"is not a pprof profile":                     []byte("<html>404 page not found</html>"),
		"has no samples; take":                       encoded(t, cpuProfile()),
		"has no function names; add them":            encoded(t, nameless),
		"is the difference between two profiles":     encoded(t, difference),
	} {
		path := fileWith(t, data)
		_, err := jsonshare.Read(path)
		if err == nil || !strings.HasPrefix(err.Error(), path+" "+want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

type node struct {
	Name string
	Next *node
}

// A slowStream takes far longer than the JSON that passes through it.
type slowStream struct{ sum int }

func (s *slowStream) Write(p []byte) (int, error) {
	for i := range 5_000_000 {
		s.sum += i
	}
	return len(p), nil
}

func (s *slowStream) Read(p []byte) (int, error) {
	_, err := s.Write(p)
	return copy(p, "{}\n"), err
}

// This checks the names of the functions in the toolchain that runs the test.
func TestRealProfiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes CPU profiles")
	}
	// The document is nested deeply enough to truncate most stacks.
	document := []byte(strings.Repeat(`{"Name":"a","Next":`, 200) + "null" + strings.Repeat("}", 200))
	var value node
	must(t, json.Unmarshal(document, &value))
	stream := new(slowStream)

	for name, c := range map[string]struct {
		work func() error
		// busy is the operation that takes most of the time, if any does.
		busy wire.Op
	}{
		"Unmarshal": {func() error { return json.Unmarshal(document, &value) }, wire.Decode},
		"Encode":    {func() error { return json.NewEncoder(new(bytes.Buffer)).Encode(&value) }, wire.Encode},
		"a reader":  {work: func() error { return json.NewDecoder(stream).Decode(new(node)) }},
		"a writer":  {work: func() error { return json.NewEncoder(stream).Encode(node{}) }},
	} {
		var data bytes.Buffer
		must(t, pprof.StartCPUProfile(&data))
		for start := time.Now(); time.Since(start) < time.Second; {
			must(t, c.work())
		}
		pprof.StopCPUProfile()

		read, err := jsonshare.Read(fileWith(t, data.Bytes()))
		must(t, err)
		got := read.SharesOf("std")
		t.Logf("%s: %+v", name, *got)
		busy := got.Shares[c.busy]
		if c.busy != "" && busy < 0.4 || got.Share()-busy > 0.2 || got.OtherLibraries > 0 {
			t.Errorf("%s: got %+v, want no share but that of %q", name, got, c.busy)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
