package check

import (
	"bytes"
	"compress/gzip"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// mostCompressed bounds the documents that are compressed, since gzip takes long to start on each.
const mostCompressed = 1000

// Compression is the size of some documents before and after gzip at its default
// level. Each is compressed by itself, as the body of a request or a response is.
type Compression struct{ Plain, Gzip int64 }

// Ratio returns the compressed size as a fraction of the plain one. It is zero if nothing was compressed.
func (c Compression) Ratio() float64 {
	if c.Plain == 0 {
		return 0
	}
	return float64(c.Gzip) / float64(c.Plain)
}

// addSizes counts the bytes that the timed calls read or write, in the observer's own
// format. It returns the sizes of those that it has compressed, by their index in the batch.
func (b *sampleBatch) addSizes(traits *Traits, observed []observation) map[int]int64 {
	gzipSizes := map[int]int64{}
	compression := traits.Compression[b.op]
	var sizer gzipSizer
	for i, o := range observed {
		data := b.ownBytes(i, o)
		traits.Sizes[b.op] += int64(len(data))
		if b.compressEvery == 0 || (b.first+i)%b.compressEvery != 0 {
			continue
		}
		size, isKnown := b.gzipSizes[i]
		if !isKnown || !bytes.Equal(data, b.ownBytes(i, b.want[i])) {
			size = sizer.sizeOf(data)
		}
		gzipSizes[i] = size
		compression.Plain += int64(len(data))
		compression.Gzip += size
	}
	traits.Compression[b.op] = compression
	return gzipSizes
}

// ownBytes returns what the timed call reads or writes for one of the documents.
func (b *sampleBatch) ownBytes(i int, o observation) []byte {
	if own := slices.Concat(o.all(wire.Transcoded), o.all(wire.ByPointer)); len(own) > 0 {
		return own[0].Data
	}
	return b.documents[i].Data
}

// A gzipSizer compresses one text after another, with the same tables. Its zero value is ready.
type gzipSizer struct {
	writer *gzip.Writer
	output bytes.Buffer
}

func (s *gzipSizer) sizeOf(data []byte) int64 {
	if s.writer == nil {
		s.writer = gzip.NewWriter(&s.output)
	}
	s.output.Reset()
	s.writer.Reset(&s.output)
	// Writing to a buffer cannot fail.
	_, _ = s.writer.Write(data)
	_ = s.writer.Close()
	return int64(s.output.Len())
}
