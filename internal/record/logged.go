package record

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// A documentKey is the same for documents that are the same.
type documentKey struct {
	// digest is a hash of the content. It also puts documents of one size in a fixed order.
	digest [sha256.Size]byte
	failed bool
}

// A loggedDocument is a document in a log. It is loaded only if it is chosen,
// since the logs of many processes can together be larger than memory.
type loggedDocument struct {
	documentKey
	structure recorder.Structure
	size      int
	path      string
	offset    int64
}

func (d *loggedDocument) compare(other *loggedDocument) int {
	return cmp.Or(cmp.Compare(d.size, other.size), bytes.Compare(d.digest[:], other.digest[:]))
}

// addDocument notes the document at an offset in a log.
func (u *mergedUse) addDocument(document recorder.Document, path string, offset int64) {
	logged := &loggedDocument{size: len(document.Data), path: path, offset: offset}
	logged.failed = document.Failed
	logged.structure.Scan(document.Data)
	logged.digest = sha256.Sum256(fmt.Appendf(nil, "%q %s", document.Held, document.Data))
	u.logged[logged.documentKey] = logged
}

func (d *loggedDocument) load() (Document, error) {
	file, err := os.Open(d.path)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	if _, err := file.Seek(d.offset, io.SeekStart); err != nil {
		return Document{}, err
	}
	entry, err := recorder.ReadEntry(file)
	if err != nil {
		return Document{}, err
	}
	if entry.Document == nil {
		return Document{}, fmt.Errorf("%s has changed", d.path)
	}
	document := Document{Data: entry.Document.Data, Failed: entry.Document.Failed}
	for _, held := range entry.Document.Held {
		document.Held = append(document.Held, Held{Pointer: held.Pointer, Type: Type(held.Type)})
	}
	clearMissingPointers(document)
	return document, nil
}

// clearMissingPointers clears the pointers that name nothing in the document. The recorder
// calls none of the user's methods, so it cannot know that an IsZero left a field out.
func clearMissingPointers(document Document) {
	if len(document.Held) == 0 {
		return
	}
	var root any
	decoder := json.NewDecoder(bytes.NewReader(document.Data))
	decoder.UseNumber()
	_ = decoder.Decode(&root) // if it is too deep to decode, no pointer is found
	for i, held := range document.Held {
		if !contains(root, held.Pointer) {
			document.Held[i].Pointer = ""
		}
	}
}

// contains reports whether a decoded value has a part at a JSON Pointer.
func contains(value any, path string) bool {
	for _, step := range pointer.Steps(path) {
		found := false
		switch parent := value.(type) {
		case map[string]any:
			value, found = parent[step]
		case []any:
			index, err := strconv.Atoi(step)
			found = err == nil && 0 <= index && index < len(parent)
			if found {
				value = parent[index]
			}
		}
		if !found {
			return false
		}
	}
	return true
}
