package sample

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
)

// maxBuffered is how much of a stream is held in memory before its size is known.
// A longer stream is copied to a temporary file.
const maxBuffered = 16 << 20

// A source is a sample that can be read several times: first to measure its size,
// and later to load its text.
type source struct {
	// name is for messages. path is the file to open, and is empty for standard input.
	name, path string
	// size is the number of bytes after decompression.
	size int64

	// stream is set for standard input or a pipe, which can be read only once.
	// Its content is saved in buffer or, if it is large, in tempFile.
	stream   io.Reader
	buffer   []byte
	tempFile *os.File
}

// measure sets s.size. It stops counting once the size exceeds limit.
func (s *source) measure(limit int64) error {
	if s.stream == nil {
		f, err := os.Open(s.path)
		if err != nil {
			return err
		}
		defer f.Close()
		info, err := f.Stat()
		if err != nil {
			return err
		}
		s.size = info.Size()
		// A pipe, such as a shell's <(command), has no size.
		if !info.Mode().IsRegular() {
			s.stream = f
		}
	}
	if s.stream != nil {
		if err := s.saveStream(io.LimitReader(s.stream, limit+1)); err != nil {
			return err
		}
		if s.size > limit {
			return nil
		}
	}
	return s.withContent(func(content io.Reader, isGzip bool) error {
		if !isGzip {
			return nil
		}
		var err error
		s.size, err = io.Copy(io.Discard, io.LimitReader(content, limit+1))
		return err
	})
}

// saveStream copies a stream to s.buffer or s.tempFile, and sets s.size.
func (s *source) saveStream(stream io.Reader) error {
	start, err := io.ReadAll(io.LimitReader(stream, maxBuffered))
	if err != nil {
		return err
	}
	if len(start) < maxBuffered {
		s.buffer = start
		s.size = int64(len(start))
		return nil
	}
	s.tempFile, err = os.CreateTemp("", "marshalbench-sample-")
	if err != nil {
		return err
	}
	// Samples may be confidential. On systems that let an open file be removed,
	// removing it now means that it is not left behind even if the process is killed.
	_ = os.Remove(s.tempFile.Name())
	s.size, err = io.Copy(s.tempFile, io.MultiReader(bytes.NewReader(start), stream))
	return err
}

func (s *source) close() {
	if s.tempFile != nil {
		s.tempFile.Close()
		os.Remove(s.tempFile.Name())
	}
}

// open returns the sample's bytes from their start, as they were saved.
func (s *source) open() (io.ReadCloser, error) {
	switch {
	case s.tempFile != nil:
		const wholeFile = 1 << 62
		return io.NopCloser(io.NewSectionReader(s.tempFile, 0, wholeFile)), nil
	case s.stream != nil:
		return io.NopCloser(bytes.NewReader(s.buffer)), nil
	default:
		return os.Open(s.path)
	}
}

// withContent calls read with the sample's content, which is decompressed if it is gzip.
func (s *source) withContent(read func(content io.Reader, isGzip bool) error) error {
	saved, err := s.open()
	if err != nil {
		return err
	}
	defer saved.Close()

	buffered := bufio.NewReader(saved)
	magic, _ := buffered.Peek(len(gzipMagic)) // an error here recurs on the next read
	if string(magic) != gzipMagic {
		return read(buffered, false)
	}
	decompressed, err := gzip.NewReader(buffered)
	if err != nil {
		return gzipError(err)
	}
	if err := read(decompressed, true); err != nil {
		return gzipError(err)
	}
	return nil
}

func gzipError(err error) formatError {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "it is gzip, but cut off; copy it again, or unpack what is there with gzip -dc"
	}
	return formatError("it is gzip, but damaged (" + err.Error() + "); copy it again")
}

// readText returns the sample as UTF-8. It reads only s.size bytes, even if the
// file has grown since it was measured.
func (s *source) readText() ([]byte, error) {
	data := make([]byte, s.size)
	err := s.withContent(func(content io.Reader, _ bool) error {
		_, err := io.ReadFull(content, data)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.buffer = nil // this was its last use
	return toUTF8(data)
}
