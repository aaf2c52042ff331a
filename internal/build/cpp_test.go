//go:build unix

package build_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/kit/workload/otio"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Documents that every worker for the target must read as encoding/json does.
var awkward = map[string][]string{
	"any": {
		`null`, `true`, `false`, `0`, `-17`, `2.5`, `""`, `"text"`, `[]`, `{}`, " [ [ ] ,\n\t{ } , null ] ",
		`{"b":1,"a":{"z":[],"":{}},"é":2,"B":3,"ab":4}`,
		`["é世😀","\u00e9\u4e16\ud83d\ude00","\"\\\/\b\f\n\r\t","<&>\u2028",{"a\u0000b":"c\u0000d"}]`,
		`"a string that is long enough for vector code, \u001b with an escape in the middle of it"`,
		`[-0.0,0.1,0.30000000000000004,23.976023976023978,1e-6,9.9e-7,1e-7,1e20,1e21,1.2345678901234568e20]`,
		`[5e-324,2.2250738585072014e-308,1.7976931348623157e308,0.9868011474609375,1E+2]`,
		`[9007199254740992,-9223372036854775808,9223372036854775808]`,
	},
	"otio": {
		`{}`, `null`, `{"metadata":{},"tracks":{"children":[]}}`,
		`{"name":null,"metadata":null,"global_start_time":null,"tracks":{"enabled":null,"children":[null,{"children":null}]}}`,
		`{"tracks":{"enabled":true,"name":"b"},"global_start_time":{"rate":23.976023976023978,"value":-0.0},"name":"a"}`,
		`{"extra":{"name":"no","list":[1,{"a":[]},"}"]},"nam":1,"names":true,"name":"é\n\ud83d\ude00","last":null}`,
		`{"n\u0061me":"an escaped key","metadata":{"\u00e9":1}}`,
		`{"name":"first","name":"last","metadata":{"a":[1],"a":2},"metadata":{"b":3}}`,
		`{"metadata":{"z":null,"y":[1,"a",false,[],{},null],"x":{"b":0.1,"a":{}},"big":9007199254740993}}`,
	},
}

