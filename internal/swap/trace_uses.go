package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// traceUse records what a use of a traced type, or of its constructor or method, requires.
func (t *tracer) traceUse(u use, stack []ast.Node) {
	if kind, ok := t.kindOfUse(u); ok {
		t.traceUseOfKind(u, kind, stack)
	}
	if u.form == apiMethod && !u.isCallThroughPreset() {
		t.traceAPIMethod(u, stack)
	}
}

// kindOfUse returns the traced type that a use names, makes or has a method of.
func (t *tracer) kindOfUse(u use) (kind streamKind, isTraced bool) {
	kind = streamKind{library: u.library, name: u.name}
	switch {
	case u.isStreamMethod():
		kind.name, _, _ = strings.Cut(u.name, ".")
	case u.isFunction:
		kind.name = strings.TrimPrefix(u.name, "New")
		return kind, kind.isStream()
	}
	return kind, kind.isStream() || kind.isAPI() || slices.Contains(t.sources.named(u.library).OwnTypes, kind.name)
}

func (t *tracer) traceUseOfKind(u use, kind streamKind, stack []ast.Node) {
	r := requirement{node: enclosingNode(kind, stack), at: u.expr.Pos()}
	switch {
	case u.isStreamMethod():
		selector := u.expr.(*ast.SelectorExpr)
		r.at = selector.Sel.Pos()
		r.method = u.name
		r.calledDirectly = u.call() != nil && t.selectsOnStreamPointer(selector, kind)
	case u.form == apiValue && u.origins[0].isFrozen:
		r.origin = u.origins[0]
	case u.isInterfaceType():
		r.needsInterface = extendsInterface(stack)
	case u.name == kind.name && kind.isStream():
		_, throughPointer := u.parent.(*ast.StarExpr)
		r.byValue = !throughPointer
	}
	t.groups.nodeByUse[u.expr.End()] = r.node
	t.groups.require(r)
}

// selectsOnStreamPointer reports whether the x of x.Method is itself a pointer to
// the stream, or its interface, so that x.Method(v) can be written as function(x, v).
func (t *tracer) selectsOnStreamPointer(selector *ast.SelectorExpr, kind streamKind) bool {
	selection := t.file.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return false
	}
	isPromoted := len(selection.Index()) > 1
	receiver := t.file.info.TypeOf(selector.X)
	return !isPromoted && t.sources.isKind(receiver, kind) && (isPointer(receiver) || types.IsInterface(receiver))
}
