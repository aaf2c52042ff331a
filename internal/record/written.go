package record

import (
	"regexp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Written has the documents that the tests encoded in one run, each once.
type Written []WrittenDocument

// A WrittenDocument is the JSON of a value, with the name of the value's type.
type WrittenDocument struct {
	Type, JSON string
}

// WrittenIn returns the encoded documents among some uses.
func WrittenIn(uses []Use) Written {
	var written Written
	seen := map[string]bool{}
	for _, use := range uses {
		for _, d := range use.Documents {
			if use.Op == wire.Encode && !seen[string(d.Data)] {
				seen[string(d.Data)] = true
				written = append(written, WrittenDocument{Type: use.Type.Name, JSON: string(d.Data)})
			}
		}
	}
	return written
}

// Without returns the documents whose bytes are not in another run, for any type.
func (w Written) Without(other Written) Written {
	has := map[string]bool{}
	for _, d := range other {
		has[d.JSON] = true
	}
	return slices.DeleteFunc(slices.Clone(w), func(d WrittenDocument) bool { return has[d.JSON] })
}

// Nearest returns how the most similar document of d's type differs from d, or nil if w has none of that type.
func (w Written) Nearest(d WrittenDocument) []diff.Difference {
	var fewest []diff.Difference
	for _, other := range w {
		if withoutTags(other.Type) != withoutTags(d.Type) {
			continue
		}
		differences := diff.JSON([]byte(d.JSON), []byte(other.JSON))
		if fewest == nil || len(differences) < len(fewest) {
			fewest = differences
		}
	}
	return fewest
}

// quotedTag matches the tag of a field in the name of an anonymous struct.
var quotedTag = regexp.MustCompile(` "(?:[^"\\]|\\.)*"`)

// withoutTags returns the part of a type's name that no edit of a tag changes.
func withoutTags(typeName string) string { return quotedTag.ReplaceAllString(typeName, "") }

// HasAllOf reports whether a type has so few documents that recording cannot have dropped any.
// Only then must another run of the same code have the same ones.
func (w Written) HasAllOf(typeName string) bool {
	count := 0
	for _, d := range w {
		if d.Type == typeName {
			count++
		}
	}
	return count < maxDocuments/2
}
