package check

import (
	"bytes"
	"compress/gzip"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// addSizes counts the bytes that the timed calls read or write, in the observer's own format.
// If the batch is to be compressed, it returns the size of each after gzip.
func (b *sampleBatch) addSizes(traits *Traits, observed []observation) (gzipSizes []int64) {
	var sizer gzipSizer
	for i, o := range observed {
		data := b.ownBytes(i, o)
		traits.Sizes[b.op] += int64(len(data))
		switch {
		case !b.compresses:
			continue
		case i < len(b.gzipSizes) && bytes.Equal(data, b.ownBytes(i, b.want[i])):
			gzipSizes = append(gzipSizes, b.gzipSizes[i])
		default:
			gzipSizes = append(gzipSizes, sizer.sizeOf(data))
		}
		traits.GzipSizes[b.op] += gzipSizes[i]
	}
	return gzipSizes
}

// ownBytes returns what the timed call reads or writes for one of the documents.
func (b *sampleBatch) ownBytes(i int, o observation) []byte {
	if own := slices.Concat(o.all(wire.Transcoded), o.all(wire.ByPointer)); len(own) > 0 {
		return own[0].Data
	}
	return b.documents[i].Data
}

// A gzipSizer compresses each text by itself at gzip's default level, as the body
// of a request or a response is. Its zero value is ready.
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
