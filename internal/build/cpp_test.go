//go:build unix

package build_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestCPPDecodesAsGoDoes(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, _, target string) {
		for _, document := range documentsFor(t, target) {
			// A second outcome would mean that the value depends on its input or its parser.
			got := observe(t, w, wire.Decode, document)
			if len(got) != 1 || got[0].Step != wire.Decoded || got[0].Failed {
				t.Errorf("%.80s: outcomes %s, want only decoded", document, steps(got))
			} else if d := diff.Values(goDump(t, target, document), got[0].Data); len(d) > 0 {
				t.Errorf("%.80s: %+v", document, d[0])
			}
		}
	})
}

func TestCPPEncodesWhatGoReadsBack(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, library, target string) {
		want := []wire.Op{wire.Decode, wire.Encode}
		if library == "simdjson" && target == "otio" {
			want = want[:1]
		}
		if !slices.Equal(w.Hello.Ops, want) {
			t.Fatalf("offers %v, want %v", w.Hello.Ops, want)
		}
		if len(want) == 1 {
			return
		}
		for _, document := range documentsFor(t, target) {
			got := observe(t, w, wire.Encode, document)
			if steps(got) != "source by-pointer by-value" {
				t.Fatalf("%.80s: outcomes %s", document, steps(got))
			}
			value := goDump(t, target, document)
			byPointer := goDump(t, target, string(got[1].Data))
			byValue := goDump(t, target, string(got[2].Data))
			for i, got := range []dump.Node{got[0].Data, byPointer, byValue} {
				if d := diff.Values(value, got); len(d) > 0 {
					t.Errorf("%.80s: outcome %d: %+v", document, i, d[0])
				}
			}
		}
	})
}

func TestCPPTreesShowWhatTheyHold(t *testing.T) {
	for _, library := range cppLibraries {
		t.Run(library, func(t *testing.T) {
			t.Parallel()
			w := startCPP(t, library, "any")
			holds := map[string]string{
				`9007199254740993`:     "9007199254740993",
				`9223372036854775807`:  "9223372036854775807",
				`18446744073709551615`: "18446744073709551615",
				`-0`:                   "0", // all three take it for an integer
			}
			if library != "nlohmann" { // which keeps the last, as Go does
				holds[`{"a":1,"a":2}`] = "{a: 1, a: 2}"
			}
			for document, want := range holds {
				got := dump.Node(observe(t, w, wire.Decode, document)[0].Data)
				if got.Show(100) != want || len(diff.Values(goDump(t, "any", document), got)) == 0 {
					t.Errorf("%s is dumped as %s, want %s and a difference from Go", document, got.Show(100), want)
				}
			}
		})
	}
}

func TestCPPRefusesWithAMessage(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, _, target string) {
		documents := []string{
			"", `{"name":"` + "\xff" + `"}`, `{"name":"` + "\xf0",
			`{"name":"a"`, `{"name":"a"} {}`, `{"metadata":{"a":nul}}`,
		}
		if target == "otio" {
			documents = append(documents,
				`[]`, `{"name":1}`, `{"tracks":{"children":{}}}`, `{"metadata":[]}`, nested(target, 100_000))
		}
		for _, document := range documents {
			got := observe(t, w, wire.Decode, document)
			if len(got) != 1 || !got[0].Failed || got[0].Message == "" {
				t.Errorf("%.80q: outcomes %s, want a refusal", document, steps(got))
			}
		}
		if got := observe(t, w, wire.Decode, `{"name":"a"}`); got[0].Failed {
			t.Errorf("a refusal spoils the next call: %s", got[0].Message)
		}

		load(t, w, wire.Decode, `{}`, `{`)
		run(t, w, 1)
		_, err := w.Run(t.Context(), wire.Turn{Calls: 1}, time.Second)
		if fault := process.AsFault(err); fault == nil || fault.Kind != result.Rejects {
			t.Errorf("timing went on to a broken document with the error %v, want a refusal", err)
		}
	})
}

func TestCPPCountsEveryCall(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, _, _ string) {
		document := smallTimeline(t)
		for _, op := range w.Hello.Ops {
			load(t, w, op, document)
			run(t, w, 1) // reused buffers grow
			one := run(t, w, 1)
			ten := run(t, w, 10)
			if one.Elapsed <= 0 || one.Allocs == 0 || one.Bytes < uint64(len(document))/2 {
				t.Errorf("%s of %d bytes: %+v is too little", op, len(document), one)
			}
			if ten.Allocs != 10*one.Allocs || ten.Bytes != 10*one.Bytes {
				t.Errorf("%s: ten calls cost %+v, and one %+v", op, ten, one)
			}
		}
	})
}

func TestCPPRefusesAnotherTarget(t *testing.T) {
	program := process.Program{Path: buildCPP(t, "rapidjson", "any").Path, Target: "any", Limits: generousLimits}
	w, err := program.Start(t.Context())
	must(t, err)
	defer w.Close()
	err = w.SetTarget(t.Context(), "other")
	if _, ok := errors.AsType[*process.RefusedError](err); !ok {
		t.Errorf("got the error %v, want a refusal", err)
	}
	must(t, w.SetTarget(t.Context(), "any"))
	if got := steps(observe(t, w, wire.Decode, `{}`)); got != "decoded" {
		t.Errorf("its own target gives the outcomes %s", got)
	}
}
