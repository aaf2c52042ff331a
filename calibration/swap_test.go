package calibration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// handWritten is a plain benchmark of one document, with the library left open.
const handWritten = `package user

import (
	"os"
	"testing"

	json %q
	"github.com/google/jsonschema-go/jsonschema"
)

var document, _ = os.ReadFile(%q)

func BenchmarkDecode(b *testing.B) {
	for b.Loop() {
		if err := json.Unmarshal(document, new(jsonschema.Schema)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	var s jsonschema.Schema
	json.Unmarshal(document, &s)
	for b.Loop() {
		if _, err := json.Marshal(&s); err != nil {
			b.Fatal(err)
		}
	}
}
`

// BenchmarkDeepSwap sets the speed-up of goccy+deep on a published module beside
// that of a copy whose imports were changed, in a plain benchmark.
func BenchmarkDeepSwap(b *testing.B) {
	const module, library = "github.com/google/jsonschema-go", "github.com/goccy/go-json"
	tools, asIs, byHand := buildTools(b), b.TempDir(), b.TempDir()
	goMod := "module example.com/user\n\ngo 1.26\n\nrequire " + module + " v0.4.4\n"
	writeFiles(b, asIs, map[string]string{"go.mod": goMod})
	var download struct{ Dir string }
	if out, _ := tools.run("go", "-C", asIs, "mod", "download", "-json", module); json.Unmarshal(out, &download) != nil {
		b.Fatalf("go mod download: %s", out)
	}
	document := filepath.Join(download.Dir, "jsonschema/meta-schemas/draft7/schema.json")
	copyWithImport(b, download.Dir, filepath.Join(byHand, "copy"), library)
	writeFiles(b, asIs, map[string]string{"user_test.go": fmt.Sprintf(handWritten, "encoding/json", document)})
	writeFiles(b, byHand, map[string]string{
		"go.mod":       goMod + "require " + library + " v0.12.0\nreplace " + module + " => ./copy\n",
		"user_test.go": fmt.Sprintf(handWritten, library, document),
	})
	for _, dir := range []string{asIs, byHand} {
		tools.run("go", "-C", dir, "mod", "tidy")
		tools.run("go", "-C", dir, "test", "-c", "-o", "plain.exe")
	}

	deep, plain := map[string][]float64{}, map[string][]float64{}
	for b.Loop() {
		var r result.Result
		out, _ := tools.run(tools.marshalbench, "-C", asIs, "bench", "--libs", "goccy+deep", "--probes=false", "--format", "json",
			module+"/jsonschema.Schema", document)
		if err := json.Unmarshal(out, &r); err != nil {
			b.Fatal(err)
		}
		for _, name := range []string{"Decode", "Encode"} {
			op := strings.ToLower(name)
			deep[op] = append(deep[op], r.Workloads[0].Timing(candidate.Parse("goccy+deep"), result.Op(op)).Speedup.Value)
			for range 5 {
				plain[op] = append(plain[op], tools.timeIn(asIs, name)/tools.timeIn(byHand, name))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for op := range deep {
		b.ReportMetric(percentile(deep[op], 50), op+"-deep-x")
		b.ReportMetric(percentile(plain[op], 50), op+"-by-hand-x")
		b.ReportMetric(errorOf(percentile(deep[op], 50)/percentile(plain[op], 50)), op+"-apart-%")
	}
}

// copyWithImport does the swap as a person would, with search and replace.
func copyWithImport(b *testing.B, from, to, library string) {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		b.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(to, "jsonschema", "*.go"))
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		writeFiles(b, filepath.Dir(file), map[string]string{
			filepath.Base(file): strings.Replace(string(source), `"encoding/json"`, `json "`+library+`"`, 1),
		})
	}
}

func (t tools) timeIn(dir, benchmark string) float64 {
	t.goTest = filepath.Join(dir, "plain.exe")
	values, _ := t.plain(benchmark, "-test.benchtime", "200ms")
	return values[[2]string{benchmark, "sec/op"}][0]
}

// model is 20 lines of a module in which every type has marshalers and a stream.
const model = `
type T%[1]d struct {
	Name  string          ` + "`json:\"name\"`" + `
	Extra json.RawMessage ` + "`json:\"extra,omitempty\"`" + `
}

func (t *T%[1]d) UnmarshalJSON(data []byte) error {
	type fields T%[1]d
	if err := json.Unmarshal(data, (*fields)(t)); err != nil {
		return fmt.Errorf("reading: %%w", err)
	}
	return nil
}

func (t T%[1]d) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	enc := json.NewEncoder(w)
	if err := enc.Encode(t); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
`

// BenchmarkRewrite times all of try --patch on a module of 100,000 lines.
func BenchmarkRewrite(b *testing.B) {
	const packages, files, types = 50, 10, 10
	tools, dir := buildTools(b), b.TempDir()
	writeFiles(b, dir, map[string]string{"go.mod": "module example.com/large\n\ngo 1.26\n"})
	for p := range packages {
		sources := map[string]string{}
		for f := range files {
			name := fmt.Sprintf("f%d.go", f)
			sources[name] = "package p\n\nimport (\n\t\"encoding/json\"\n\t\"fmt\"\n\t\"net/http\"\n)\n"
			for t := range types {
				sources[name] += fmt.Sprintf(model, f*types+t)
			}
		}
		folder := filepath.Join(dir, fmt.Sprint("p", p))
		if err := os.Mkdir(folder, 0o755); err != nil {
			b.Fatal(err)
		}
		writeFiles(b, folder, sources)
	}

	var seconds []float64
	for b.Loop() {
		patch, took := tools.run(tools.marshalbench, "-C", dir, "try", "sonic/std", "--patch")
		if calls := strings.Count(string(patch), "sonic.ConfigStd."); calls != 2*packages*files*types {
			b.Fatalf("the patch swaps %d calls", calls)
		}
		seconds = append(seconds, took.Seconds())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(seconds, 100), "longest-s")
}
