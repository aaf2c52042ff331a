package record_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/record"
)

// everyRoute is what the package routes in testdata/libraries.txtar does, with any library.
// The calls for Inner are inside marshalers, so they give documents and do not count.
const everyRoute = `decode Decoded: 4 calls, 40 bytes
	{"F":["]\""]}
	{"F":9}
encode Encoded: 2 calls, 20 bytes
	{"E":"b"}
	{"E":"}\""}
encode Indented: 1 calls
	{"B":2}
decode Inner: 0 calls, 0 bytes
	{"H":7}
encode Inner: 0 calls, 0 bytes
	{"H":6}
encode Marshaled: 1 calls, 11 bytes
	{"A":[1.5]}
decode Outer: 1 calls, 7 bytes
	{"H":7}
encode Outer: 1 calls, 7 bytes
	{"H":6}
decode Refused: 1 calls, 9 bytes
	{"G":8} x failed
decode Text: 1 calls, 7 bytes
	{"D":5}
encode Text: 1 calls, 7 bytes
	{"D":4}
decode Unmarshaled: 1 calls, 7 bytes
	{"C":3}
`

func goModWith(lines string) txtar.File {
	return txtar.File{Name: "go.mod", Data: []byte("module example.com/libs\n\ngo 1.26\n\n" + lines + "\n")}
}

func TestRecordsEveryRouteOfTheOtherLibraries(t *testing.T) {
	// Libraries differ in how they indent.
	varying := regexp.MustCompile(` from \S+:\d+|(Indented) from \S+(: 1 calls), \d+ bytes`)
	for _, test := range []struct{ name, library, requirement, toolchain string }{
		{"jsoniter", "jsoniter", "github.com/json-iterator/go v1.1.12", ""},
		{"old jsoniter", "jsoniter", "github.com/json-iterator/go v1.1.7", ""},
		{"goccy", "goccy", "github.com/goccy/go-json v0.12.0", ""},
		{"old goccy", "goccy", "github.com/goccy/go-json v0.9.11", ""},
		{"sonic", "sonic", "github.com/bytedance/sonic v1.15.5", ""},
		{"segmentio", "segmentio", "github.com/segmentio/encoding v0.5.4", ""},
		{"jsonv2", "jsonv2", "github.com/go-json-experiment/json v1.27.2", ""},
		{"jsonv2 in the standard library", "jsonv2", "github.com/go-json-experiment/json v1.27.2", "go1.27.3"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.toolchain != "" {
				t.Setenv("GOTOOLCHAIN", test.toolchain)
			}
			builder, dir := openModule(t, "libraries", goModWith("require "+test.requirement))
			report, err := builder.Record(t.Context(), record.Job{Packages: []string{"./" + test.library}})
			must(t, err)
			if len(report.Failed)+len(report.Unrecorded) > 0 {
				t.Errorf("%v failed, and %v was not recorded", report.Failed, report.Unrecorded)
			}
			got := varying.ReplaceAllString(summarize(report.Uses, "example.com/libs/routes.", dir), "$1$2")
			if got != everyRoute {
				t.Errorf("got:\n%s\nwant:\n%s", got, everyRoute)
			}
		})
	}
}

func TestGoesOnWithoutALibraryThatCannotRecord(t *testing.T) {
	const functions = `package json
		import "encoding/json"
		func Marshal(v any) ([]byte, error) { return json.Marshal(v) }
		func Unmarshal(data []byte, v any) error { return nil }
	`
	const otherStreams = `type Encoder struct{}
		type Decoder struct{}
		func (e *Encoder) Encode(v any) error { return nil }
		func (d *Decoder) Decode(v any) error { return nil }
	`
	const test = `package goccy
		import ("testing"; "github.com/goccy/go-json")
		func Test(t *testing.T) { json.Marshal([]int{1}) }
	`
	for want, source := range map[string]string{
		"has no function (*Decoder).Decode": functions,
		"e.w undefined":                     functions + otherStreams,
	} {
		builder, _ := openModule(t, "libraries",
			goModWith("require github.com/goccy/go-json v0.0.1\nreplace github.com/goccy/go-json => ./fork"),
			txtar.File{Name: "fork/go.mod", Data: []byte("module github.com/goccy/go-json\ngo 1.26\n")},
			txtar.File{Name: "fork/json.go", Data: []byte(source)},
			txtar.File{Name: "goccy/a_test.go", Data: []byte(test)},
		)
		report, err := builder.Record(t.Context(), record.Job{Packages: []string{"./goccy"}})
		must(t, err)
		if len(report.Failed) > 0 || len(report.Uses) != 1 || len(report.Unrecorded) != 1 {
			t.Fatalf("got %+v", report)
		}
		got := report.Unrecorded[0]
		if got.Library != "goccy" || got.Version != "v0.0.1" || !strings.Contains(got.Detail, want) {
			t.Errorf("got %+v, want the detail %q", got, want)
		}
	}
}

func TestALibraryThatDoesNotCompileCostsOnlyTheTestsThatImportIt(t *testing.T) {
	builder, _ := openModule(t, "libraries",
		goModWith("require github.com/goccy/go-json v0.0.1\nreplace github.com/goccy/go-json => ./fork"),
		txtar.File{Name: "fork/go.mod", Data: []byte("module github.com/goccy/go-json\ngo 1.26\n")},
		txtar.File{Name: "fork/json.go", Data: []byte("package json\nvar _ = undeclared")},
		txtar.File{Name: "broken/a_test.go", Data: []byte(`package broken; import _ "github.com/goccy/go-json"`)},
		txtar.File{Name: "sound/a_test.go", Data: []byte(`package sound
			import ("encoding/json"; "testing")
			func Test(t *testing.T) { json.Marshal([]int{1}) }
		`)},
	)
	report, err := builder.Record(t.Context(), record.Job{Packages: []string{"./broken", "./sound"}})
	must(t, err)
	if len(report.Unbuilt) != 1 || len(report.Uses) != 1 || len(report.Unrecorded) != 0 {
		t.Errorf("got %+v", report)
	}
}
