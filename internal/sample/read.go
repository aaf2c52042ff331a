package sample

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/marshalbench/marshalbench/internal/units"
)

// Limits bound the samples of one run.
type Limits struct {
	// Bytes limits the total size, after decompression.
	Bytes int64
	// Documents limits the total number of documents.
	Documents int
	// Depth limits the nesting of objects and arrays.
	Depth int
}

// DefaultLimits are far above what a benchmark needs. There are limits at all
// because every worker holds all the documents and their decoded values, and
// because the cost of comparing documents grows with their depth.
func DefaultLimits() Limits { return Limits{Bytes: 1e9, Documents: 1e6, Depth: 1000} }

func (l Limits) tooManyDocuments(position string) error {
	return fmt.Errorf("%s: the samples hold more than %d documents, which is the limit; "+
		"a few thousand typical ones are plenty", position, l.Documents)
}

func (l Limits) tooManyBytes(sample string) error {
	return fmt.Errorf("with %s, the samples unpack to more than %s, which is the limit; "+
		"a few megabytes of typical documents are plenty", sample, units.Size(float64(l.Bytes)))
}

// Options say how samples are read.
type Options struct {
	// Dir is the directory that relative paths start from.
	Dir string
	// Stdin is read for the path "-".
	Stdin io.Reader
	// At is a JSON Pointer to the document within each value, such as "/result".
	// If it is empty, each value is a document.
	At string
	// SkipInvalid leaves out text that is not JSON, and values that have nothing at
	// the pointer At. Without it, they are errors.
	SkipInvalid bool
	// Compact drops the white space between tokens.
	Compact bool
	Limits  Limits
}

// Read returns the documents at the given paths. Each is a file, a directory, or
// "-" for standard input.
func Read(paths []string, options Options) (Set, error) {
	atSteps, err := parseAt(options.At)
	if err != nil {
		return Set{}, err
	}
	r := reader{Options: options, atSteps: atSteps}
	defer r.close()

	// Measure all samples before loading any, so that too much is refused without using memory.
	for _, path := range paths {
		if err := r.addPath(path); err != nil {
			return Set{}, err
		}
	}
	if err := r.prescan(); err != nil {
		return Set{}, err
	}
	for _, s := range r.sources {
		if err := r.load(s); err != nil {
			return Set{}, err
		}
	}
	if len(r.set.Documents) == 0 {
		return Set{}, fmt.Errorf("no document is left of %s; run without --skip-invalid to see why", units.List(paths, 3))
	}
	return r.set, nil
}

// A reader is the state of one call of [Read].
type reader struct {
	Options
	// atSteps are the keys and indexes of Options.At.
	atSteps []string
	sources []*source
	// totalSize is the sum of the sources' sizes.
	totalSize int64
	set       Set
}

func (r *reader) close() {
	for _, s := range r.sources {
		s.close()
	}
}

// addPath adds the samples at a path to the sources.
func (r *reader) addPath(path string) error {
	if path == "-" {
		return r.addSource(&source{name: "stdin", stream: r.Stdin})
	}
	found, err := findSamples(r.Dir, path)
	if err != nil {
		return err
	}
	r.set.Skipped = append(r.set.Skipped, found.skipped...)
	for _, name := range found.samples {
		s := &source{name: name, path: Resolve(r.Dir, name)}
		r.set.Files = append(r.set.Files, s.path)
		if err := r.addSource(s); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addSource(s *source) error {
	if err := s.measure(r.Limits.Bytes - r.totalSize); err != nil {
		s.close()
		return r.skipOrFail(s, err)
	}
	r.sources = append(r.sources, s)
	r.totalSize += s.size
	if r.totalSize > r.Limits.Bytes {
		return r.Limits.tooManyBytes(s.name)
	}
	return nil
}

// load adds the documents of a source to the set.
func (r *reader) load(s *source) error {
	data, err := s.readText()
	if err != nil {
		return r.skipOrFail(s, err)
	}
	first := len(r.set.Documents)
	if err := r.split(&text{name: s.name, data: data, line: 1}); err != nil {
		return err
	}
	// Compacting overwrites the text, so it has to wait until all lines are counted.
	if r.Compact {
		for i := first; i < len(r.set.Documents); i++ {
			r.set.Documents[i].Data = compact(r.set.Documents[i].Data)
		}
	}
	return nil
}

// skipOrFail handles an error in reading a source. SkipInvalid covers only a damaged
// file. One that cannot be opened may be valid, and may be most of the samples.
func (r *reader) skipOrFail(s *source, err error) error {
	if _, isDamaged := errors.AsType[formatError](err); isDamaged && r.SkipInvalid {
		r.set.Invalid.add(int(s.size), func() string { return s.name })
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Op == "open" && pathErr.Path == s.path {
		err = pathErr.Err // the message names the file already
	}
	return fmt.Errorf("reading the sample %s: %w", s.name, err)
}
