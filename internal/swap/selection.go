package swap

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A Selection says which of a program's code a rewrite may change. The zero value selects all of it.
type Selection struct {
	// From names the libraries whose calls are rewritten, with "std" for encoding/json. If it is empty, all are.
	From []string
	// Dirs are the directories of the packages that are rewritten. If it is empty, all are.
	Dirs []string
	// Keep has the places that the user wants left as they are.
	Keep []Place
	// Incompatible are kept like the places in Keep, for another reason.
	Incompatible []IncompatibleCall
	// ForMerging is set if the rewrite is to become part of the user's code. It then leaves generated
	// files, the tests that check the swapped code, and checks of errors that the swap does not change.
	ForMerging bool
	// WithTests rewrites those tests in spite of ForMerging.
	WithTests bool
	// Tags are edited whatever else is selected.
	Tags []TagEdit
}

// Selects reports whether the calls of a library are rewritten.
func (s Selection) Selects(library string) bool {
	return len(s.From) == 0 || slices.Contains(s.From, library)
}

// A Place is a line of a file, or the whole file if Line is 0.
type Place struct {
	Path string
	Line int
}

// An IncompatibleCall is a call that has to stay, because it handles a type which the new library treats
// differently whatever its tags and options are. It is no error if the place has no call.
type IncompatibleCall struct {
	Place
	// Type is the name of that type, as the user is to read it.
	Type string
}

// has reports whether a use is at the place. A call that is broken after a dot is on each of its lines.
func (place Place) has(f *file, u use) bool {
	if f.path != place.Path {
		return false
	}
	firstLine := f.tokens.PositionFor(u.expr.Pos(), false).Line
	lastLine := f.tokens.PositionFor(u.expr.End(), false).Line
	return place.Line == 0 || firstLine <= place.Line && place.Line <= lastLine
}

// CheckPlace returns an error if there is nothing at a place that a rewrite could change.
func (p *Program) CheckPlace(place Place) error {
	name := p.scope.Name(place.Path)
	f := p.fileByPath[place.Path]
	if f == nil {
		withUses := lists.Filter(p.files, func(f *file) bool { return len(f.uses) > 0 })
		names := lists.Map(withUses, func(f *file) string { return p.scope.Name(f.path) })
		return fmt.Errorf("%s is not a Go file that your packages are built from%s", name,
			suggest.HintOr(name, names, "name a file as the report does, such as model/order.go"))
	}
	if len(f.uses) == 0 {
		return fmt.Errorf("%s uses no JSON library, so there is nothing to keep; name the file that has the call", name)
	}
	if slices.ContainsFunc(f.uses, func(u use) bool { return place.has(f, u) }) {
		return nil
	}
	lines := lists.Map(f.uses, func(u use) string { return strconv.Itoa(p.Position(u.expr.Pos()).Line) })
	return fmt.Errorf("line %d of %s uses no JSON library; these lines do: %s",
		place.Line, name, units.List(lists.Distinct(lines), 10))
}
