package discover

import (
	"cmp"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A TagSearch finds the edits of json tags that bring a library closer to encoding/json,
// and leave encoding/json's own results as they are. It is safe for concurrent use.
type TagSearch struct {
	module *Module
	// structs are all that the user writes, and sets those that JSON reaches, with what is identical to them.
	structs []*writtenStruct
	sets    []structSet
	uses    map[structID]structUse
	// inAPI is from [Module.fieldsInAPI].
	inAPI   map[token.Pos]bool
	unbuilt unbuiltCode
	// codeReadsOmitEmpty is from [Module.mentionsOmitEmpty].
	codeReadsOmitEmpty bool

	mutex sync.Mutex
	// changes caches the changes for each of the sets, whatever the selection.
	changes map[TagGoal][][]tagChange
}

// NewTagSearch prepares to edit the structs of the selected packages. unbuilt are the Go
// files that build constraints leave out. The targets reach JSON even if the code does not show that.
func NewTagSearch(scope Scope, unbuilt []string, targets ...target.Symbol) *TagSearch {
	m := Find(scope)
	s := &TagSearch{
		module:  m,
		structs: m.writtenStructs(),
		uses:    m.structUses(lists.Map(targets, m.packages.typeOf)...),
		inAPI:   m.fieldsInAPI(),
		unbuilt: m.readUnbuilt(unbuilt),
		changes: map[TagGoal][][]tagChange{},

		codeReadsOmitEmpty: m.mentionsOmitEmpty(),
	}
	keys := map[string]bool{}
	for _, w := range s.structs {
		keys[fieldsKey(w.typ)] = keys[fieldsKey(w.typ)] || s.uses[idOf(w.typ)] != unread
	}
	// Most structs, such as those of tables in tests, are like none that JSON reaches.
	similar := lists.Filter(slices.Concat(s.structs, s.foreignStructs()), func(w *writtenStruct) bool { return keys[fieldsKey(w.typ)] })
	s.sets = lists.Filter(m.structSets(similar), func(set structSet) bool {
		isEditable := !slices.ContainsFunc(set, s.isNeverEditable)
		return isEditable && s.useOf(set) != unread
	})
	return s
}

// isNeverEditable reports whether no selection allows an edit of a struct.
func (s *TagSearch) isNeverEditable(w *writtenStruct) bool {
	if w.pkg == nil {
		return true
	}
	isSelected := s.module.scope.Selected[w.pkg.Listed.ImportPath]
	return !isSelected || s.unbuilt.anonymous[fieldsKey(w.typ)]
}

func (s *TagSearch) useOf(set structSet) structUse {
	return slices.Max(lists.Map(set, func(w *writtenStruct) structUse { return s.uses[idOf(w.typ)] }))
}

// CodeReadsOmitEmpty reports whether the user's own code seems to look for that option in tags.
func (s *TagSearch) CodeReadsOmitEmpty() bool { return s.codeReadsOmitEmpty }

// Edits returns the edits for a goal that a selection allows, sorted by file and line.
func (s *TagSearch) Edits(goal TagGoal, selection swap.Selection) []swap.TagEdit {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.changes[goal] == nil {
		s.changes[goal] = lists.Map(s.sets, tagRules{s, goal}.changesForSet)
	}
	var edits []swap.TagEdit
	for i, set := range s.sets {
		for field, change := range s.changes[goal][i] {
			if change.kind == "" || !s.selects(selection, set, field) {
				continue
			}
			for _, w := range set {
				edits = append(edits, s.newEdit(w, field, change))
			}
		}
	}
	slices.SortFunc(edits, func(a, b swap.TagEdit) int { return cmp.Or(strings.Compare(a.File, b.File), a.Offset-b.Offset) })
	return edits
}

// changesForSet returns, for each field, the change that is right for all that share its tag.
func (r tagRules) changesForSet(set structSet) []tagChange {
	model := set[0].typ
	wanted := lists.Map(set, func(w *writtenStruct) []tagChange { return r.changesFor(w.typ) })
	changes := make([]tagChange, model.NumFields())
	for field := range changes {
		change := wanted[0][field]
		first, last := set.sharingTag(field)
		differs := slices.ContainsFunc(wanted, func(own []tagChange) bool {
			return slices.ContainsFunc(own[first:last+1], func(other tagChange) bool { return other != change })
		})
		if !differs {
			changes[field] = change
		}
	}
	// json/v2 refuses a struct that has only unexported fields, unless one of them has a json tag.
	if r.goal.Dialect == catalog.V2Tags && r.useOf(set) == readBothWays && r.module.hasNoExportedFields(model) {
		_, last := set.sharingTag(0)
		for field := range last + 1 {
			changes[field] = skipField()
		}
	}
	for field, change := range changes {
		if _, ok := withJSONValue(model.Tag(field), change.value); !ok {
			changes[field] = tagChange{}
		}
	}
	return changes
}

// selects reports whether a selection allows an edit of a field, and of all that share its tag.
func (s *TagSearch) selects(selection swap.Selection, set structSet, field int) bool {
	first, last := set.sharingTag(field)
	for _, w := range set {
		start := s.module.scope.Program.Position(w.syntax[first].Pos())
		isOutside := len(selection.Dirs) > 0 && !slices.Contains(selection.Dirs, filepath.Dir(start.Filename))
		// A caller that spells the struct out would no longer compile.
		callersMaySpell := w.isAnonymous && s.inAPI[w.typ.Field(0).Pos()]
		if isOutside || selection.ForMerging && (w.isGenerated || callersMaySpell) {
			return false
		}
		for _, syntax := range w.syntax[first : last+1] {
			// A field whose type is spelt out has its tag on its last line.
			firstLine := s.module.scope.Program.Position(syntax.Pos()).Line
			lastLine := s.module.scope.Program.Position(syntax.End()).Line
			isKept := slices.ContainsFunc(selection.Keep, func(kept swap.Place) bool {
				return kept.Path == start.Filename && (kept.Line == 0 || kept.Line == firstLine || kept.Line == lastLine)
			})
			if isKept {
				return false
			}
		}
	}
	return true
}

func (s *TagSearch) newEdit(w *writtenStruct, field int, change tagChange) swap.TagEdit {
	variable := w.typ.Field(field)
	position := s.module.scope.Program.Position(variable.Pos())
	place, _ := s.module.placeOfField(variable)
	old := w.typ.Tag(field)
	tag, _ := withJSONValue(old, change.value) // changesForSet has tried that
	return swap.TagEdit{
		TagEdit: result.TagEdit{Place: place, Kind: change.kind, Old: reflect.StructTag(old).Get("json"), New: change.value},
		Path:    position.Filename,
		Offset:  position.Offset,
		Literal: tagLiteral(tag, literalOf(w.syntax[field])),
	}
}
