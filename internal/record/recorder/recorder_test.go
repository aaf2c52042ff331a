package recorder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"testing"
)

func start(t testing.TB) *Recorder {
	t.Helper()
	t.Setenv(EnvDir, t.TempDir())
	r := Start()
	t.Cleanup(func() { r.Close() })
	return r
}

func decode(r *Recorder, data []byte, v any) {
	call := r.BeginDecode(data, v)
	call.Decoded(nil)
	call.End()
}

// logged returns all the work and all the documents in a recorder's log.
func logged(t *testing.T, r *Recorder) (total Work, documents []Document) {
	t.Helper()
	data, err := os.ReadFile(r.log.file.Name())
	if err != nil {
		t.Fatal(err)
	}
	log := bytes.NewReader(data)
	for {
		entry, err := ReadEntry(log)
		switch {
		case errors.Is(err, io.EOF):
			return total, documents
		case err != nil:
			t.Fatal(err)
		case entry.Work != nil:
			total.Calls += entry.Work.Calls
			total.Bytes += entry.Work.Bytes
		case entry.Document != nil:
			documents = append(documents, *entry.Document)
		}
	}
}

func TestDoesNothingWithoutADirectory(t *testing.T) {
	t.Setenv(EnvDir, "")
	r := Start()
	decode(r, []byte("1"), new(int))
	r.Unreadable(strings.NewReader("{"), false, new(int))
	call := r.BeginEncode(1)
	if r != nil || string(call.Encoded(1, []byte("1"))) != "1" {
		t.Error("it records, or changes the JSON")
	}
}

func TestWorkIsExactForFewCallsAndCloseForMany(t *testing.T) {
	for calls, tolerance := range map[int]float64{2: 0, exactCalls: 0, 3000: 0.04, 50_000: 0.04, 1_000_000: 0.04} {
		r := start(t)
		// Documents that take turns would mislead a sample at fixed intervals.
		documents := [][]byte{[]byte("1"), []byte("123")}
		for i := range calls {
			decode(r, documents[i%2], new(int))
		}
		work, _ := logged(t, r)
		callsError := math.Abs(float64(work.Calls)/float64(calls) - 1)
		bytesError := math.Abs(float64(work.Bytes)/float64(2*calls) - 1)
		if max(callsError, bytesError) > tolerance {
			t.Errorf("%d calls are logged as %+v", calls, work)
		}
	}
}

func TestCallsInsideOthersDoNotCrowdOutOutermostOnes(t *testing.T) {
	r := start(t)
	outer := r.BeginEncode("outer")
	for range 100_000 {
		decode(r, []byte("1"), new(any))
	}
	outer.End()
	decode(r, []byte(`"late"`), new(any))
	_, documents := logged(t, r)
	if len(documents) != 2 {
		t.Errorf("got %+v", documents)
	}
}

func TestKeepsABoundedNumberOfDocuments(t *testing.T) {
	r := start(t)
	for i := range 200 {
		decode(r, fmt.Appendf(nil, `{"k%d":1}`, i), new(any))
	}
	for i := range 200 {
		r.Unreadable(strings.NewReader(fmt.Sprintf(`{"k%d":1`, i)), false, new(any))
	}
	for i := range 200 {
		decode(r, fmt.Appendf(nil, `{"k0":%d}`, i+1), new(any))
	}
	decode(r, make([]byte, MaxDocumentSize+1), new(string))
	_, documents := logged(t, r)
	if len(documents) != maxDocuments+maxAlike+maxFailed {
		t.Errorf("kept %d documents", len(documents))
	}
}

func TestLargeDocumentsLeaveRoomForSmallOnes(t *testing.T) {
	r := start(t)
	text := strings.Repeat("x", MaxDocumentSize-100)
	for i := range 40 {
		decode(r, fmt.Appendf(nil, `{"k%d":%q}`, i, text), new(any))
	}
	decode(r, []byte("1"), new(int))
	_, documents := logged(t, r)
	if len(documents) != roomSize/MaxDocumentSize+1 {
		t.Errorf("kept %d documents", len(documents))
	}
}

func TestARepeatedLargeDocumentDoesNotHideTheNextOne(t *testing.T) {
	r := start(t)
	text := strings.Repeat("x", 1<<20)
	for range 20 {
		decode(r, fmt.Appendf(nil, `{"a":%q}`, text), new(any))
	}
	decode(r, fmt.Appendf(nil, `{"b":%q}`, text), new(any))
	if _, documents := logged(t, r); len(documents) != 2 {
		t.Errorf("kept %d documents", len(documents))
	}
}

func TestARepeatedCallAllocatesNothing(t *testing.T) {
	r := start(t)
	data := []byte(`{"a":[1,"b"]}`)
	var v any = new(map[string]any)
	// The average is rounded down. That hides the samples that the race detector drops from the pool.
	allocations := testing.AllocsPerRun(500, func() { decode(r, data, v) })
	allocations += testing.AllocsPerRun(500, func() {
		call := r.BeginEncode(v)
		call.Encoded(v, data)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestEndsOnCyclesOfPointers(t *testing.T) {
	type loop *loop
	var v any
	v = &v
	r := start(t)
	decode(r, []byte("1"), v)
	decode(r, []byte("1"), new(loop))
	work, _ := logged(t, r)
	if work.Calls != 2 {
		t.Errorf("got %+v", work)
	}
}

func TestCallerIsInTheUsersModules(t *testing.T) {
	modules := parseModules(FormatModules([]Module{{"a.com/m", "/src/m"}, {"a.com/m/sdk", ""}}))
	for _, c := range []struct{ function, file, want string }{
		{"a.com/m.F", "/src/m/f.go", "a.com/m /src/m/f.go"},
		{"a.com/m/p%2ev1.(*T[...]).F.func1", "a.com/m/p.v1/f.go", "a.com/m/p.v1 /src/m/p.v1/f.go"},
		{"a.com/m_test.TestF", "/src/m/f_test.go", "a.com/m /src/m/f_test.go"},
		{"a.com/m/internal/jsoncodec.Marshal", "/src/m/internal/jsoncodec/jsoncodec.go", " "},
		{"a.com/m/sdk.F", "/src/m/sdk/f.go", " "},
		{"a.com/more.F", "/src/m/more/f.go", " "},
		{"a.com/m.F.Inlined.func1", "/mod/b.com/d@v1.0.0/d.go", " "},
		{"a.com/m.F.Inlined.func1", "/src/m/vendor/b.com/d/d.go", " "},
	} {
		caller := callerAt(modules, packageOf(c.function), c.file, 1)
		if caller.Package+" "+caller.File != c.want {
			t.Errorf("%s in %s is %+v", c.function, c.file, caller)
		}
	}
}

// BenchmarkCall shows what the recorder adds to a call, on average over many.
func BenchmarkCall(b *testing.B) {
	r := start(b)
	data := []byte(`{"a":1}`)
	v := new(struct{ A int })
	for b.Loop() {
		decode(r, data, v)
	}
}
