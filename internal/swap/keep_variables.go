package swap

import (
	"go/ast"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A test may call the library through a [presetVariable] of the code that it checks. The variable
// is switched, so a test that is to stay on the old library has to name the old configuration itself:
//
//	want, err := json.Marshal(order)
//
// becomes
//
//	want, err := jsoniter.ConfigFastest.Marshal(order)

// canLeaveVariable reports whether a use is a call that could name its configuration in place of a variable
// outside the tests. A stream from a frozen Config cannot, since it is traced in one group with the variable.
func (u use) canLeaveVariable() bool {
	if u.form != apiMethod || u.variable == nil || u.variable.file.isTest() {
		return false
	}
	makesStream := strings.HasPrefix(u.name, "New")
	return !makesStream || !u.variable.hasSettings()
}

// leavesVariable reports whether a use is a call in a test that stays on the old library, whatever becomes of its variable.
func (kept keptUses) leavesVariable(u use) bool {
	return kept.has(u) && kept[u.expr.End()].code == keptTest && u.canLeaveVariable()
}

// leavesGroup reports whether such a call is in the group of its variable only because that holds a frozen Config.
func (kept keptUses) leavesGroup(u use) bool {
	return kept.leavesVariable(u) && u.variable.hasSettings()
}

// nameOldConfig replaces the variable in a call with the value that it had before the switch.
func (e *editor) nameOldConfig(call use) {
	value := call.variable.value
	old := value.origins[0]
	text := e.imports.nameFor(old.source.Package, old.source.Library) + "." + value.ownName
	if old.isFrozen {
		settings := strings.Join(lists.Map(old.settings, catalog.Setting.String), ", ")
		// Without parentheses, the literal could not stand in the header of an if.
		text = "(" + text + "{" + settings + "}).Froze()"
	}
	e.replaceExpr(call.expr.(*ast.SelectorExpr).X, text)
}
