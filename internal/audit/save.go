package audit

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Saver keeps recorded documents as samples, in a file for each type.
type Saver struct {
	// Dir is the directory, and Shown is that directory as the user typed it.
	Dir, Shown string

	// taken has the names of the files so far, in lower case, as some file systems ignore case.
	taken map[string]bool
}

// Save writes the documents that the baseline decodes, and sets their positions to those
// in the file. It writes nothing for a type that has none. It is safe for concurrent use.
func (s *Saver) Save(name string, screened check.Screened) error {
	if len(screened.Decoded)+len(screened.Encoded) == 0 {
		return nil
	}
	var content bytes.Buffer
	var written []sample.Document
	line := 1
	for _, documents := range [][]sample.Document{screened.Decoded, screened.Encoded} {
		for i, d := range documents {
			same := slices.IndexFunc(written, func(other sample.Document) bool { return bytes.Equal(other.Data, d.Data) })
			if same >= 0 {
				documents[i] = written[same]
				continue
			}
			documents[i] = sample.Document{Data: d.Data, Sample: filepath.Join(s.Shown, name), Line: line}
			written = append(written, documents[i])
			content.Write(d.Data)
			content.WriteByte('\n')
			line += bytes.Count(d.Data, []byte("\n")) + 1
		}
	}
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	if err := os.WriteFile(filepath.Join(s.Dir, name), content.Bytes(), 0o666); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}

var unsafeInFileName = regexp.MustCompile(`[^\pL\pN._]+`)

// NewFileName returns a name that no other type has: shop.Order.jsonl for shop.Order, and
// list-shop.Order.jsonl for []*shop.Order.
func (s *Saver) NewFileName(typeName string) string {
	const maxRunes = 50
	words := unsafeInFileName.Split(strings.ReplaceAll(typeName, "[]", " list "), -1)
	base := []rune(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "-"))
	stem := string(base[:min(len(base), maxRunes)])

	name := stem + ".jsonl"
	for n := 2; s.taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d.jsonl", stem, n)
	}
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	s.taken[strings.ToLower(name)] = true
	return name
}
