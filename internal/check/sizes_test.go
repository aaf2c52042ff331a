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
	// The batch starts at the second document, and every second one is compressed.
	b := &sampleBatch{op: wire.Encode, first: 1, compressEvery: 2, documents: make([]sample.Document, 4), want: wrote(long, long, long, long)}
	b.gzipSizes = b.addSizes(newTraits(), b.want)

	traits := newTraits()
	b.addSizes(traits, wrote(short, long, short, short))
	want := Compression{Plain: 1001, Gzip: gzipSize(t, long) + gzipSize(t, short)}
	if got := traits.Compression[wire.Encode]; got != want || traits.Sizes[wire.Encode] != 1003 {
		t.Errorf("got %+v of %d bytes, want %+v of 1003", got, traits.Sizes[wire.Encode], want)
	}
}
