package sample

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/units"
)

// Limits are the most that the samples of one run may hold.
type Limits struct {
	// Bytes counts after decompression.
	Bytes            int64
	Documents, Depth int
}

// DefaultLimits lie far above what a benchmark needs. Every worker holds the
// documents and their values, and the cost of a walk grows with the depth.
func DefaultLimits() Limits { return Limits{Bytes: 1e9, Documents: 1e6, Depth: 1000} }

func (l Limits) tooMany(where string) error {
	return fmt.Errorf("%s: the samples hold more than %d documents, which is the limit; a few thousand typical ones are plenty", where, l.Documents)
}

// Options say how samples are read.
type Options struct {
	// Dir is where relative paths start, and Stdin is what "-" names.
	Dir   string
	Stdin io.Reader
	// At is a JSON Pointer to the document within each value.
	At string
	// SkipInvalid leaves out what is not JSON, and values that have nothing at At.
	SkipInvalid bool
	// Compact drops the white space between tokens.
	Compact bool
	Limits  Limits
}

// Read reads files, directories and standard input.
func Read(paths []string, o Options) (Set, error) {
	r := reader{Options: o}
	var err error
	if r.steps, err = parsePointer(o.At); err != nil {
		return Set{}, err
	}
	defer r.close()
	// All are sized before any is read, so that too much is refused without taking memory.
	for _, path := range paths {
		if err := r.open(path); err != nil {
			return Set{}, err
		}
	}
	if err := r.survey(); err != nil {
		return Set{}, err
	}
	for _, s := range r.sources {
		text, err := s.read()
		if err == nil {
			err = r.split(s.name, text)
		} else {
			err = r.unreadable(s, err)
		}
		if err != nil {
			return Set{}, err
		}
	}
	if len(r.set.Documents) == 0 {
		return Set{}, fmt.Errorf("no document is left of %s; run without --skip-invalid to see why", units.List(paths, 3))
	}
	return r.set, nil
}

type reader struct {
	Options
	steps   []string // of At
	sources []*source
	size    int64 // of the sources
	set     Set
}

func (r *reader) close() {
	for _, s := range r.sources {
		s.close()
	}
}

func (r *reader) open(path string) error {
	if path == "-" {
		return r.add(&source{name: "stdin", stream: r.Stdin})
	}
	found, err := find(r.Dir, path)
	if err != nil {
		return err
	}
	r.set.Skipped = append(r.set.Skipped, found.skipped...)
	for _, name := range found.samples {
		s := &source{name: name, path: Resolve(r.Dir, name)}
		r.set.Files = append(r.set.Files, s.path)
		if err := r.add(s); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(s *source) error {
	if err := s.measure(r.Limits.Bytes - r.size); err != nil {
		s.close()
		return r.unreadable(s, err)
	}
	r.sources = append(r.sources, s)
	if r.size += s.size; r.size > r.Limits.Bytes {
		return fmt.Errorf("with %s, the samples unpack to more than %s, which is the limit; a few megabytes of typical documents are plenty",
			s.name, units.Size(float64(r.Limits.Bytes)))
	}
	return nil
}

// unreadable skips only what is damaged. A file that may not be read could be any size.
func (r *reader) unreadable(s *source, err error) error {
	if _, damaged := errors.AsType[damage](err); damaged && r.SkipInvalid {
		r.set.Invalid.add(int(s.size), func() string { return s.name })
		return nil
	}
	return fmt.Errorf("reading the sample %s: %s", s.name, strings.ReplaceAll(err.Error(), "open "+s.path+": ", ""))
}
