package build

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// inCopies returns a target whose copied declarations have been switched as their originals are.
// Tags matter, and jsoniter's RawMessage and Number: no other library knows what those mean.
func (s *Switch) inCopies(t target.Symbol) target.Symbol {
	t.Related = lists.Map(t.Related, func(related target.Related) target.Related {
		related.Symbol = s.inCopies(related.Symbol)
		return related
	})
	if t.Copy == nil {
		return t
	}
	t.Copy = withEditedTags(*t.Copy, s.rewrite.Tags)
	if !s.replacesJsoniterTypes(t.Package.Dir) {
		return t
	}
	const standardName = "marshalbench_json"
	switched := *t.Copy
	switched.Imports = maps.Clone(t.Copy.Imports)
	for name, path := range t.Copy.Imports {
		ownTypes := regexp.MustCompile(`\b` + name + `\.(RawMessage|Number)\b`)
		if path != "github.com/json-iterator/go" || !ownTypes.MatchString(switched.Source) {
			continue
		}
		switched.Source = ownTypes.ReplaceAllString(switched.Source, standardName+".$1")
		switched.Imports[standardName] = "encoding/json"
		if !regexp.MustCompile(`\b` + name + `\.`).MatchString(switched.Source) {
			delete(switched.Imports, name)
		}
	}
	t.Copy = &switched
	return t
}

// withEditedTags makes the edits of the original fields in a copy.
func withEditedTags(copied target.Copy, edits []swap.TagEdit) *target.Copy {
	for _, tag := range slices.Backward(copied.Tags) {
		edit := lists.Find(edits, func(edit swap.TagEdit) bool { return edit.Offset == tag.Offset && edit.Path == tag.Path })
		if edit != nil {
			copied.Source = copied.Source[:tag.Start] + " " + edit.Literal + copied.Source[tag.End:]
		}
	}
	copied.Tags = nil // their offsets no longer hold
	return &copied
}

// replacesJsoniterTypes reports whether the switch leaves no RawMessage or Number of jsoniter's in a directory's code.
func (s *Switch) replacesJsoniterTypes(dir string) bool {
	const library = "jsoniter"
	stays := slices.ContainsFunc(s.rewrite.Stayed, func(site swap.Site) bool {
		isType := strings.HasSuffix(site.Name, "RawMessage") || strings.HasSuffix(site.Name, "Number")
		return site.From.Name == library && isType && filepath.Dir(site.Path) == dir && !strings.HasSuffix(site.Path, "_test.go")
	})
	return !s.onlyTags && s.selection.Selects(library) && s.candidate.Library.Name != library && !stays
}
