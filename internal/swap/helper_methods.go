package swap

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// findAPIMethods returns the methods of the helpers that take the place of API values: those that the
// code needs. They are the same in all packages, since a value may pass from one to another.
func (r *rewriter) findAPIMethods() []string {
	isSwappedAPI := func(node streamNode) bool {
		return node.kind.isAPI() && r.selects(node.kind.library) && !r.streamStays(node)
	}
	var called []string
	for _, u := range r.program.allUses() {
		if u.form == apiMethod && !r.bypasses(u.variable) && r.isSwapped(*u) {
			called = append(called, u.name)
		}
	}
	for _, required := range r.program.streams.requirements {
		isOfCall := required.interfaceMethod == nil && r.isThroughPreset(required)
		if required.method != "" && !isOfCall && isSwappedAPI(required.node) {
			called = append(called, strings.TrimPrefix(required.method, apiType+"."))
		}
	}
	// Of code outside the swap, only the most common calls can be foreseen.
	isExported := slices.ContainsFunc(r.program.streams.exported, func(e exportedStream) bool { return isSwappedAPI(e.node) })
	if isExported || len(called) == 0 {
		called = append(called, "Marshal", "Unmarshal")
	}
	needed := r.rules.HelperMethods(called)
	for _, f := range r.program.files {
		earlier := r.rules.HelperMethods(earlierAPIMethods(f.pkg.types))
		lacksOne := slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(earlier, name) })
		if !lacksOne {
			return earlier // so that the helpers of an earlier patch can serve again
		}
	}
	return needed
}

// isThroughPreset reports whether a requirement is that of a call which is swapped on its own, without its variable.
func (r *rewriter) isThroughPreset(required requirement) bool {
	_, method, _ := strings.Cut(required.method, ".")
	u := r.program.useByEnd[required.at+token.Pos(len(method))]
	return u != nil && (u.form == packageMember || r.bypasses(u.variable))
}

// earlierAPIMethods returns the methods of the interface that an earlier patch has declared in a package.
func earlierAPIMethods(pkg *types.Package) []string {
	declared := pkg.Scope().Lookup(catalog.APIHelper)
	if declared == nil {
		return nil
	}
	var names []string
	for method := range types.NewMethodSet(declared.Type()).Methods() {
		names = append(names, method.Obj().Name())
	}
	return names
}
