package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

const readAdvice = "give a file that marshalbench wrote with -o FILE.json"

// Read reads a stored result, as [Parse] does.
func Read(path string) (*Result, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a directory; " + readAdvice)
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file; " + readAdvice)
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("it cannot be read: %w", pathErr.Err)
	}
	return Parse(data)
}

// Parse reads a result that may come from anywhere. It ignores unknown fields,
// and refuses a newer format and whatever a report could not truthfully show.
func Parse(data []byte) (*Result, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := checkFormat(data); err != nil {
		return nil, err
	}
	r := new(Result)
	if err := json.Unmarshal(data, r); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be a JSON %s", wrong.Field, wrong.Value)
		}
		return nil, fmt.Errorf("it is not a result: %w; %s", err, readAdvice)
	}
	if len(r.Workloads) == 0 {
		return nil, errors.New("it is not a result: it has no workloads; " + readAdvice)
	}
	r.nameBaselines()
	if err := r.validate(); err != nil {
		return nil, fmt.Errorf("it is damaged: %w; %s, unedited", err, readAdvice)
	}
	return r, nil
}

// nameBaselines fills in the baseline where a result does not name it. The
// releases that wrote such results always put the baseline's check first.
func (r *Result) nameBaselines() {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if w.Baseline != (candidate.ID{}) || len(w.Checks) == 0 {
			continue
		}
		w.Baseline = w.Checks[0].Candidate
		if r.Gate != nil {
			w.Baseline = w.Baseline.Base()
		}
	}
}

// checkFormat looks at nothing but the version, since a newer format may have changed any other field.
func checkFormat(data []byte) error {
	var head struct{ Format int }
	dec := json.NewDecoder(bytes.NewReader(data))
	err := dec.Decode(&head)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it is empty; " + readAdvice)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("it is cut off after %d bytes; copy it again, or repeat the run", len(data))
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return errors.New("it is UTF-16, as a shell's > may write it; " + readAdvice)
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return errors.New("it is compressed; unpack it first, as in: gzip -dc FILE | marshalbench report -")
	case notJSON:
		return fmt.Errorf("it is not a result: it is not JSON (%w); %s", err, readAdvice)
	case err != nil || head.Format < 1:
		return errors.New("it is not a result: it has no format number; " + readAdvice)
	case head.Format > Format:
		return fmt.Errorf("it has format %d, and this marshalbench reads up to %d; upgrade it", head.Format, Format)
	case len(bytes.TrimSpace(data[dec.InputOffset():])) > 0:
		return errors.New("it has more text after the result; keep each result in a file of its own")
	}
	return nil
}
