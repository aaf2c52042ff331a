package record

import (
	"regexp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// Written has the documents that were encoded in one run of the tests, each once.
type Written []WrittenDocument

// A WrittenDocument is the JSON of a value.
type WrittenDocument struct {
	// Type names the value's type. It has no tags in it, so that an edit of one leaves it the same.
	Type string
	JSON string
	// InTest is set if a test file made the call. A test that encodes the
	// value it expects must not be taken for the code that it checks.
	InTest bool
}

// quotedTag matches the tag of a field in the name of an anonymous struct.
var quotedTag = regexp.MustCompile(` "(?:[^"\\]|\\.)*"`)

// WrittenIn returns the encoded documents among some uses.
func WrittenIn(uses []Use) Written {
	var written Written
	seen := map[WrittenDocument]bool{}
	for _, use := range lists.Filter(uses, func(u Use) bool { return u.Op == wire.Encode }) {
		typeName := quotedTag.ReplaceAllString(use.Type.Name, "")
		for _, d := range use.Documents {
			document := WrittenDocument{Type: typeName, JSON: string(d.Data), InTest: use.Caller.InTest}
			if !seen[document] {
				written = append(written, document)
			}
			seen[document] = true
		}
	}
	return written
}

// Without returns the documents that another run does not have.
func (w Written) Without(other Written) Written {
	has := map[WrittenDocument]bool{}
	for _, d := range other {
		has[d] = true
	}
	return slices.DeleteFunc(slices.Clone(w), func(d WrittenDocument) bool { return has[d] })
}

func (w Written) ofType(typeName string) Written {
	return lists.Filter(w, func(d WrittenDocument) bool { return d.Type == typeName })
}

// ChangesTo returns how a document of w differs from the one that has taken its place in another run.
// That is the most similar new one, unless it is more like another missing one. It is nil if there is none.
func (w Written) ChangesTo(d WrittenDocument, after Written) []diff.Difference {
	replacement, differences := after.Without(w).nearest(d)
	if differences == nil {
		return nil
	}
	_, fromBestMatch := w.Without(after).nearest(replacement)
	if len(fromBestMatch) < len(differences) {
		return nil
	}
	return differences
}

// nearest returns the document of d's type that differs least from d, with those differences.
func (w Written) nearest(d WrittenDocument) (best WrittenDocument, fewest []diff.Difference) {
	for _, other := range w.ofType(d.Type) {
		differences := diff.JSON([]byte(d.JSON), []byte(other.JSON))
		if len(differences) > 0 && (fewest == nil || len(differences) < len(fewest)) {
			best = other
			fewest = differences
		}
	}
	return best, fewest
}

// IsRepeatable reports whether a type's documents are not left to chance, given a second run of the
// same code. Recording keeps only some of many, and which ones may depend on the order of the calls.
func (w Written) IsRepeatable(typeName string, second Written) bool {
	first := w.ofType(typeName)
	isFarBelowLimit := len(first) < maxDocuments/2
	return isFarBelowLimit || len(first.Without(second)) == 0
}
