package record

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// logOf returns the log of a process that decodes the documents into v. Those that start with ! fail.
func logOf(t *testing.T, v any, documents ...string) []byte {
	t.Helper()
	dir := t.TempDir()
	t.Setenv(recorder.EnvDir, dir)
	r := recorder.Start()
	defer r.Close()
	for _, document := range documents {
		call := r.BeginDecode([]byte(document), v)
		if document[0] != '!' {
			call.Decoded(nil)
		}
		call.End()
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	log, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func merge(t *testing.T, logs ...[]byte) []Use {
	t.Helper()
	dir := t.TempDir()
	for i, log := range logs {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), log, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	entries, _ := os.ReadDir(dir)
	uses, err := readLogs(t.Context(), dir, entries)
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

// numbered returns the documents that a format gives for 0 to count-1.
func numbered(format string, count int) []string {
	var documents []string
	for i := range count {
		documents = append(documents, fmt.Sprintf(format, i))
	}
	return documents
}

func TestMergeIsBoundedVariedAndInAFixedOrder(t *testing.T) {
	const rich = `{"a":1,"b":null,"c":"é","d":[]}`
	logs := [][]byte{
		logOf(t, new(any), numbered(`{"k%d":1}`, 40)...),
		logOf(t, new(any), numbered(`{"k%d":2}`, 40)...),
		logOf(t, new(any), append(numbered(`!{"k%d":1}`, 40), rich)...),
	}
	uses := merge(t, logs...)
	if len(uses) != 1 || uses[0].TotalWork().Calls != 121 {
		t.Fatalf("got %+v", uses)
	}
	documents := uses[0].Documents
	failed := slices.DeleteFunc(slices.Clone(documents), func(d Document) bool { return !d.Failed })
	if len(documents) != maxDocuments || len(failed) != 4 || string(documents[0].Data) != rich {
		t.Errorf("%d documents, of which %d failed, and the first is %s", len(documents), len(failed), documents[0].Data)
	}
	slices.Reverse(logs)
	if !reflect.DeepEqual(merge(t, logs...), uses) {
		t.Error("the order of the logs matters")
	}
}

func TestDocumentsOfOneStructureAreKeptWhileThereIsRoom(t *testing.T) {
	documents := append(numbered(`{"kind":"k%d"}`, 100), `{"kind":"k0"}`, `{"kind":"<"}`)
	kept := merge(t, logOf(t, new(any), documents...))[0].Documents
	// They are one of each structure, and 16 that are alike.
	if len(kept) != 18 || string(kept[0].Data) != `{"kind":"<"}` {
		t.Errorf("kept %d documents: %+v", len(kept), kept)
	}
}

func TestMergeReadsCutAndDamagedLogs(t *testing.T) {
	whole := logOf(t, new(any), `[1]`, `{}`)
	documents := 0
	for length := range len(whole) + 1 {
		found := 0
		for _, use := range merge(t, whole[:length], bytes.Repeat([]byte{byte(length)}, 300)) {
			found += len(use.Documents)
		}
		if found < documents {
			t.Errorf("%d bytes have %d documents, and fewer bytes had %d", length, found, documents)
		}
		documents = found
	}
	if documents != 2 {
		t.Errorf("the whole log has %d documents", documents)
	}
}

func TestEveryTypeGetsADocumentBeforeAnyGetsTwo(t *testing.T) {
	merged := mergedUses{}
	for _, v := range []any{new(int), new(string), new(bool)} {
		path := filepath.Join(t.TempDir(), "log")
		if err := os.WriteFile(path, logOf(t, v, numbered(`{"k%d":1}`, 5)...), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := merged.addLog(path); err != nil {
			t.Fatal(err)
		}
	}
	uses := merged.sorted()
	if err := chooseDocuments(uses, 4*len(`{"k0":1}`)); err != nil {
		t.Fatal(err)
	}
	var counts []int
	for _, use := range uses {
		counts = append(counts, len(use.Documents))
	}
	if !slices.Equal(counts, []int{2, 1, 1}) {
		t.Errorf("the types have %v documents", counts)
	}
}
