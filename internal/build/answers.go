package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/target"
)

// An answerStore keeps what the analysis of a target's module has found, since type-checking a
// large module takes seconds. A run whose questions all have an answer there never loads the code.
//
// An answer counts only while all that it was made from is the same, byte for byte: this program, the
// target, the list of packages, and every file that the analysis reads, also those of dependencies.
type answerStore struct {
	// dir has a file for each question.
	dir string
	// inputs are the files that the analysis reads.
	inputs []string
	// settingHash is from [Builder.hashSetting], and inputsHash covers the inputs as they were when the store was opened.
	settingHash, inputsHash string
}

// openAnswers returns the store for a target's code. It returns nil if a file cannot be read or
// written, since the code can be analysed without a store.
func (b *Builder) openAnswers(c *Code, t target.Symbol) *answerStore {
	dir, err := b.cache.ensure(answerKind, files{b.dir: t.ID()}.key(), func(string) error { return nil })
	if err != nil {
		return nil
	}
	setting, err := b.hashSetting(c, t)
	if err != nil {
		return nil
	}
	inputs := b.scopeOf(c).Inputs()
	content, err := hashFiles(inputs)
	if err != nil {
		return nil
	}
	return &answerStore{dir: dir, inputs: inputs, settingHash: setting, inputsHash: content}
}

// hashSetting returns a hash of all that an analysis depends on, other than the content of Go files.
func (b *Builder) hashSetting(c *Code, t target.Symbol) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	programHash, err := hashFiles([]string{program})
	if err != nil {
		return "", err
	}
	request, err := json.Marshal([]any{t, c.packages, b.project.paths, b.dir, b.kit, b.tool.ModCache})
	return files{"program": programHash, "request": string(request)}.key(), err
}

// hashFiles returns a hash of some files' paths and content.
func hashFiles(paths []string) (string, error) {
	const filesPerCall = 100
	keys, err := parallel.Map(1, slices.Collect(slices.Chunk(paths, filesPerCall)), func(paths []string) (string, error) {
		hashes := files{}
		buffer := make([]byte, 32<<10)
		for _, path := range paths {
			hash, err := hashFile(path, buffer)
			if err != nil {
				return "", err
			}
			hashes[path] = hash
		}
		return hashes.key(), nil
	})
	return files{"keys": strings.Join(keys, " ")}.key(), err
}

func hashFile(path string, buffer []byte) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	// A plain reader makes the copy use the buffer, where a file would allocate its own.
	_, err = io.CopyBuffer(hash, struct{ io.Reader }{file}, buffer)
	return string(hash.Sum(nil)), err
}

// answer returns what an earlier run has found for a question. Or else it loads the code, and calls analyse.
// The question must spell out all that analyse depends on besides the code, and gob must be able to encode a T.
func answer[T any](ctx context.Context, b *Builder, c *Code, question string, analyse func() T) (T, error) {
	var stored T
	store := c.answers
	if store != nil && store.read(question, &stored) {
		return stored, nil
	}
	if err := b.Load(ctx, c); err != nil {
		return *new(T), err
	}
	value := analyse()
	if store != nil && store.inputsAreUnchanged() {
		// Neither failure does harm: an outdated answer is never read, and a missing one is found again.
		_ = store.removeOutdated()
		_ = store.write(question, value)
	}
	return value, nil
}

// inputsAreUnchanged is false if a file was edited after the store was opened. The analysis may then have read either version.
func (s *answerStore) inputsAreUnchanged() bool {
	content, err := hashFiles(s.inputs)
	return err == nil && content == s.inputsHash
}

// prefix begins the name of each answer that was made from the present setting and content.
func (s *answerStore) prefix() string {
	return files{"setting": s.settingHash, "inputs": s.inputsHash}.key() + "-"
}

func (s *answerStore) path(question string) string {
	return filepath.Join(s.dir, s.prefix()+files{"question": question}.key())
}

// read decodes a question's answer, and reports whether that is there and undamaged.
func (s *answerStore) read(question string, into any) bool {
	content, err := os.ReadFile(s.path(question))
	if err != nil || len(content) < sha256.Size {
		return false
	}
	checksum, encoded := [sha256.Size]byte(content), content[sha256.Size:]
	return checksum == sha256.Sum256(encoded) && gob.NewDecoder(bytes.NewReader(encoded)).Decode(into) == nil
}

// write stores a question's answer after its checksum, since the entry's manifest does not cover it.
// The file appears in one step, as another run may be reading it.
func (s *answerStore) write(question string, value any) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		return err
	}
	checksum := sha256.Sum256(encoded.Bytes())
	file, err := os.CreateTemp(s.dir, s.prefix()+"new")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(slices.Concat(checksum[:], encoded.Bytes()))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), s.path(question))
}

// removeOutdated removes the answers that were made from another setting or content, so that edits do not make the cache grow.
func (s *answerStore) removeOutdated() error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), s.prefix()) {
			err = errors.Join(err, os.Remove(filepath.Join(s.dir, entry.Name())))
		}
	}
	return err
}
