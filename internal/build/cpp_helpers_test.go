//go:build unix

package build_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload/otio"
	"github.com/marshalbench/marshalbench/internal/process"
)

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
	if testing.Short() {
		t.Skip("it compiles C++")
	}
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
	program := process.Program{Path: buildCPP(t, library, target).Path, Limits: generousLimits}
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

// goDump returns the dump of what encoding/json decodes from a document.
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

// steps lists the steps of the outcomes, with the message of each failure.
func steps(outcomes []wire.Outcome) string {
	var names []string
	for _, o := range outcomes {
		names = append(names, string(o.Step))
		if o.Failed {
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
	err := w.Load(t.Context(), op, blobs)
	must(t, err)
}

func run(t testing.TB, w *process.Worker, calls int) wire.Slice {
	t.Helper()
	slice, err := w.Run(t.Context(), wire.Turn{Calls: calls}, time.Second)
	must(t, err)
	return slice
}
