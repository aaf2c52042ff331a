package audit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func TestEachTypeGetsAFileNameOfItsOwn(t *testing.T) {
	long := strings.Repeat("ß", 50)
	var saver Saver
	for _, test := range []struct{ typeName, want string }{
		{"shop.Order", "shop.Order.jsonl"},
		{"shop.Order", "shop.Order-2.jsonl"}, // from another package of that name
		{"shop.order", "shop.order-3.jsonl"}, // some file systems ignore case
		{"[]*shop.Order", "list-shop.Order.jsonl"},
		{"map[string]shop.Order", "map-string-shop.Order.jsonl"},
		{"shop.Page[example.com/shop.Order]", "shop.Page-example.com-shop.Order.jsonl"},
		{"shop.create.struct#2", "shop.create.struct-2.jsonl"},
		{long + "A", long + ".jsonl"},
		{long + "B", long + "-2.jsonl"},
	} {
		if got := saver.NewFileName(test.typeName); got != test.want {
			t.Errorf("%s: got %s, want %s", test.typeName, got, test.want)
		}
	}
}

func TestSaveWritesEachDocumentOnceAndNotesItsLine(t *testing.T) {
	saver := Saver{Dir: filepath.Join(t.TempDir(), "new"), Shown: "samples"}
	screened := check.Screened{
		Decoded: []sample.Document{{Data: []byte("[\n1\n]")}, {Data: []byte("[2]")}},
		Refused: [][]byte{[]byte("[")},
		Encoded: []sample.Document{{Data: []byte("[2]")}, {Data: []byte("[3]")}},
	}
	must(t, saver.Save("shop.List.jsonl", screened))

	const want = "[\n1\n]\n[2]\n[3]\n"
	if got := readFile(t, filepath.Join(saver.Dir, "shop.List.jsonl")); string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
	wantLines := []int{1, 4, 4, 5}
	for i, d := range append(screened.Decoded, screened.Encoded...) {
		if d.Sample != filepath.Join("samples", "shop.List.jsonl") || d.Line != wantLines[i] {
			t.Errorf("%q is said to be at %s:%d, want line %d", d.Data, d.Sample, d.Line, wantLines[i])
		}
	}
}

func TestSaveWritesNoFileWithoutAUsableDocument(t *testing.T) {
	saver := Saver{Dir: t.TempDir()}
	must(t, saver.Save("shop.List.jsonl", check.Screened{Refused: [][]byte{[]byte("[")}, Lossy: 1}))
	if entries, err := os.ReadDir(saver.Dir); err != nil || len(entries) > 0 {
		t.Errorf("the directory has %v, %v; want it empty", entries, err)
	}
}
