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

// A callee is a function or a method of a JSON library.
type callee struct {
	// does is the name in encoding/json, without a receiver, of what it does. label is the name that the user reads.
	does, label string
}

// calleeOf returns the callee for a function that expr refers to.
func (r *relianceFinder) calleeOf(function *types.Func, expr ast.Expr) callee {
	u := r.program.useByEnd[expr.End()]
	if u == nil {
		return callee{does: function.Name(), label: r.label(function, functionName(function))}
	}
	// Other libraries have variants, such as UnmarshalFromString and EncodeWithOption.
	for _, name := range []string{"Unmarshal", "MarshalIndent", "Marshal", "Decode", "Encode", "Valid"} {
		if strings.HasPrefix(function.Name(), name) {
			return callee{does: name, label: u.label()}
		}
	}
	return callee{does: function.Name(), label: u.label()}
}

// addFunction adds the uses for a mention of a function or a method.
func (r *relianceFinder) addFunction(m mention, called callee) {
	if called.does == string(call.SetEscapeHTML) && isCalledWithTrue(m) {
		return // that is the default
	}
	r.addCall(called, m.expr.Pos(), r.layoutsAt(m))
	r.addIgnoredError(m, called)
	if r.isOnNewStream(m) {
		r.add(reliance.OnlyCall, m.expr.Pos(), called.label)
	}
}

// addCall adds the use of a function or a method. The layouts matter only if it indents.
func (r *relianceFinder) addCall(called callee, pos token.Pos, layouts []call.Layout) {
	option := call.Option(called.does)
	r.add(reliance.Use(option), pos, called.label)
	if option == call.MarshalIndent || option == call.SetIndent || option == call.Indent {
		for _, layout := range layouts {
			r.add(reliance.Indenting(option, layout), pos, called.label)
		}
	}
}

func (r *relianceFinder) addIgnoredError(m mention, called callee) {
	decodes := called.does == "Unmarshal" || called.does == "Decode"
	if decodes && m.call() != nil && goesOnAfterError(m.file, m.call(), m.stack[:len(m.stack)-1]) {
		r.add(reliance.IgnoredError, m.expr.Pos(), called.label)
	}
}

// addIndirectCall adds the uses for a mention of something in [relianceFinder.indirect].
func (r *relianceFinder) addIndirectCall(m mention, called callee) {
	if isMethod(m.obj) {
		r.addFunction(m, called)
	} else {
		r.addIgnoredError(m, called) // the function's other uses are where the variable gets it
	}
}

// followInterfaces finds the methods of streams that are called through an interface.
func (r *relianceFinder) followInterfaces() {
	for _, required := range r.program.streams.requirements {
		method := required.interfaceMethod
		if method == nil || !r.searches(r.program.fileAt(required.at)) {
			continue
		}
		library := required.node.kind.library
		if r.rewriter != nil && (!r.rewriter.selects(library) || r.rewriter.streamStays(required.node)) {
			continue
		}
		called := callee{does: method.Name(), label: displayName(library, required.method)}
		if r.searches(r.program.declaringFile(method)) {
			r.indirect[method.Pos()] = called
		} else {
			r.addCall(called, required.at, call.Layouts()) // the calls are in a dependency
		}
	}
}

// followFunctionValues finds the variables and fields that are given a function of
// a JSON library, as in "var unmarshal = json.Unmarshal".
func (r *relianceFinder) followFunctionValues(f *file) {
	follow := func(variable, value ast.Expr) {
		function, isFunction := f.objectOf(value).(*types.Func)
		destination := f.objectOf(variable)
		if isFunction && destination != nil && r.program.sources.declaring(function) != nil && r.counts(function, value) {
			r.indirect[destination.Pos()] = r.calleeOf(function, value)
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
func (r *relianceFinder) isOnNewStream(m mention) bool {
	selector, isSelected := m.expr.(*ast.SelectorExpr)
	if !isSelected || m.call() == nil {
		return false
	}
	receiver, isCall := selector.X.(*ast.CallExpr)
	return isCall && r.program.sources.declaring(m.file.objectOf(receiver.Fun)) != nil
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
