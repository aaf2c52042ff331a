package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSkippingTakesNoPartOfAnInvalidValue(t *testing.T) {
	for name, test := range map[string]struct {
		input  string
		want   []string
		places []string
	}{
		"a line is cut off": {
			input:  "{\"a\":[1,\n{\"b\":2}\n{\"c\":3}",
			want:   []string{`stdin:2 {"b":2}`, `stdin:3 {"c":3}`},
			places: []string{"stdin:1:1"},
		},
		"log lines": {
			input:  "200 OK\n{}\nINFO {\"a\":1}\n\tat {}\n[]",
			want:   []string{"stdin:2 {}", "stdin:5 []"},
			places: []string{"stdin:1:1", "stdin:3:1"},
		},
		"indented": {
			input:  "[\n {\"a\": NaN},\n {\"a\": 1}\n]\n[\n 2\n]",
			want:   []string{"stdin:5 [\n 2\n]"},
			places: []string{"stdin:2:8"},
		},
		"indented, cut off": {
			input:  "{\n \"a\": {\n{\n}",
			want:   []string{"stdin:3 {\n}"},
			places: []string{"stdin:1:1"},
		},
		"not indented": {
			input:  "[\n{\"a\":1},\n{\"a\":NaN},\n{\"a\":3}\n]\n{}",
			want:   []string{"stdin:6 {}"},
			places: []string{"stdin:3:6"},
		},
		"at the end": {
			input:  "{}\n{\"a\":\"b",
			want:   []string{"stdin:1 {}"},
			places: []string{"stdin:2:8"},
		},
	} {
		set, err := readText(test.input, Options{SkipInvalid: true})
		if diff := cmp.Diff(test.want, describe(set)) + cmp.Diff(test.places, set.Invalid.First); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	if _, err := readText("oops", Options{SkipInvalid: true}); !strings.Contains(fmt.Sprint(err), "no document is left") {
		t.Errorf("got %v for nothing but invalid text", err)
	}
}

func TestPointerPicksDocuments(t *testing.T) {
	const input = "{\"id\":1,\n\"a/b\":[7,{\"~\":8}],\"result\":{},\"result\":[]}"
	for pointer, want := range map[string]string{
		"/result":    "[stdin:2 []]",
		"/a~1b/1/~0": "[stdin:2 8]",
		"/reslt":     `stdin:1:1: --at /reslt: this object has no key "reslt"; did you mean result`,
		"/a~1b/2":    `stdin:2:7: --at /a~1b/2: this array of 2 elements has no index "2"`,
		"/id/x":      `this number has no key "x"`,
		"result":     "is not a JSON Pointer",
		"/~":         "is not a JSON Pointer",
	} {
		set, err := readText(input, Options{At: pointer})
		if !strings.Contains(fmt.Sprint(describe(set), err), want) {
			t.Errorf("%s: got %v, %v; want %s", pointer, describe(set), err, want)
		}
	}
}

func TestPointerReachesIntoABatch(t *testing.T) {
	const batch = "[\n{\"result\":1},\n{\"result\":2}]"
	for _, test := range []struct{ input, pointer, want string }{
		{batch + "\n{\"result\":3}", "/result", "[stdin:2 1 stdin:3 2 stdin:4 3] <nil>"},
		{batch, "/1/result", "[stdin:3 2] <nil>"},
		{batch, "/error", `stdin:2:1: --at /error: this object has no key "error"`},
		{"[]", "/result", `this array of 0 elements has no index "result"`},
	} {
		set, err := readText(test.input, Options{At: test.pointer})
		if !strings.Contains(fmt.Sprint(describe(set), err), test.want) {
			t.Errorf("%s: got %v, %v; want %s", test.pointer, describe(set), err, test.want)
		}
	}
}

func TestLimitsAreExact(t *testing.T) {
	limits := Limits{Bytes: 10, Documents: 3, Depth: 2}
	for input, want := range map[string]string{
		"1 2 [[3]] ":  "<nil>",
		"1 2 [[3]]  ": "unpack to more than 10 B",
		"1 2 3 4":     "stdin:1:7: the samples hold more than 3 documents",
		"[[[]]]":      "stdin:1:3: not JSON: values are nested more than 2 deep",
	} {
		if _, err := readText(input, Options{Limits: limits}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
	_, _, err := Elements([]Document{{Data: []byte("[1,2,3,4]")}}, limits)
	if !strings.Contains(fmt.Sprint(err), "more than 3 documents") {
		t.Errorf("got %v for too many elements", err)
	}
}

func TestTooMuchIsRefusedWithoutTakingMemory(t *testing.T) {
	limits := Limits{Bytes: 100e6, Documents: 1000, Depth: 10}
	// Concatenated gzip streams are one file.
	spaces := gzipped(strings.Repeat(" ", 1e6))
	lines := gzipped(strings.Repeat(`{"a":["\"{[\\"]}`+"\n", 1e5))
	for want, input := range map[string]string{
		"more than 100 MB": strings.Repeat(spaces, 200),
		"stdin:1001: the samples hold more than 1000 documents": strings.Repeat(lines, 20),
		"stdin:2:11: not JSON: values are nested more than 10":  gzipped("{}\n"+strings.Repeat("[", 11)) + strings.Repeat(spaces, 30),
		"stdin:1:2: not JSON: expected a key":                   gzipped(strings.Repeat("{", 11)) + strings.Repeat(spaces, 30),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readText(input, Options{Limits: limits})
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), want) || taken > 10e6 {
			t.Errorf("got %v, after taking %d bytes; want %s", err, taken, want)
		}
	}
}

func TestLargeSamplesAtTheLimitsAreRead(t *testing.T) {
	input := gzipped(`[["[[\"[["]] {}`) + strings.Repeat(gzipped(strings.Repeat(" ", 1e6)), 20)
	set, err := readText(input, Options{Limits: Limits{Bytes: 100e6, Documents: 2, Depth: 2}})
	if err != nil || len(set.Documents) != 2 {
		t.Errorf("got %d documents, %v", len(set.Documents), err)
	}
}

func TestLongStreamIsReadWhole(t *testing.T) {
	long := `"` + strings.Repeat("a", maxBuffered) + `"`
	set, err := readText(long+"\n[]", Options{})
	if err != nil || len(set.Documents) != 2 || string(set.Documents[0].Data) != long {
		t.Errorf("got %d documents, %v", len(set.Documents), err)
	}
}

func TestElementsKeepTheirLines(t *testing.T) {
	set, _ := readText("{}\n[\n 1,\n [2]\n] []", Options{})
	elements, arrays, err := Elements(set.Documents, DefaultLimits())
	want := []string{"stdin:1 {}", "stdin:3 1", "stdin:4 [2]"}
	diff := cmp.Diff(want, describe(Set{Documents: elements}))
	if diff != "" || arrays != 2 || err != nil {
		t.Errorf("%d arrays, %v\n%s", arrays, err, diff)
	}
}

// FuzzRead checks that SkipInvalid does not change valid input, and that Compact
// and Spacing agree with json.Compact.
func FuzzRead(f *testing.F) {
	seeds := []string{"{ \"a \\\" \\\\\" : [ 1, \"b c\" ] }\n[]", "x\n{\n}\n]\n\"a\"", "1 2\n3 {}", gzipped("[ ]")}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		limits := Limits{Bytes: 1e6, Documents: 1e4, Depth: 100}
		strict, strictErr := readText(input, Options{Limits: limits})
		saved, _ := readText(input, Options{Limits: limits, SkipInvalid: true})
		compacted, _ := readText(input, Options{Limits: limits, SkipInvalid: true, Compact: true})
		if strictErr == nil && (saved.Invalid.Places > 0 || saved.Digest() != strict.Digest()) {
			t.Fatalf("skipping changes valid input: %q", describe(saved))
		}
		for i, d := range saved.Documents {
			var want bytes.Buffer
			err := json.Compact(&want, d.Data)
			if err != nil || !bytes.Equal(want.Bytes(), compacted.Documents[i].Data) {
				t.Fatalf("%q is compacted to %q, want %q, %v", d.Data, compacted.Documents[i].Data, want.Bytes(), err)
			}
		}
		if want := 1 - float64(compacted.Bytes())/float64(saved.Bytes()); math.Abs(saved.Spacing()-want) > 1e-9 {
			t.Fatalf("spacing is %v, want %v", saved.Spacing(), want)
		}
	})
}
