package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// readAdvice ends the errors for a file that is not a usable result.
const readAdvice = "give a file that marshalbench wrote with -o FILE.json"

// The first bytes of files that users may give by mistake, or that an editor has saved.
const (
	utf8BOM   = "\ufeff"
	utf16BOM  = "\xff\xfe"
	gzipMagic = "\x1f\x8b"
)

// A Document is what a command has stored. Exactly one of its fields is set.
type Document struct {
	Result *Result
	Trial  *Trial
}

// Read is like [ReadDocument], for a file that must not be a trial.
func Read(path string) (*Result, error) { return onlyResult(ReadDocument(path)) }

// Parse is like [ParseDocument], for data that must not be a trial.
func Parse(data []byte) (*Result, error) { return onlyResult(ParseDocument(data)) }

func onlyResult(d Document, err error) (*Result, error) {
	if d.Trial != nil {
		return nil, errors.New("it is from try, and has tests in place of findings; give a result of check or audit")
	}
	return d.Result, err
}

// ReadDocument reads a file and parses it with [ParseDocument]. Its errors call the
// file "it", so the caller should put the file's name in front.
func ReadDocument(path string) (Document, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Document{}, errors.New("it is a directory; " + readAdvice)
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Document{}, errors.New("there is no such file; " + readAdvice)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Document{}, fmt.Errorf("it cannot be read: %w", pathErr.Err)
	}
	return ParseDocument(data)
}

// ParseDocument parses a stored result or trial, which need not be trustworthy. It ignores unknown
// fields. It refuses a newer format, and a document that contradicts itself or has impossible figures.
func ParseDocument(data []byte) (Document, error) {
	data = bytes.TrimPrefix(data, []byte(utf8BOM))
	if err := checkFormat(data); err != nil {
		return Document{}, err
	}
	var fields struct{ Outcome, Workloads, Audit json.RawMessage }
	if err := decode(data, &fields); err != nil {
		return Document{}, err
	}
	if fields.Outcome != nil && fields.Workloads == nil && fields.Audit == nil {
		t, err := parseTrial(data)
		return Document{Trial: t}, err
	}
	r, err := parseResult(data)
	return Document{Result: r}, err
}

func parseResult(data []byte) (*Result, error) {
	r := new(Result)
	if err := decode(data, r); err != nil {
		return nil, err
	}
	if len(r.Workloads) == 0 && r.Audit == nil {
		return nil, errors.New("it is not a result: it has no workloads; " + readAdvice)
	}
	r.fillInOlderFields()
	if err := r.validate(); err != nil {
		return nil, damaged(err)
	}
	return r, nil
}

func parseTrial(data []byte) (*Trial, error) {
	t := new(Trial)
	if err := decode(data, t); err != nil {
		return nil, err
	}
	if err := t.validate(); err != nil {
		return nil, damaged(err)
	}
	return t, nil
}

func decode(data []byte, document any) error {
	err := json.Unmarshal(data, document)
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be a JSON %s", typeErr.Field, typeErr.Value)
	}
	if err != nil {
		return fmt.Errorf("it is not a result: %w; %s", err, readAdvice)
	}
	return nil
}

func damaged(contradiction error) error {
	return fmt.Errorf("it is damaged: %w; %s, unedited", contradiction, readAdvice)
}

// fillInOlderFields derives the fields that the first release did not store. Its
// workloads are those that name no baseline.
func (r *Result) fillInOlderFields() {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if w.Baseline != (candidate.ID{}) || len(w.Checks) == 0 {
			continue
		}
		// The baseline's check came first. In a gate, the baseline is that candidate at the revision.
		w.Baseline = w.Checks[0].Candidate
		if r.Gate != nil {
			w.Baseline = w.Baseline.Base()
		}
		w.Inferred = len(w.Keys) == 0 && strings.Contains(w.Name, InferredQualifier)
	}
}

// checkFormat returns an error unless data is one JSON value with a format number that this
// program can read. It decodes no other field, since a newer format may have changed them.
func checkFormat(data []byte) error {
	var head struct{ Format int }
	dec := json.NewDecoder(bytes.NewReader(data))
	err := dec.Decode(&head)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	trailingText := bytes.TrimSpace(data[dec.InputOffset():])

	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty; " + readAdvice)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut off after %d bytes; copy it again, or repeat the run", len(data))
	case bytes.HasPrefix(data, []byte(utf16BOM)):
		return errors.New("it is UTF-16, as a shell's > may write it; " + readAdvice)
	case bytes.HasPrefix(data, []byte(gzipMagic)):
		return errors.New("it is compressed; unpack it first, as in: gzip -dc FILE | marshalbench report -")
	case notJSON:
		return fmt.Errorf("it is not a result: it is not JSON (%w); %s", err, readAdvice)
	case err != nil || head.Format < 1:
		return errors.New("it is not a result: it has no format number; " + readAdvice)
	case head.Format > Format:
		return fmt.Errorf("it has format %d, and this marshalbench reads up to %d; upgrade it", head.Format, Format)
	case len(trailingText) > 0:
		return errors.New("it has more text after the result; keep each result in a file of its own")
	}
	return nil
}
