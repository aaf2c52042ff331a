package discover

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
)

// Blame returns the field for which a library refuses t, and what is wrong with the
// field's declaration. It goes by what the library's error names, and returns false if
// that is no such field. jsonPointer is the place of the finding, and may be empty. It
// decides only where the error names a type or a tag option in place of a field.
func (m *Module) Blame(t *Type, errorText, jsonPointer string) (Field, cause.Declaration, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	text := readError(errorText)
	root := m.structNodeOf(t.typ)

	var named []suspectAt
	if root != nil && text.mentionsAny(m.suspects.words) {
		named = suspectsNamed(root, text)
	}
	var byField, byType []suspectAt
	for _, s := range named {
		if s.wordIsType {
			byType = append(byType, s)
		} else {
			byField = append(byField, s)
		}
	}
	slices.SortStableFunc(byField, func(a, b suspectAt) int { return b.evidence - a.evidence })
	if len(byField) > 0 && byField[0].evidence > 0 {
		return m.lastOwnField(t, byField[0].path()), byField[0].declaration, true
	}

	for _, at := range append(text.pointers, jsonPointer) {
		fields := m.fieldsOn(t.typ, at)
		declaration := m.blameLast(fields, text)
		if declaration != "" {
			return m.lastOwnField(t, fields), declaration, true
		}
	}
	element := innermostElement(t.typ)
	switch {
	case m.hasNoExportedFields(element) && text.words[reflectedName(element)]:
		return Field{Place: t.Place}, cause.NoExportedFields, true
	case len(byType) == 1:
		return m.lastOwnField(t, byType[0].path()), byType[0].declaration, true
	case len(byField) > 0 && byField[0].word != strings.ToLower(byField[0].word):
		// Without other evidence, a name such as value could be a word of the sentence.
		return m.lastOwnField(t, byField[0].path()), byField[0].declaration, true
	}
	return Field{}, "", false
}

// blameLast returns what an error holds against the last of the fields without naming it, or "".
func (m *Module) blameLast(fields []structField, text errorWords) cause.Declaration {
	if len(fields) == 0 {
		return ""
	}
	f := fields[len(fields)-1]
	if hasStringOptionWithoutNumber(f) && text.words["string"] && text.words["option"] {
		return cause.StringOption
	}
	for _, s := range m.suspectsFor(f, false) {
		if s.wordIsType && text.words[s.word] {
			return s.declaration
		}
	}
	return ""
}

// A suspectAt is a suspect that an error mentions, with the way to it.
type suspectAt struct {
	suspect
	in *visitedStruct
	// evidence is the sum of the further signs that the error means this field.
	evidence int
}

// The signs that an error means a field whose name it has.
const (
	// calledField is that the name follows the word field, so it is no ordinary word of the sentence.
	calledField = 1
	structNamed = 2
)

// A visitedStruct is a struct that a search has reached, through a field of its parent.
type visitedStruct struct {
	node   *structNode
	parent *visitedStruct
	field  structField
}

// path returns the fields from the root to the suspect.
func (s suspectAt) path() []structField {
	path := []structField{s.field}
	for at := s.in; at.parent != nil; at = at.parent {
		path = append(path, at.field)
	}
	slices.Reverse(path)
	return path
}

// suspectsNamed returns the suspects that an error mentions, those nearest to the root
// first. It stops at one that has all the evidence.
func suspectsNamed(root *structNode, text errorWords) []suspectAt {
	var named []suspectAt
	seen := map[*structNode]bool{root: true}
	for queue := []*visitedStruct{{node: root}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, s := range at.node.suspects {
			if !text.words[s.word] {
				continue
			}
			evidence := calledField*oneIf(text.fields[s.word]) + structNamed*oneIf(text.words[at.node.name])
			named = append(named, suspectAt{suspect: s, in: at, evidence: evidence})
			if evidence == calledField+structNamed {
				return named
			}
		}
		for _, edge := range at.node.edges {
			if !seen[edge.to] {
				seen[edge.to] = true
				queue = append(queue, &visitedStruct{node: edge.to, parent: at, field: edge.field})
			}
		}
	}
	return named
}
