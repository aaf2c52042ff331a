package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Call is a place where code decodes or encodes with a JSON library, or makes a Decoder or an Encoder.
type Call struct {
	Site
	// Op is decode or encode, also for a stream.
	Op     result.Op
	InTest bool
	// Source is the name by which [Selection.From] selects it. It is empty if no rewrite can take it over.
	Source string
	end    token.Pos
}

// Calls returns the calls of all JSON libraries in the code that is rewritten, file by file.
func (p *Program) Calls() []Call {
	libraries := KnownJSONLibraries()
	var calls []Call
	for _, f := range p.files {
		calls = append(calls, p.callsIn(f, libraries)...)
	}
	return calls
}

func (p *Program) callsIn(f *file, libraries JSONLibraries) []Call {
	var calls []Call
	for _, u := range f.uses {
		if op := u.operation(); op != "" {
			calls = append(calls, Call{Site: p.siteOf(u), Op: op, InTest: f.isTest(), Source: u.library, end: u.expr.End()})
		}
	}
	for _, spec := range f.syntax.Imports {
		path := importPath(spec)
		if p.sources.owning(path) == nil && libraries.NameOf(path) != "" {
			calls = append(calls, p.otherLibraryCalls(f, path, libraries)...)
		}
	}
	slices.SortStableFunc(calls, func(a, b Call) int { return a.Line - b.Line })
	return calls
}

// otherLibraryCalls returns a file's calls of a package that code cannot be switched from.
func (p *Program) otherLibraryCalls(f *file, path string, libraries JSONLibraries) []Call {
	from := candidate.ID{Name: libraries.NameOf(path)}
	if from.Name == "jsonv2" && lastElement(path) == "v1" {
		from.Config = "compat"
	}
	var calls []Call
	for _, id := range f.referencesTo(path) {
		if op := libraries.operationOf(f.info.Uses[id]); op != "" {
			site := p.site(id.Pos(), displayName(from.Name, id.Name))
			site.From = from
			site.Custom = f.passesOptions(id)
			calls = append(calls, Call{Site: site, Op: op, InTest: f.isTest(), end: id.End()})
		}
	}
	return calls
}

// operationOf returns what a package-level function of one of the libraries does, or "".
func (l JSONLibraries) operationOf(obj types.Object) result.Op {
	op := operationOf(obj)
	if op == "" || isMethod(obj) || l.NameOf(obj.Pkg().Path()) == "" {
		return ""
	}
	return op
}

// operation returns what a use of a function does, or "".
func (u use) operation() result.Op {
	if !u.isFunction {
		return ""
	}
	return operationOf(u.object)
}

// operationOf tells by its name whether a function of a JSON library decodes or encodes. It returns "" if it does neither.
func operationOf(obj types.Object) result.Op {
	function, ok := obj.(*types.Func)
	if !ok {
		return ""
	}
	switch function.Name() {
	case "NewDecoder", "NewStreamDecoder", "Get", "Parse", "ParseBytes", "ParseString", "NewIterator", "BorrowIterator":
		return wire.Decode
	case "NewEncoder", "NewStreamEncoder", "Encode", "Append", "NewStream", "BorrowStream":
		return wire.Encode
	}
	// Some options have such names too, but they cannot fail.
	results := function.Signature().Results()
	switch {
	case results.Len() == 0 || !isError(results.At(results.Len()-1).Type()):
		return ""
	case strings.HasPrefix(function.Name(), "Unmarshal"):
		return wire.Decode
	case strings.HasPrefix(function.Name(), "Marshal"):
		return wire.Encode
	}
	return ""
}

// takesOptions reports whether a function of a source is told its configuration in the
// call, as goccy's MarshalWithOption and jsoniter's NewIterator are.
func takesOptions(obj types.Object) bool {
	function, ok := obj.(*types.Func)
	if !ok {
		return false
	}
	for parameter := range function.Signature().Params().Variables() {
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(parameter.Type().String(), suffix) }
		if slices.ContainsFunc([]string{"OptionFunc", "Flags", "." + apiType}, hasSuffix) {
			return true
		}
	}
	return false
}

// passesOptions reports whether the function that id names is called with variadic arguments.
func (f *file) passesOptions(id *ast.Ident) bool {
	signature := f.info.Uses[id].Type().(*types.Signature)
	for n := range ast.Preorder(f.syntax) {
		if call, ok := n.(*ast.CallExpr); ok && call.Fun.End() == id.End() {
			return signature.Variadic() && len(call.Args) >= signature.Params().Len()
		}
	}
	return false
}