func TestCPPDecodesAsGoDoes(t *testing.T) {
	eachCPPWorker(t, func(t *testing.T, w *process.Worker, _, target string) {
		for _, document := range documentsFor(t, target) {
			// A second outcome would mean that the value depends on its input or its parser.
			if got := observe(t, w, wire.Decode, document); len(got) != 1 || got[0].Step != wire.Decoded || got[0].Failed {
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
			for i, got := range []dump.Node{got[0].Data, goDump(t, target, string(got[1].Data)), goDump(t, target, string(got[2].Data))} {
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
		documents := []string{"", `{"name":"` + "\xff" + `"}`, `{"name":"` + "\xf0", `{"name":"a"`, `{"name":"a"} {}`, `{"metadata":{"a":nul}}`}
		if target == "otio" {
			documents = append(documents, `[]`, `{"name":1}`, `{"tracks":{"children":{}}}`, `{"metadata":[]}`, nested(target, 100_000))
		}
		for _, document := range documents {
			if got := observe(t, w, wire.Decode, document); len(got) != 1 || !got[0].Failed || got[0].Message == "" {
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
			one, ten := run(t, w, 1), run(t, w, 10)
			if one.Elapsed <= 0 || one.Allocs == 0 || one.Bytes < uint64(len(document))/2 {
				t.Errorf("%s of %d bytes: %+v is too little", op, len(document), one)
			}
			if ten.Allocs != 10*one.Allocs || ten.Bytes != 10*one.Bytes {
				t.Errorf("%s: ten calls cost %+v, and one %+v", op, ten, one)
			}
		}
	})
}

var (
	cppLibraries = []string{"rapidjson", "nlohmann", "simdjson"}
	cppTargets   = []string{"any", "otio"}
	// cppBuilds holds a function for each worker that builds it once.
	cppBuilds sync.Map
)

func eachCPPWorker(t *testing.T, test func(t *testing.T, w *process.Worker, library, target string)) {
	for _, library := range cppLibraries {
		for _, target := range cppTargets {
			t.Run(library+"/"+target, func(t *testing.T) {
				t.Parallel()
				test(t, startCPP(t, library, target), library, target)
			})
		}
	}
}

// buildCPP uses the ordinary cache, so that only a changed worker is compiled.
func buildCPP(t testing.TB, library, target string) *build.Binary {
	t.Helper()
	once, _ := cppBuilds.LoadOrStore(library+target, sync.OnceValues(func() (*build.Binary, error) {
		return openBuilder(t).CPP(t.Context(), library, target)
	}))
	binary, err := once.(func() (*build.Binary, error))()
	if errors.Is(err, build.ErrNotInstalled) && os.Getenv("MARSHALBENCH_REQUIRE_CPP") == "" {
		t.Skip(err)
	}
	must(t, err)
	return binary
}

func startCPP(t testing.TB, library, target string) *process.Worker {
	t.Helper()
	program := process.Program{Path: buildCPP(t, library, target).Path, Limits: process.Limits{Timeout: time.Minute, Memory: 1 << 30}}
	w, err := program.Start(t.Context())
	must(t, err)
	t.Cleanup(w.Close)
	return w
}

func openBuilder(t testing.TB) *build.Builder {
	t.Helper()
	b, err := build.Open(t.Context(), t.TempDir(), "", build.Pins{})
	must(t, err)
	t.Cleanup(func() { b.Close() })
	return b
}

func documentsFor(t *testing.T, target string) []string {
	small := smallTimeline(t)
	var indented bytes.Buffer
	must(t, json.Indent(&indented, []byte(small), "", workload.Indent))

	random := rand.New(rand.NewPCG(1, 2))
	floats := make([]string, 2000)
	for i := range floats {
		floats[i] = strconv.FormatFloat(random.NormFloat64()*math.Pow10(i%60-30), 'e', -1, 64)
	}
	return append(slices.Clone(awkward[target]), small, indented.String(), nested(target, 10_000),
		`{"metadata":{"floats":[`+strings.Join(floats, ",")+`]}}`)
}

// nested returns a document with that many levels.
func nested(target string, levels int) string {
	if target == "otio" {
		return `{"metadata":{"a":` + nested("any", levels-2) + `}}`
	}
	return strings.Repeat("[", levels) + "1" + strings.Repeat("]", levels)
}

func smallTimeline(t testing.TB) string {
	const name = "otio/small"
	for _, spec := range otio.Specs() {
		if spec.Name == name {
			return string(slices.Collect(spec.Documents(1, spec.Defaults()))[0])
		}
	}
	t.Fatalf("there is no workload %s", name)
	return ""
}

func goDump(t *testing.T, target, document string) dump.Node {
	t.Helper()
	var ptr any = new(any)
	if target == "otio" {
		ptr = new(otio.Timeline)
	}
	if err := json.Unmarshal([]byte(document), ptr); err != nil {
		t.Fatalf("%.80s: %v", document, err)
	}
	return new(dump.Dumper).Dump(ptr)
}

func observe(t *testing.T, w *process.Worker, op wire.Op, document string) []wire.Outcome {
	t.Helper()
	observed, err := w.Observe(t.Context(), op, [][]byte{[]byte(document)}, 2)
	if err != nil {
		t.Fatalf("%.80s: %v", document, err)
	}
	return observed[0]
}

func steps(outcomes []wire.Outcome) string {
	var names []string
	for _, o := range outcomes {
		if names = append(names, string(o.Step)); o.Failed {
			names = append(names, fmt.Sprintf("(%s)", o.Message))
		}
	}
	return strings.Join(names, " ")
}

func load(t testing.TB, w *process.Worker, op wire.Op, documents ...string) {
	t.Helper()
	var blobs [][]byte
	for _, document := range documents {
		blobs = append(blobs, []byte(document))
	}
	_, err := w.Load(t.Context(), op, blobs)
	must(t, err)
}

func run(t testing.TB, w *process.Worker, calls int) wire.Slice {
	t.Helper()
	slice, err := w.Run(t.Context(), wire.Turn{Calls: calls}, time.Second)
	must(t, err)
	return slice
}
