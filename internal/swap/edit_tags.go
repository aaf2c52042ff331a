package swap

import (
	"go/ast"
	"go/token"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A TagEdit gives a struct field another tag.
type TagEdit struct {
	result.TagEdit
	// Path is the file that declares the field.
	Path string
	// Offset is where the field's name is in that file. Unlike a [token.Pos], it holds when the code is loaded again.
	Offset int
	// Literal is the field's whole new tag as Go source, with its quotes. "" removes the tag.
	Literal string
}

// EditTags changes tags and nothing else.
func (p *Program) EditTags(edits []TagEdit) Rewrite {
	tags := p.planTags(edits)
	rewrite := Rewrite{Tags: tags.made}
	for _, f := range p.files {
		if len(tags.byFile[f]) > 0 {
			rewrite.Changes = append(rewrite.Changes, tags.changeOf(f))
		}
	}
	sortChanges(rewrite.Changes)
	return rewrite
}

// A tagPlan is the edits of tags that a rewrite makes.
type tagPlan struct {
	// made leaves out the edits of fields that are not in the code that is rewritten.
	made   []TagEdit
	byFile map[*file][]edit
	// literals has the new tag of each edited field.
	literals map[*ast.Field]string
}

func (p *Program) planTags(edits []TagEdit) tagPlan {
	plan := tagPlan{byFile: map[*file][]edit{}, literals: map[*ast.Field]string{}}
	for _, tagEdit := range edits {
		f := p.fileByPath[tagEdit.Path]
		if f == nil {
			continue
		}
		field := f.fieldAt(f.tokens.Pos(tagEdit.Offset))
		if field == nil {
			continue
		}
		plan.made = append(plan.made, tagEdit)
		// The fields in "A, B int" share one tag.
		if _, isEdited := plan.literals[field]; !isEdited {
			plan.literals[field] = tagEdit.Literal
			plan.byFile[f] = append(plan.byFile[f], f.setTag(field, tagEdit.Literal))
		}
	}
	return plan
}

// changeOf returns a file in which only tags change.
func (plan tagPlan) changeOf(f *file) Change {
	change := f.change(nil, plan.byFile[f])
	change.Kind = OnlyTags
	return change
}

// fieldAt returns the innermost field that has pos, or nil.
func (f *file) fieldAt(pos token.Pos) *ast.Field {
	var innermost *ast.Field
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || pos >= n.End() {
			return false
		}
		if field, ok := n.(*ast.Field); ok {
			innermost = field
		}
		return true
	})
	return innermost
}

// setTag returns the edit that replaces, adds or removes a field's tag.
func (f *file) setTag(field *ast.Field, literal string) edit {
	if field.Tag == nil {
		return insertion(f.offset(field.Type.End()), " "+literal)
	}
	return edit{start: f.offset(field.Tag.Pos()), end: f.offset(field.Tag.End()), text: literal}
}
