package sample

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// readText reads input as standard input, under the default limits unless others are set.
func readText(input string, o Options) (Set, error) {
	o.Stdin = strings.NewReader(input)
	if o.Limits == (Limits{}) {
		o.Limits = DefaultLimits()
	}
	return Read([]string{"-"}, o)
}

func gzipped(text string) string {
	var b strings.Builder
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text) // writing to a builder cannot fail
	w.Close()
	return b.String()
}

// describe returns the position and the text of each document.
func describe(set Set) []string {
	var described []string
	for _, d := range set.Documents {
		described = append(described, filepath.ToSlash(d.Position(0))+" "+string(d.Data))
	}
	return described
}

func TestDocumentsAreKeptAsSaved(t *testing.T) {
	for name, test := range map[string]struct {
		input string
		want  []string
	}{
		"lines":             {"{\"a\":1}\r\n\r\n[2]\n", []string{`stdin:1 {"a":1}`, "stdin:3 [2]"}},
		"pretty":            {"{\n \"a\": 1\n}\n{\n}", []string{"stdin:1 {\n \"a\": 1\n}", "stdin:4 {\n}"}},
		"touching":          {`{}[]{}`, []string{"stdin:1 {}", "stdin:1 []", "stdin:1 {}"}},
		"short lists":       {"[1][2] [3]\n{}", []string{"stdin:1 [1]", "stdin:1 [2]", "stdin:1 [3]", "stdin:2 {}"}},
		"scalars":           {"1 \"a\"\nnull", []string{"stdin:1 1", `stdin:1 "a"`, "stdin:2 null"}},
		"not UTF-8":         {"\"\xff\"", []string{"stdin:1 \"\xff\""}},
		"UTF-8 mark":        {"\xef\xbb\xbf{}", []string{"stdin:1 {}"}},
		"UTF-16":            {"\xff\xfe\"\x00\xe9\x00\"\x00", []string{`stdin:1 "é"`}},
		"UTF-16, no mark":   {"[\x00]\x00", []string{"stdin:1 []"}},
		"UTF-16 pair":       {"\xff\xfe\"\x00\x3d\xd8\x00\xde\"\x00", []string{`stdin:1 "😀"`}},
		"joined with marks": {"\xef\xbb\xbf{}\n\xef\xbb\xbf[]", []string{"stdin:1 {}", "stdin:2 []"}},
		"gzip, joined":      {gzipped("\xef\xbb\xbf{}\n") + gzipped("[]"), []string{"stdin:1 {}", "stdin:2 []"}},
		"UTF-16 big-endian": {"\xfe\xff\x00\"\x00\xe9\x00\"", []string{`stdin:1 "é"`}},
	} {
		set, err := readText(test.input, Options{})
		if diff := cmp.Diff(test.want, describe(set)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestWhatIsNotJSONIsRefusedWithPlaceAndCause(t *testing.T) {
	for input, want := range map[string]string{
		" \n":             "stdin:1:1: not JSON: it is empty",
		"{}\n{\"é\":[1":   "stdin:2:8: not JSON: the text is cut off",
		"{\n  // note\n}": "stdin:2:3: not JSON: JSON allows no comments",
		"{}\n{\"a\":\n{}\n{}": "stdin:4:1: not JSON: expected ',' or '}', found '{'; " +
			"the value that starts at stdin:2:1 may be cut off",
		"[1,\n]":                   "stdin:1:3: not JSON: JSON allows no trailing comma",
		`{"a":-Infinity}`:          "stdin:1:7: not JSON: JSON has no NaN or Infinity",
		`{'a':1}`:                  "stdin:1:2: not JSON: expected a key in double quotes",
		"2024-03-05 10:00 {}":      "stdin:1:1: not JSON: text comes before the value",
		"\x1f\x8b\x08":             "it is gzip, but cut off",
		"PK\x03\x04":               "compressed, and not with gzip",
		"{}\nInfo: {\"a\":1}":      "stdin:2:1: not JSON: text comes before the value, such as a log prefix",
		"[WARN] {\"a\":1}":         "such as a log prefix",
		"200 {\"a\":1}":            "such as a log prefix",
		"[12.345] {\"a\":1}":       "stdin:1:1: not JSON: text comes before the value",
		"[4711] started":           "stdin:1:1: not JSON: this line is text",
		"200 OK":                   "this line is text",
		"[NaN, {\"a\":1}]":         "stdin:1:2: not JSON: JSON has no NaN",
		"\xff\xfe{\x00}":           "cut off inside a character",
		strings.Repeat("[", 20000): "nested more than 1000 deep, which is the limit",
	} {
		if _, err := readText(input, Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.20q: got %v, want %s", input, err, want)
		}
	}
}

func TestDirectoriesGiveTheirJSONFiles(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"data/a.json":      "[0]",
		"data/sub/b.JSONL": "[1]",
		"data/notes.md":    "# 2",
		"data/.git/c.json": "[3]",
		"data/._a.json":    "[4]",
		"named.otio":       "[5]",
		"cuts/a.otio":      "[6]",
		"cuts/notes.md":    "# 7",
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	set, err := Read([]string{"data", "named.otio", "cuts"}, Options{Dir: dir, Limits: DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"data/a.json:1 [0]", "data/sub/b.JSONL:1 [1]", "named.otio:1 [5]", "cuts/a.otio:1 [6]"}
	if diff := cmp.Diff(want, describe(set)); diff != "" {
		t.Error(diff)
	}
	wantSkipped := []string{filepath.Join("data", "notes.md"), filepath.Join("cuts", "notes.md")}
	if diff := cmp.Diff(wantSkipped, set.Skipped); diff != "" {
		t.Error(diff)
	}
}
