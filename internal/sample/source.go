package sample

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
)

// mostBuffered is how much of a stream is kept in memory before its size is known.
const mostBuffered = 16 << 20

// A source is a sample that can be read twice: for its size, and for its text.
type source struct {
	name, path string
	// stream is what can be read only once. It is copied to buffer or, if large, to spool.
	stream io.Reader
	buffer []byte
	spool  *os.File
	// size is after decompression.
	size int64
}

// A damage is a fault in a sample's compression or encoding.
type damage string

func (d damage) Error() string { return string(d) }

// measure sets the size, or stops counting soon after most.
func (s *source) measure(most int64) error {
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
		// A pipe, such as a shell's <(command), has no size.
		if s.size = info.Size(); !info.Mode().IsRegular() {
			s.stream = f
		}
	}
	if s.stream != nil {
		if err := s.keep(io.LimitReader(s.stream, most+1)); err != nil || s.size > most {
			return err
		}
	}
	return s.with(func(r io.Reader, packed bool) (err error) {
		if packed {
			s.size, err = io.Copy(io.Discard, io.LimitReader(r, most+1))
		}
		return err
	})
}

func (s *source) keep(r io.Reader) (err error) {
	s.buffer, err = io.ReadAll(io.LimitReader(r, mostBuffered))
	if s.size = int64(len(s.buffer)); err != nil || s.size < mostBuffered {
		return err
	}
	if s.spool, err = os.CreateTemp("", "marshalbench-sample-"); err != nil {
		return err
	}
	// Samples can be confidential. Where an open file can lose its name, not even a kill leaves it behind.
	_ = os.Remove(s.spool.Name())
	s.size, err = io.Copy(s.spool, io.MultiReader(bytes.NewReader(s.buffer), r))
	s.buffer = nil
	return err
}

func (s *source) close() {
	if s.spool != nil {
		s.spool.Close()
		os.Remove(s.spool.Name())
	}
}

// with calls read with the sample from its start, unpacked.
func (s *source) with(read func(r io.Reader, packed bool) error) error {
	var saved io.Reader = bytes.NewReader(s.buffer)
	if s.spool != nil {
		saved = io.NewSectionReader(s.spool, 0, 1<<62)
	} else if s.stream == nil {
		f, err := os.Open(s.path)
		if err != nil {
			return err
		}
		defer f.Close()
		saved = f
	}
	r := bufio.NewReader(saved)
	if magic, _ := r.Peek(2); string(magic) != "\x1f\x8b" { // a failure to read comes up again
		return read(r, false)
	}
	unpacked, err := gzip.NewReader(r)
	if err == nil {
		err = read(unpacked, true)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return damage("it is gzip, but cut off; copy it again, or unpack what is there with gzip -dc")
	} else if err != nil {
		return damage("it is gzip, but damaged (" + err.Error() + "); copy it again")
	}
	return nil
}

// read returns the text in UTF-8. Of a file that grows, it takes what was measured.
func (s *source) read() ([]byte, error) {
	data := make([]byte, s.size)
	if err := s.with(func(r io.Reader, _ bool) error {
		_, err := io.ReadFull(r, data)
		return err
	}); err != nil {
		return nil, err
	}
	s.buffer = nil
	return toUTF8(data)
}
