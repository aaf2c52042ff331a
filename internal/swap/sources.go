package swap

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// The catalog's name for encoding/json, and its shared name for a value that holds a configuration.
const (
	standardLibrary = "std"
	apiType         = "API"
)

// A sourceSet has the libraries that code can be switched away from.
type sourceSet []catalog.Source

// named returns the source with the given library name, or nil.
func (s sourceSet) named(library string) *catalog.Source {
	return lists.Find(s, func(source catalog.Source) bool { return source.Library == library })
}

// owning returns the source that a package is, or lies beneath, or nil. Beneath
// encoding/json lies another library, json/v2.
func (s sourceSet) owning(path string) *catalog.Source {
	for i := range s {
		rest, hasPrefix := strings.CutPrefix(path, s[i].Package)
		if hasPrefix && (rest == "" || rest[0] == '/' && s[i].Library != standardLibrary) {
			return &s[i]
		}
	}
	return nil
}

// declaring returns the source whose main package declares obj, or nil. obj may be nil.
func (s sourceSet) declaring(obj types.Object) *catalog.Source {
	if obj == nil || obj.Pkg() == nil {
		return nil
	}
	if source := s.owning(obj.Pkg().Path()); source != nil && source.Package == obj.Pkg().Path() {
		return source
	}
	return nil
}

// kindOf returns the traced type that t is or points to.
func (s sourceSet) kindOf(t types.Type) (kind streamKind, isTraced bool) {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return streamKind{}, false
	}
	source := s.declaring(named.Obj())
	if source == nil {
		return streamKind{}, false
	}
	kind = streamKind{library: source.Library, name: source.SharedName(named.Obj().Name())}
	return kind, kind.isStream() || kind.isAPI() || slices.Contains(source.OwnTypes, kind.name)
}

// isKind reports whether t is, or points to, the given traced type.
func (s sourceSet) isKind(t types.Type, kind streamKind) bool {
	found, isTraced := s.kindOf(t)
	return isTraced && found == kind
}

// streamMethodName returns a name such as "Decoder.Token" for a method of a
// stream, and "" for any other object.
func (s sourceSet) streamMethodName(obj types.Object) string {
	if kind, _ := s.kindOf(receiverType(obj)); kind.isStream() {
		return kind.method(obj.Name())
	}
	return ""
}

// isAPIMethod reports whether obj is a method of a library's API type, or of an interface which that embeds.
func (s sourceSet) isAPIMethod(obj types.Object) bool {
	if s.declaring(obj) == nil || !isMethod(obj) {
		return false
	}
	api := obj.Pkg().Scope().Lookup(apiType)
	if api == nil {
		return false
	}
	method, _, _ := types.LookupFieldOrMethod(api.Type(), false, nil, obj.Name())
	return method == obj
}

// libraryTitle returns what a sentence calls a library.
func libraryTitle(library string) string { return candidate.ID{Name: library}.Title() }

// displayName returns how a library's function or type is shown, whatever name its import has.
func displayName(library, name string) string {
	if library == standardLibrary {
		return "json." + name
	}
	return library + "." + name
}
