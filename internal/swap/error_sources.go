package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// An errorTracer follows errors back to the calls that return them: through variables, fields,
// channels, the program's own functions, and functions that wrap an error.
type errorTracer struct {
	program   *Program
	libraries JSONLibraries
	swaps     func(use) bool
	// values is set by the first search.
	values *valueIndex
	// usesJSON caches [errorTracer.mayUseJSON], by import path.
	usesJSON map[string]bool
	// foreignTypes caches [errorTracer.dependencyTypes].
	foreignTypes []types.Type
}

// newErrorTracer returns a tracer for a rewrite that swaps the uses of which swaps is true.
func (p *Program) newErrorTracer(swaps func(use) bool) *errorTracer {
	return &errorTracer{program: p, libraries: p.JSONLibraries(), swaps: swaps, usesJSON: map[string]bool{}}
}

// errorSources are the calls whose errors of JSON an expression may have.
type errorSources struct {
	// staying has the calls that are not swapped, and the calls of dependencies that use JSON.
	swapped, staying []errorSource
	// isIncomplete is set if the error may also come from code that the search cannot follow.
	isIncomplete bool
}

type errorSource struct {
	pos  token.Pos
	name string
}

// An errorSearch collects the sources of some errors. It visits no code twice.
type errorSearch struct {
	*errorTracer
	errorSources
	// decoding is set for the errors of decoding, and not for those of encoding.
	decoding bool
	// throughUnmarshalers is set for errors that a decoding call may have from a type's own method.
	throughUnmarshalers bool
	visited             map[errorVisit]bool
}

// An errorVisit is some code, and whether the search has entered its function through a call.
// It has then seen the arguments of that call, and those of other calls do not matter.
type errorVisit struct {
	node    ast.Node
	viaCall bool
}

func (t *errorTracer) newSearch(decoding bool) *errorSearch {
	if t.values == nil {
		t.values = t.program.indexValues()
	}
	return &errorSearch{errorTracer: t, decoding: decoding, visited: map[errorVisit]bool{}}
}

// sourcesOf returns the sources of the errors in which a group looks for its type.
func (t *errorTracer) sourcesOf(group typeGroup) errorSources {
	if len(group.checked) == 0 {
		return errorSources{}
	}
	encodingErrors := []string{"MarshalerError", "UnsupportedTypeError", "UnsupportedValueError", "InvalidUTF8Error"}
	search := t.newSearch(!slices.Contains(encodingErrors, group.typeName.Name()))
	// A call finds all syntax errors before it hands a value to an unmarshaler.
	search.throughUnmarshalers = group.typeName.Name() == "UnmarshalTypeError"
	search.visitAll(group.checked, false)
	return search.errorSources
}

// isNew reports whether the search comes to some code for the first time.
func (s *errorSearch) isNew(n ast.Node, viaCall bool) bool {
	visit := errorVisit{node: n, viaCall: viaCall}
	isNew := !s.visited[visit]
	s.visited[visit] = true
	return isNew
}

func (s *errorSearch) visitAll(values []value, viaCall bool) {
	for _, v := range values {
		s.visit(v, viaCall)
	}
}

// visit adds the sources of an error, or those of the errors that a function returns.
func (s *errorSearch) visit(v value, viaCall bool) {
	if v.expr == nil || !s.isNew(v.expr, viaCall) {
		return
	}
	visitPart := func(part ast.Expr) { s.visit(value{file: v.file, expr: part}, viaCall) }
	if u := s.program.useByEnd[v.expr.End()]; u != nil && u.expr == v.expr {
		s.addUse(*u, u.name)
		return
	}
	switch expr := v.expr.(type) {
	case *ast.CallExpr:
		visitPart(expr.Fun)
		s.visitAll(v.file.passedOn(expr), viaCall)
		s.visitUnmarshalers(v.file, expr)
	case *ast.Ident, *ast.SelectorExpr:
		s.visitName(v, viaCall)
	case *ast.FuncLit:
		s.visitAll(returnedErrors(codeFragment{file: v.file, node: expr}), viaCall)
	case *ast.CompositeLit:
		for _, element := range expr.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				element = pair.Value
			}
			if mayGiveError(v.file.info.TypeOf(element)) {
				visitPart(element)
			}
		}
	case *ast.ParenExpr:
		visitPart(expr.X)
	case *ast.UnaryExpr:
		visitPart(expr.X)
	case *ast.StarExpr:
		visitPart(expr.X)
	case *ast.IndexExpr:
		visitPart(expr.X)
	case *ast.IndexListExpr:
		visitPart(expr.X)
	case *ast.TypeAssertExpr:
		visitPart(expr.X)
	}
}

// addUse adds a use through which a function or a method of a JSON library is called, if that works in the search's direction.
func (s *errorSearch) addUse(u use, called string) {
	decodes := strings.Contains(called, "Unmarshal") || strings.HasPrefix(called, "Decoder.") ||
		called == "Compact" || called == "Indent"
	isCall := u.isFunction || u.isStreamMethod()
	if !isCall || decodes != s.decoding {
		return
	}
	source := errorSource{pos: u.expr.Pos(), name: u.label()}
	if s.swaps(u) {
		s.swapped = append(s.swapped, source)
	} else {
		s.staying = append(s.staying, source)
	}
}

func (s *errorSearch) visitName(v value, viaCall bool) {
	obj := v.file.objectOf(v.expr)
	if obj == nil || obj.Pkg() == nil {
		return
	}
	switch obj := obj.(type) {
	case *types.Func:
		s.visitFunction(obj, v)
	case *types.Var:
		s.visitVariable(obj, v, viaCall)
	}
}

func (s *errorSearch) visitVariable(variable *types.Var, read value, viaCall bool) {
	if !s.program.declares(variable) && variable.IsField() {
		s.addDependency(variable, read)
	}
	values, mayBeInitial := s.values.valuesAt(variable, read)
	s.visitAll(values, viaCall && !isShared(variable))

	p, isParameter := s.values.parameters[variable.Pos()]
	if !isParameter || !mayBeInitial || viaCall {
		return
	}
	calls := s.values.calls[p.function.Pos()]
	if p.function.IsExported() || len(calls) == 0 {
		s.isIncomplete = true
	}
	for _, c := range calls {
		s.visit(value{file: c.file, expr: nthValue(c.expr.(*ast.CallExpr).Args, p.index)}, false)
	}
}

func (s *errorSearch) visitFunction(function *types.Func, mention value) {
	var bodies []codeFragment
	if code, isOwn := s.values.functions[function.Pos()]; isOwn {
		bodies = append(bodies, code)
	}
	if !s.program.declares(function) {
		s.addDependency(function, mention)
	} else if isMethod(function) && types.IsInterface(receiverType(function)) {
		bodies = s.values.methods[function.Name()]
		s.addImplementations(function, mention)
	}
	for _, code := range bodies {
		if s.isNew(code.node, true) {
			s.visitAll(returnedErrors(code), true)
		}
	}
}
