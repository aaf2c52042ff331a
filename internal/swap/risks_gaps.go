package swap

import (
	"cmp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// checkGaps reports what the new library cannot take over, and the types that change for code outside the swap.
func (r *riskFinder) checkGaps() {
	for _, f := range r.program.files {
		for _, u := range f.uses {
			if !f.isTest() && r.leaves(u.library) && !r.rewriter.isSetUpEarlier(u) {
				r.checkUse(f, u)
				r.checkForeignFields(f, u)
			}
			if !f.isTest() {
				r.checkOmittedEscaping(u)
				r.checkOverriddenOptions(u)
			}
		}
	}
	r.checkStreamRequirements()
	r.checkExportedStreams()
}

// leaves reports whether the rewrite switches from a library to another.
func (r *riskFinder) leaves(library string) bool {
	return r.rewriter.selects(library) && library != r.rules.Library
}

// title is what a sentence calls the new library.
func (r *riskFinder) title() string { return libraryTitle(r.rules.Library) }

func (r *riskFinder) checkUse(f *file, u use) {
	switch {
	case r.rewriter.isBypassedRegistration(u):
		why, _ := r.rewriter.whyStays(u)
		r.add(result.OtherBehavior, u.expr.Pos(), u.label(), "%s", why)
	case u.isFunction && r.rules.Names[u.name] == "":
		r.add(result.MissingAPI, u.expr.Pos(), u.label(), "%s lacks it, so it stays on %s", r.title(), libraryTitle(u.library))
	case u.library != standardLibrary && isErrorType(u.object) && r.rewriter.replacementName(u) == "":
		r.add(result.ErrorCheck, u.expr.Pos(), u.label(), "it stays, and the calls that are switched to %s do not return it", r.title())
	case r.program.isPrivateType(u) && !r.rewriter.isSwapped(u):
		if r.rewriter.selection.ForMerging && f.isInTypeDeclaration(u.expr.Pos()) {
			return // every call that may meet it stays too
		}
		r.add(result.OtherBehavior, u.expr.Pos(), u.label(),
			"it stays, and only %s knows this type; the calls that are switched to %s write it as a string", u.library, r.title())
	}
}

// isBypassedRegistration reports whether a use registers a codec or an extension
// for the whole process, with a library that the rewrite leaves.
func (r *rewriter) isBypassedRegistration(u use) bool {
	if !u.isFunction || isMethod(u.object) || u.library == r.rules.Library {
		return false
	}
	return r.program.sources.named(u.library).Registers(u.object.Name())
}

// registeredFor returns the type or field that a call registers a codec for, or "".
// jsoniter takes these as strings, in the first arguments.
func (p *Program) registeredFor(u use) string {
	call := u.call()
	if call == nil {
		return ""
	}
	var names []string
	for _, argument := range call.Args {
		if name, ok := constantString(p.fileAt(call.Pos()).info, argument); ok {
			names = append(names, name)
		}
	}
	return strings.Join(names, ".")
}

// checkStreamRequirements reports the dependencies and missing methods that keep streams on the old library.
func (r *riskFinder) checkStreamRequirements() {
	for _, required := range r.program.streams.requirements {
		kind := required.node.kind
		name := displayName(kind.library, cmp.Or(required.method, kind.name))
		hasStream := kind.isStream() && r.rules.Names[kind.constructor()] != ""
		switch {
		case !r.leaves(kind.library):
		case required.dependency != "":
			r.add(result.PublicStream, required.at, name,
				"%s is in a dependency, so this one stays on %s", required.dependency, libraryTitle(kind.library))
		case required.method != "" && hasStream && r.rules.Methods[required.method] == "":
			r.add(result.MissingAPI, required.at, name,
				"%s lacks it, so the %s stays on %s", r.title(), kind.name, libraryTitle(kind.library))
		}
	}
}

// checkExportedStreams reports the traced types in the program's API, whose callers may be outside the scope.
func (r *riskFinder) checkExportedStreams() {
	for _, exported := range r.program.streams.exported {
		node := exported.node
		stays := r.rewriter.streamStays(node)
		switch {
		case !r.leaves(node.kind.library), stays && node.kind.isData():
		case stays:
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a %s in its type, which is not swapped, so its callers still use %s",
				node.kind, libraryTitle(node.kind.library))
		case node.kind.isAPI() && r.rules.Preset == nil:
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a %s in its type, which becomes an interface with only %s; "+
					"code outside the swap that needs more stops compiling",
				node.kind, strings.Join(r.rewriter.apiMethods, ", "))
		case node.kind.isData():
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a %s in its type, which becomes another type; code outside the swap that names it stops compiling",
				node.kind)
		default:
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a %s in its type, which becomes that of %s; code outside the swap that uses it stops compiling",
				node.kind, r.title())
		}
	}
}
