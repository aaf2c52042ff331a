package discover

import (
	"crypto/sha256"
	"encoding/hex"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Scope is the code to search.
type Scope struct {
	// Program has all of the user's packages, with their tests.
	Program *swap.Program
	// Selected has the import paths of the packages whose types are wanted.
	Selected map[string]bool
	// FileName returns the name under which a file is shown to the user.
	FileName func(path string) string
}

// A Type is a type that reaches JSON.
type Type struct {
	// Name is unique in the module. It is the ID of the symbol, if there is one.
	Name   string
	Symbol target.Symbol
	// Skip says why there is no symbol. It is empty if there is one.
	Skip result.SkipCode
	// Place is the declaration. For a type that the user does not declare, it is a use.
	Place result.Place
	// OnlyOps is set for a type from [Module.AddUndeclaredTypes], which is checked in no other operations.
	OnlyOps []result.Op

	typ types.Type
}

// Digest returns a short text that changes when the type's own fields or their tags do.
func (t *Type) Digest() string {
	const digestBytes = 6
	if t.typ == nil {
		return ""
	}
	sum := sha256.Sum256([]byte(types.TypeString(t.typ.Underlying(), nil)))
	return hex.EncodeToString(sum[:digestBytes])
}

// A Module is the JSON types of the user's code. It is safe for concurrent use.
type Module struct {
	scope Scope
	// mutex is held by each exported method, since all of them fill caches.
	mutex sync.Mutex

	packages     *packageIndex
	declarations *declarationIndex
	generics     *generics
	flow         *flow
	reach        *swap.ReachSearch

	registrations []registration

	types map[string]*Type
	// followed has the names of the types whose fields have been searched for other types.
	followed map[string]bool
	// interfaceFields are the fields of JSON types that hold an interface.
	interfaceFields []*types.Var
	// nested has the anonymous structs that are part of a JSON type, by their [fieldsKey].
	nested map[string][]*types.Struct
	// placeholders has the made-up instance of each generic declaration that has no
	// real one, and instantiated the declarations that have one.
	placeholders map[*declaration]*Type
	instantiated map[*declaration]bool
	// keptNames has the names, with their import paths, that a copy declares without a suffix.
	keptNames map[string]bool

	keyedFields map[*types.Struct]*keyedFields
	marshalers  map[types.Type]bool
	suspects    suspectIndex
	// implementations caches the user's types that implement each interface.
	implementations map[typeKey][]types.Type

	// recordedCalls has the types that the tests were seen to pass at each place outside test files.
	recordedCalls map[swap.Place][]*Type
	// containment is nil until it is asked for.
	containment *containment
}

// Find searches the code for JSON types.
func Find(scope Scope) *Module {
	m := newModule(scope, indexPackages(scope.Program.Packages()))
	m.indexCalls()
	m.search()
	m.registrations = m.findRegistrations()
	m.addRegisteredTypes()
	return m
}

// newModule returns a module that has no types yet, and knows only the declarations of the code.
func newModule(scope Scope, packages *packageIndex) *Module {
	m := &Module{
		scope:        scope,
		packages:     packages,
		types:        map[string]*Type{},
		followed:     map[string]bool{},
		nested:       map[string][]*types.Struct{},
		placeholders: map[*declaration]*Type{},
		instantiated: map[*declaration]bool{},
		keptNames:    map[string]bool{},
		keyedFields:  map[*types.Struct]*keyedFields{},
		marshalers:   map[types.Type]bool{},
		suspects:     suspectIndex{nodes: map[string]*structNode{}, words: map[string]bool{}},
	}
	m.declarations = indexDeclarations(m.packages)
	m.generics = indexGenerics(m.packages.own, m.name)
	m.recordedCalls = map[swap.Place][]*Type{}
	m.implementations = map[typeKey][]types.Type{}
	return m
}

// indexCalls prepares for the questions about what the code calls, and with which values.
func (m *Module) indexCalls() {
	m.reach = m.scope.Program.NewReachSearch()
	m.flow = indexFlow(m.packages.own, jsonFunctionsOf(m.scope.Program), m.addFlowing)
}

// Types returns the types sorted by name, with those that [Module.Recorded] has added.
func (m *Module) Types() []*Type {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.SortedFunc(maps.Values(m.types), func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
}

// MarshalersCallJSON reports whether the marshalers of t, or of a type within it, call a JSON library.
func (m *Module) MarshalersCallJSON(t *Type) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.reach.Calls(t.typ)
}

// HoldsJsoniterTypes reports whether jsoniter's RawMessage or Number is within t. A switch replaces those too.
func (m *Module) HoldsJsoniterTypes(t *Type) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var within contents
	within.add(t.typ)
	return slices.ContainsFunc(within.named, func(named *types.Named) bool { return isJsoniterType(named) })
}

// MarshalerCalls returns the calls that decode or encode in the marshalers of t, and of the types within it.
func (m *Module) MarshalerCalls(t *Type) []swap.Call {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.reach.Reached(t.typ)
}

// MarshalersReach reports whether any of the sites is among the calls in those marshalers.
func (m *Module) MarshalersReach(t *Type, sites []result.Site) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.reach.Reaches(t.typ, sites)
}

// PackagesWithErrors returns the import paths of the selected packages in which types may have been
// missed for a syntax or type error. The user's compiler may be newer, and accept them.
func (m *Module) PackagesWithErrors() []string {
	var paths []string
	for _, pkg := range m.scope.Program.Packages() {
		if pkg.HasErrors && m.scope.Selected[pkg.Listed.ImportPath] {
			paths = append(paths, pkg.Listed.ImportPath)
		}
	}
	return paths
}

// add returns the Type for typ, which is new unless it was added before. use is its
// place if the user does not declare it.
func (m *Module) add(typ types.Type, use result.Place) *Type {
	name := m.name(typ)
	if m.types[name] == nil {
		m.types[name] = m.newType(typ, use)
	}
	return m.types[name]
}

func (m *Module) newType(typ types.Type, use result.Place) *Type {
	t := &Type{Name: m.name(typ), Place: use, typ: typ}
	if declared := m.declarations.of(typ); declared != nil {
		t.Place = m.placeAt(declared.pkg, declared.pos)
	}
	t.Place.Type = t.Name
	t.Symbol, t.Skip = m.symbolOf(t)
	return t
}

func (m *Module) placeAt(pkg *swap.Package, pos token.Pos) result.Place {
	position := m.scope.Program.Position(pos)
	return result.Place{Package: pkg.Types.Path(), File: m.scope.FileName(position.Filename), Line: position.Line}
}
