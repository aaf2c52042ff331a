package swap

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/framework"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// keepTests keeps the tests that may run swapped code, with their helpers. If their own calls were
// swapped too, what they expect would change along with what they get, and they could not fail.
//
// Any other test would try nothing if it stayed. Its calls stand in for the module's, so they are
// swapped. So are those of a benchmark, which is there to time them.
func (k *keeper) keepTests() {
	declarations := k.program.linkDeclarations()
	frameworks := lists.Map(framework.All(), func(f framework.Framework) string { return f.Module })
	swapped := lists.Filter(declarations, func(d *declaration) bool {
		// The switch may reach a framework's calls through a build tag or a setting.
		return k.isSwappedCode(d) || d.file.refersToPackage(d.node, frameworks...)
	})
	if len(swapped) > 0 {
		swapped = append(swapped, lists.Filter(declarations, (*declaration).leavesTest)...)
	}
	mayRunSwapped := reachable(swapped, func(d *declaration) []*declaration { return d.usedBy })
	tests := lists.Filter(mayRunSwapped, (*declaration).isTest)
	withHelpers := reachable(tests, func(d *declaration) []*declaration {
		return lists.Filter(d.refersTo, (*declaration).isTestCode)
	})
	for _, d := range withHelpers {
		for _, u := range d.uses() {
			k.keepUnedited(fileUse{use: u, file: d.file}, keptTest)
		}
	}

	// A file is not edited for the types of encoding/json alone. Those of another library would keep it in go.mod.
	for _, f := range k.program.files {
		if f.isTest() && !slices.ContainsFunc(f.uses, k.swapsCall) {
			for _, u := range f.uses {
				if u.library == standardLibrary {
					k.keepUnedited(fileUse{use: u, file: f}, keptTest)
				}
			}
		}
	}
}

// isSwappedCode reports whether the swap changes what a declaration other than a test does, or its public type.
func (k *keeper) isSwappedCode(d *declaration) bool {
	return !d.isTestCode() && slices.ContainsFunc(d.uses(), func(u use) bool {
		// A call through a preset variable counts where it is made, and not where the variable is declared.
		isVariable := u.form == apiValue && u.variable != nil
		return k.swapsCall(u) && !isVariable || d.names[0].IsExported() && k.changesType(u)
	})
}

// swapsCall reports whether a use is swapped, and is a call or the configuration for some.
func (k *keeper) swapsCall(u use) bool {
	return (u.isFunction || u.isStreamMethod() || u.form == apiValue) && k.swaps(u)
}

// changesType reports whether a use names a stream or an error, and will name another type after the swap.
func (k *keeper) changesType(u use) bool {
	_, isStream := k.program.streams.nodeByUse[u.expr.End()]
	return (isStream || errorTypeOf(u) != nil) && k.swaps(u)
}
