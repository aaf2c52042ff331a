package check

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func gzipSize(t *testing.T, data []byte) int64 {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write(data); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return int64(out.Len())
}

func TestEachCandidatesOwnBytesAreCompressed(t *testing.T) {
	long, short := bytes.Repeat([]byte("ab"), 500), []byte("c")
	wrote := func(outputs ...[]byte) (observed []observation) {
		for _, output := range outputs {
			observed = append(observed, observation{{Step: wire.ByPointer, Data: output}})
		}
		return observed
	}
	newTraits := func() *Traits { return new(newOutcome(Candidate{}, nil, "").Traits) }
	b := &sampleBatch{op: wire.Encode, compresses: true, documents: make([]sample.Document, 3), want: wrote(long, long, long)}
	b.gzipSizes = b.addSizes(newTraits(), b.want)

	traits := newTraits()
	// An empty message takes no bytes, and its gzip takes some.
	b.addSizes(traits, wrote(short, long, nil))
	want := gzipSize(t, short) + gzipSize(t, long) + gzipSize(t, nil)
	if got := traits.GzipSizes[wire.Encode]; got != want || traits.Sizes[wire.Encode] != 1001 {
		t.Errorf("got %d of %d bytes, want %d of 1001", got, traits.Sizes[wire.Encode], want)
	}
}
