package discover

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// Recorded returns the Type for one that a test passed to JSON, and adds it if it is new.
//
// It returns nil for a type that is left out: one that mentions a type which only tests
// declare, a scalar, an interface or raw JSON. A type that mentions none of the user's
// is kept only if the caller is code of the user's outside tests.
func (m *Module) Recorded(recorded record.Type, caller record.Caller) *Type {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	parser := typeParser{module: m, fields: recorded.Fields, caller: caller}
	t := parser.parse(strings.TrimLeft(recorded.Name, "*"))
	if t == nil || !m.hasJSONForm(t) || isPlain(t) {
		return nil
	}
	fromOwnCode := caller.File != "" && !caller.InTest
	mentionsOwn := slices.ContainsFunc(mentioned(t), func(part types.Type) bool { return m.declarations.of(part) != nil })
	if !mentionsOwn && !fromOwnCode {
		return nil
	}

	element := elementOf(t)
	if m.declarations.of(element) != nil && m.hasJSONForm(element) {
		m.addWithFields(element, result.Place{})
	}
	use := m.placeOfCaller(caller)
	added := m.addWithFields(t, use)
	wasOnlyInTests := added.Place.File == "" || strings.HasSuffix(added.Place.File, "_test.go")
	if wasOnlyInTests && fromOwnCode {
		use.Type = added.Name
		added.Place = use
	}
	call := swap.Place{Path: filepath.FromSlash(caller.File), Line: caller.Line}
	if fromOwnCode && !slices.Contains(m.recordedCalls[call], added) {
		m.recordedCalls[call] = append(m.recordedCalls[call], added)
	}
	return added
}

// isPlain reports whether a type says nothing about the user's data.
func isPlain(t types.Type) bool {
	_, isBasic := t.(*types.Basic)
	return isBasic || types.Identical(t, types.NewStruct(nil, nil)) || isRawJSON(t)
}

// isRawJSON reports whether a type is a library's own for JSON that it does not decode, such as RawMessage.
func isRawJSON(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	hasRawName := slices.Contains([]string{"RawMessage", "NoCopyRawMessage", "Number", "Value", "Node"}, named.Obj().Name())
	return hasRawName && jsonFunctions{libraries: swap.KnownJSONLibraries()}.libraryAt(named.Obj().Pkg().Path()) != ""
}

func (m *Module) placeOfCaller(caller record.Caller) result.Place {
	if caller.File == "" {
		return result.Place{}
	}
	file := filepath.FromSlash(caller.File)
	place := result.Place{Package: caller.Package, File: m.scope.FileName(file), Line: caller.Line}
	pkg := m.packages.ownByDir[filepath.Dir(file)]
	if pkg != nil {
		place.Package = pkg.Types.Path() // in place of main, or of an external test's package
	}
	return place
}

// nearest returns the one of several declarations that a caller most likely used, or nil if there are none.
func (m *Module) nearest(candidates []*declaration, caller record.Caller) *declaration {
	if len(candidates) == 0 {
		return nil
	}
	return slices.MaxFunc(candidates, func(a, b *declaration) int {
		return slices.Compare(m.nearness(a, caller), m.nearness(b, caller))
	})
}

// nearness returns the signs that a caller used a declaration, the strongest first. More is nearer.
func (m *Module) nearness(d *declaration, caller record.Caller) []int {
	start := m.scope.Program.Position(d.pos)
	end := m.scope.Program.Position(d.topLevel.End())
	inFile := start.Filename == filepath.FromSlash(caller.File)
	lineInScope := 0 // within a function, the last declaration before the call is the nearest
	if d.function != "" && inFile && start.Line <= caller.Line && caller.Line <= end.Line {
		lineInScope = start.Line
	}
	inDirectory := filepath.Dir(start.Filename) == filepath.Dir(caller.File)
	return []int{lineInScope, oneIf(!d.inTest()), oneIf(inDirectory), oneIf(d.function == ""), oneIf(inFile)}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
