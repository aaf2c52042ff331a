package swap

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/reliance"
)

// functionName returns a name such as Marshal, or Decoder.Decode for a method.
func functionName(function *types.Func) string {
	receiver := receiverType(function)
	if isPointer(receiver) {
		receiver = elementType(receiver)
	}
	if named, ok := types.Unalias(receiver).(*types.Named); ok {
		return named.Obj().Name() + "." + function.Name()
	}
	return function.Name()
}

// withoutReceiver returns Decode for Decoder.Decode, and any other name as it is.
func withoutReceiver(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// addFunction adds the uses for a mention of a function or a method, given by its [functionName].
func (r *relianceFinder) addFunction(m mention, name string) {
	if withoutReceiver(name) == string(call.SetEscapeHTML) && isCalledWithTrue(m) {
		return // that is the default
	}
	r.addCall(name, m.expr.Pos(), layoutsOf(m.file.info, m.call()))
	r.addIgnoredError(m, name)
	if isOnNewStream(m) {
		r.add(reliance.OnlyCall, m.expr.Pos(), "json."+name)
	}
}

// addCall adds the use of a function or a method. The layouts matter only if it indents.
func (r *relianceFinder) addCall(name string, pos token.Pos, layouts []call.Layout) {
	option := call.Option(withoutReceiver(name))
	r.add(reliance.Use(option), pos, "json."+name)
	if option == call.MarshalIndent || option == call.SetIndent || option == call.Indent {
		for _, layout := range layouts {
			r.add(reliance.Indenting(option, layout), pos, "json."+name)
		}
	}
}

func (r *relianceFinder) addIgnoredError(m mention, name string) {
	decodes := withoutReceiver(name) == "Unmarshal" || withoutReceiver(name) == "Decode"
	if decodes && m.call() != nil && goesOnAfterError(m.file, m.call(), m.stack[:len(m.stack)-1]) {
		r.add(reliance.IgnoredError, m.expr.Pos(), "json."+name)
	}
}

// addIndirectCall adds the uses for a mention of something in [relianceFinder.indirect].
func (r *relianceFinder) addIndirectCall(m mention, name string) {
	if isMethod(m.obj) {
		r.addFunction(m, name)
	} else {
		r.addIgnoredError(m, name) // the function's other uses are where the variable gets it
	}
}

// followInterfaces finds the methods of streams that are called through an interface.
func (r *relianceFinder) followInterfaces() {
	for _, required := range r.program.streams.requirements {
		method := required.interfaceMethod
		if method == nil || !r.searches(r.program.fileAt(required.at)) {
			continue
		}
		if r.rewriter != nil && r.rewriter.streamStays(required.node) {
			continue
		}
		if r.searches(r.program.declaringFile(method)) {
			r.indirect[method.Pos()] = required.method
		} else {
			r.addCall(required.method, required.at, call.Layouts()) // the calls are in a dependency
		}
	}
}

// followFunctionValues finds the variables and fields that are given a function of
// encoding/json, as in "var unmarshal = json.Unmarshal".
func (r *relianceFinder) followFunctionValues(f *file) {
	follow := func(variable, value ast.Expr) {
		function, isFunction := f.objectOf(value).(*types.Func)
		destination := f.objectOf(variable)
		if isFunction && destination != nil && inEncodingJSON(function) && r.counts(function, value) {
			r.indirect[destination.Pos()] = functionName(function)
		}
	}
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			for i := range min(len(n.Names), len(n.Values)) {
				follow(n.Names[i], n.Values[i])
			}
		case *ast.AssignStmt:
			for i := range min(len(n.Lhs), len(n.Rhs)) {
				follow(n.Lhs[i], n.Rhs[i])
			}
		case *ast.KeyValueExpr:
			follow(n.Key, n.Value)
		}
	}
}

func isCalledWithTrue(m mention) bool {
	c := m.call()
	return c != nil && len(c.Args) == 1 && m.file.info.Types[c.Args[0]].Value == constant.MakeBool(true)
}

// isOnNewStream reports whether a method is called as in json.NewDecoder(r).Decode(v).
func isOnNewStream(m mention) bool {
	selector, isSelected := m.expr.(*ast.SelectorExpr)
	if !isSelected || m.call() == nil {
		return false
	}
	receiver, isCall := selector.X.(*ast.CallExpr)
	return isCall && inEncodingJSON(m.file.objectOf(receiver.Fun))
}

// layoutsOf returns the layouts that the last two arguments of a call, its prefix and its
// indent, may have. Unless both are constants, that is all of them. The call may be nil.
func layoutsOf(info *types.Info, c *ast.CallExpr) []call.Layout {
	if c == nil || len(c.Args) < 2 {
		return call.Layouts()
	}
	prefix, isPrefixKnown := constantString(info, c.Args[len(c.Args)-2])
	indent, isIndentKnown := constantString(info, c.Args[len(c.Args)-1])
	if !isPrefixKnown || !isIndentKnown {
		return call.Layouts()
	}
	var layouts []call.Layout
	if prefix+indent == "" {
		layouts = append(layouts, call.NoIndent)
	}
	if strings.Trim(indent, " ") != "" {
		layouts = append(layouts, call.Tabs)
	}
	if prefix != "" {
		layouts = append(layouts, call.BlankPrefix)
	}
	if strings.Trim(prefix+indent, " \t") != "" {
		layouts = append(layouts, call.Text)
	}
	return layouts
}

func constantString(info *types.Info, expr ast.Expr) (text string, isConstant bool) {
	value := info.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}
