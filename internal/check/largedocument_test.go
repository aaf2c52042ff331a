package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A page is an element of the target "pages".
type page struct {
	Text  string         `json:"text"`
	Title string         `json:"title"`
	Marks map[string]int `json:"marks"`
}

const (
	pageCount = 1000
	lastTitle = "the last page"
)

// largeDocument returns pages that together count as large. Only the last has a title.
func largeDocument() string {
	text := strings.Repeat("x", wire.LargeDocument/pageCount)
	titled := func(title string) string {
		return fmt.Sprintf(`{"text":%q,"title":%q,"marks":{"a":1,"b":2}}`, text, title)
	}
	return "[" + strings.Repeat(titled("")+",", pageCount-1) + titled(lastTitle) + "]"
}

// breakLastPage plants a mistake that concerns nothing but the end of the pages.
func breakLastPage(c *codec.Codec, mistake string) {
	afterDecoding := func(change func(data []byte, last *page)) {
		c.Unmarshal = func(data []byte, v any) error {
			err := json.Unmarshal(data, v)
			change(data, &(*v.(*[]page))[pageCount-1])
			return err
		}
	}
	afterEncoding := func(change func(output []byte, v any) []byte) {
		c.Marshal = func(v any) ([]byte, error) {
			output, err := json.Marshal(v)
			return change(output, v), err
		}
	}
	titleIn := func(data []byte) string {
		return unsafe.String(&data[bytes.LastIndex(data, []byte(lastTitle))], len(lastTitle))
	}
	pool := sync.Pool{New: func() any { return new(make([]byte, 0, 2*wire.LargeDocument)) }}
	copyToPool := func(data []byte) []byte {
		buffer := pool.Get().(*[]byte)
		defer pool.Put(buffer)
		return append(*buffer, data...)
	}

	switch mistake {
	case "misreads-last":
		afterDecoding(func(_ []byte, last *page) { last.Title = strings.ToUpper(last.Title) })
	case "aliases-last":
		afterDecoding(func(data []byte, last *page) { last.Title = titleIn(data) })
	case "pools-last":
		afterDecoding(func(data []byte, last *page) { last.Title = titleIn(copyToPool(data)) })
	case "shares-last":
		marks := map[string]int{"a": 1, "b": 2}
		afterDecoding(func(_ []byte, last *page) { last.Marks = marks })
	case "miswrites-last":
		afterEncoding(func(output []byte, _ any) []byte {
			return bytes.Replace(output, []byte(lastTitle), []byte(strings.ToUpper(lastTitle)), 1)
		})
	case "shuffles-last":
		calls := 0
		afterEncoding(func(output []byte, _ any) []byte {
			calls++
			if calls%2 == 0 {
				return bytes.Replace(output, []byte(`"a":1,"b":2}}]`), []byte(`"b":2,"a":1}}]`), 1)
			}
			return output
		})
	case "modifies-last":
		afterEncoding(func(output []byte, v any) []byte {
			if pages, isValue := v.([]page); isValue {
				pages[pageCount-1].Title = ""
			}
			return output
		})
	case "pools-output":
		afterEncoding(func(output []byte, _ any) []byte { return copyToPool(output) })
	}
}

func TestAMistakeAtTheEndOfALargeDocumentIsFound(t *testing.T) {
	type causeAt struct {
		cause cause.Code
		path  string
	}
	want := map[string][]causeAt{
		"right":          nil,
		"misreads-last":  {{cause.OtherStringRead, "/999/title"}},
		"aliases-last":   {{cause.InputRetained, "/999/title"}},
		"shares-last":    {{cause.ResultsShareMemory, "/999/marks"}},
		"miswrites-last": {{cause.OtherStringWritten, "/999/title"}},
		"shuffles-last":  {{cause.KeyOrderVaries, "/999/marks"}},
		"modifies-last":  {{cause.ValueModified, "/999/title"}},
		"pools-last":     {{cause.ResultOverwritten, "/999/title"}},
		"pools-output":   {{cause.OutputOverwritten, ""}},
	}
	if poolsDropItems() {
		delete(want, "pools-last")
		delete(want, "pools-output")
	}
	job := jobFor(t, "pages", largeDocument(), []result.Op{wire.Decode, wire.Encode}, slices.Sorted(maps.Keys(want))...)
	job.Probe = false

	// As in a real run, the baseline's observations come from these two.
	job.Baseline.Handover = new(Handover)
	if _, _, err := Fit(t.Context(), job.Baseline, target.Spec{}, "pages", job.Documents); err != nil {
		t.Fatal(err)
	}
	if _, err := EncodingWarnings(t.Context(), job.Baseline, "pages", job.Ops, job.Documents); err != nil {
		t.Fatal(err)
	}

	report := mustRun(t, job)
	for mistake, causes := range want {
		got := lists.Map(checkOf(report, mistake).Findings, func(f result.Finding) causeAt { return causeAt{f.Cause, f.Path} })
		if !slices.Equal(got, causes) {
			t.Errorf("%s: got %v, want %v", mistake, got, causes)
		}
	}
}

// poolsDropItems reports whether a sync.Pool loses items at random, as it does under the race detector.
func poolsDropItems() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestAHandoverIsTakenOnceAndOnlyForItsDocuments(t *testing.T) {
	large := []sample.Document{{Data: []byte(largeDocument())}}
	other := []sample.Document{{Data: bytes.ToUpper(large[0].Data)}}
	var h Handover
	h.put(wire.Decode, observedBatch{large, []observation{{{Step: wire.Decoded}}}})
	if h.take(wire.Encode, large) != nil || h.take(wire.Decode, other) != nil {
		t.Error("it has observations for another operation, or for another document")
	}
	if h.take(wire.Decode, large) == nil || h.take(wire.Decode, large) != nil {
		t.Error("it does not give its observations exactly once")
	}
}
