package calibration

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// BenchmarkTryBench runs try --bench on testdata/ownbench. It shows how often a benchmark that does no JSON
// reads as a tie, and how the other speed-ups agree with those from changing the import by hand.
func BenchmarkTryBench(b *testing.B) {
	for _, library := range []struct{ id, module, version string }{
		{"goccy", "github.com/goccy/go-json", "v0.12.0"},
		{"sonic", "github.com/bytedance/sonic", "v1.15.5"},
	} {
		b.Run(library.id, func(b *testing.B) {
			tools := buildTools(b)
			asIs := tools.ownBenchModule("encoding/json", "")
			byHand := tools.ownBenchModule(library.module, "require "+library.module+" "+library.version+"\n")
			compareWithSwapByHand(b, tools, library.id, asIs, byHand)
		})
	}
}

// ownBenchModule makes a module of testdata/ownbench that imports a library as json, and builds its test binary.
func (t tools) ownBenchModule(library, requirement string) (dir string) {
	source, err := os.ReadFile("testdata/ownbench/own_test.go")
	if err != nil {
		t.b.Fatal(err)
	}
	dir = t.b.TempDir()
	writeFiles(t.b, dir, map[string]string{
		"go.mod":      "module example.com/ownbench\n\ngo 1.26\n" + requirement,
		"own_test.go": strings.Replace(string(source), `"encoding/json"`, `json "`+library+`"`, 1),
	})
	t.run("go", "-C", dir, "mod", "tidy")
	t.run("go", "-C", dir, "test", "-c", "-o", "plain.exe")
	return dir
}

func compareWithSwapByHand(b *testing.B, tools tools, id, asIs, byHand string) {
	var seconds, noJSONErrors []float64
	var ties, coversOne float64
	tried := map[string][]float64{}
	plain := map[string][]float64{}
	for b.Loop() {
		// The hand-written runs have one core too.
		output, took := tools.run(tools.marshalbench, "-C", asIs, "try", id, "--bench", ".", "--format", "json", "--", "-cpu=1")
		seconds = append(seconds, took.Seconds())
		var trial result.Trial
		if err := json.Unmarshal(output, &trial); err != nil {
			b.Fatal(err)
		}
		for _, found := range trial.Benchmarks {
			name := strings.TrimPrefix(found.Name, "Benchmark")
			if !strings.HasPrefix(name, "NoJSON") {
				tried[name] = append(tried[name], found.Speedup.Value)
				continue
			}
			noJSONErrors = append(noJSONErrors, percentFromOne(found.Speedup.Value))
			if found.Tied {
				ties++
			}
			if found.Speedup.Low <= 1 && 1 <= found.Speedup.High {
				coversOne++
			}
		}
		for _, name := range []string{plainNames[wire.Decode], plainNames[wire.Encode]} {
			before := tools.plainOnce(filepath.Join(asIs, "plain.exe"), name, time.Second)
			after := tools.plainOnce(filepath.Join(byHand, "plain.exe"), name, time.Second)
			plain[name] = append(plain[name], before.seconds[0]/after.seconds[0])
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(seconds, 50), "median-s")
	b.ReportMetric(float64(len(noJSONErrors)), "no-json-rows")
	b.ReportMetric(ties, "no-json-ties")
	b.ReportMetric(coversOne, "no-json-covers-1")
	b.ReportMetric(percentile(noJSONErrors, 90), "no-json-p90-error-%")
	for name := range plain {
		b.ReportMetric(percentile(tried[name], 50), name+"-try-x")
		b.ReportMetric(percentile(plain[name], 50), name+"-by-hand-x")
		b.ReportMetric(percentFromOne(percentile(tried[name], 50)/percentile(plain[name], 50)), name+"-apart-%")
	}
}
