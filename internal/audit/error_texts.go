package audit

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Defect is what is wrong with a broken document.
type Defect int

// The defects, in the order of the examples.
const (
	// RefusedInTests is any defect of a document that a test passed on purpose.
	RefusedInTests Defect = iota
	wrongNestedValue
	wrongValue
	badEscape
	cutOff
)

// A BrokenDocument is one that decoding is likely to refuse.
type BrokenDocument struct {
	Defect Defect
	Data   []byte
}

// BrokenDocuments returns those that a type's tests passed, and a few that are made from the keys of a valid one.
func BrokenDocuments(screened check.Screened) []BrokenDocument {
	var broken []BrokenDocument
	for _, data := range screened.Refused {
		broken = append(broken, BrokenDocument{RefusedInTests, data})
	}
	if len(screened.Decoded) == 0 {
		return broken
	}
	document, err := rawjson.Parse(screened.Decoded[0].Data)
	if err != nil {
		return broken
	}
	scalars := scalarsOf(document, scalarPlace{})
	if len(scalars) == 0 {
		return broken
	}
	byDepth := func(a, b scalarPlace) int { return len(a.after) - len(b.after) }
	top := slices.MinFunc(scalars, byDepth)
	broken = append(broken,
		BrokenDocument{wrongValue, top.with(top.otherKind)},
		BrokenDocument{badEscape, top.with(`"\q"`)},
		BrokenDocument{cutOff, []byte(top.before)},
	)
	if deepest := slices.MaxFunc(scalars, byDepth); deepest != top {
		broken = append(broken, BrokenDocument{wrongNestedValue, deepest.with(deepest.otherKind)})
	}
	return broken
}

// A scalarPlace is the smallest document around one scalar of another.
type scalarPlace struct {
	// after has one closing bracket for each level.
	before, after string
	// otherKind is a value of another JSON type than the scalar.
	otherKind string
}

func (p scalarPlace) with(value string) []byte { return []byte(p.before + value + p.after) }

// scalarsOf returns the places of the scalars in a value, except nulls. Of an array it takes only the first element.
func scalarsOf(value rawjson.Value, at scalarPlace) []scalarPlace {
	var places []scalarPlace
	switch value.Kind() {
	case rawjson.Object:
		for key, member := range value.Members() {
			inner := scalarPlace{before: at.before + "{" + string(key.Raw) + ":", after: "}" + at.after}
			places = append(places, scalarsOf(member, inner)...)
		}
	case rawjson.Array:
		for item := range value.Items() {
			return scalarsOf(item, scalarPlace{before: at.before + "[", after: "]" + at.after})
		}
	case rawjson.Null:
	case rawjson.String:
		at.otherKind = "1"
		places = append(places, at)
	default:
		at.otherKind = `"a"`
		places = append(places, at)
	}
	return places
}

// ErrorTexts counts how often two versions of a library word an error differently. The zero value is ready.
type ErrorTexts struct {
	counts result.ErrorTexts
	// examples has the shortest input with each defect.
	examples [cutOff + 1]result.Example
}

// Add takes the texts of the errors that the baseline and the candidate return for a document of a type.
func (e *ErrorTexts) Add(typeName string, document BrokenDocument, want, got string) {
	const longestExample = 200 // bytes
	e.counts.Compared++
	if want == got {
		return
	}
	e.counts.Changed++
	if document.Defect == RefusedInTests {
		e.counts.ChangedInTests++
	}
	example := &e.examples[document.Defect]
	if len(document.Data) <= longestExample && (example.Type == "" || len(document.Data) < len(example.Input)) {
		*example = result.Example{Type: typeName, Input: string(document.Data), Want: want, Got: got}
	}
}

// Result returns nil if nothing was added.
func (e *ErrorTexts) Result() *result.ErrorTexts {
	if e.counts.Compared == 0 {
		return nil
	}
	texts := e.counts
	for _, example := range e.examples {
		// A document that was made may equal one from the tests.
		isRepeated := slices.ContainsFunc(texts.Examples, func(shown result.Example) bool {
			return shown.Type == example.Type && shown.Input == example.Input
		})
		if example.Type != "" && !isRepeated {
			texts.Examples = append(texts.Examples, example)
		}
	}
	return &texts
}
