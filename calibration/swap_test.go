package calibration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// handWritten is a benchmark of one document. Its arguments are the library's import path and the document's file.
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

// BenchmarkDeepSwap compares the speed-up of goccy+deep on a published module with the speed-up that
// a hand-written benchmark finds when the module's imports are changed by search and replace.
func BenchmarkDeepSwap(b *testing.B) {
	const (
		module  = "github.com/google/jsonschema-go"
		library = "github.com/goccy/go-json"
	)
	tools := buildTools(b)
	asIs := b.TempDir()
	byHand := b.TempDir()
	goMod := "module example.com/user\n\ngo 1.26\n\nrequire " + module + " v0.4.4\n"
	writeFiles(b, asIs, map[string]string{"go.mod": goMod})
	var download struct{ Dir string }
	out, _ := tools.run("go", "-C", asIs, "mod", "download", "-json", module)
	if err := json.Unmarshal(out, &download); err != nil {
		b.Fatalf("go mod download: %v\n%s", err, out)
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

	deep := map[result.Op][]float64{}
	plain := map[result.Op][]float64{}
	for b.Loop() {
		r := tools.resultOf("-C", asIs, "bench", "--libs", "goccy+deep", "--probes=false",
			module+"/jsonschema.Schema", document)
		for _, op := range []result.Op{wire.Decode, wire.Encode} {
			deep[op] = append(deep[op], r.Workloads[0].Timing(candidate.Parse("goccy+deep"), op).Speedup.Value)
			for range 5 {
				plain[op] = append(plain[op], tools.secondsIn(asIs, op)/tools.secondsIn(byHand, op))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for op := range deep {
		b.ReportMetric(percentile(deep[op], 50), string(op)+"-deep-x")
		b.ReportMetric(percentile(plain[op], 50), string(op)+"-by-hand-x")
		b.ReportMetric(percentFromOne(percentile(deep[op], 50)/percentile(plain[op], 50)), string(op)+"-apart-%")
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

// secondsIn runs the hand-written benchmark that was built in dir, and returns the time of one call.
func (t tools) secondsIn(dir string, op result.Op) float64 {
	return t.plainOnce(filepath.Join(dir, "plain.exe"), plainNames[op], 200*time.Millisecond).seconds[0]
}

// model is 20 lines of a module in which every type has an unmarshaler and uses an Encoder.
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

// BenchmarkRewrite times all of try --patch on a module of 100,000 lines. The first run compiles
// the patched module, and the others find it in the build cache.
func BenchmarkRewrite(b *testing.B) {
	const (
		packages = 50
		files    = 10 // in each package
		types    = 10 // in each file
	)
	tools := buildTools(b)
	dir := b.TempDir()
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
	b.ReportMetric(seconds[0], "first-s")
	b.ReportMetric(seconds[len(seconds)-1], "last-s")
}
