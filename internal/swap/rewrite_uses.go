package swap

import (
	"go/ast"
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// This file decides whether each use is swapped, and lists it.

// replaceUse returns the replacement for a use, or false if its source stays as it
// is. It lists the use among the swapped sites or those that stayed.
func (r *rewriter) replaceUse(u use) (replacement, bool) {
	if r.isKept(u) {
		losesVariable := r.kept.leavesVariable(u) && r.variableChanges[u.variable] != variableStays
		return replacement{use: u, style: nameOldConfig}, losesVariable
	}
	if !r.isSwapped(u) {
		if why, isListed := r.whyStays(u); isListed {
			r.result.Stayed = append(r.result.Stayed, r.program.siteOf(u).because(why))
		}
		return replacement{}, false
	}

	replaced, changes := r.applyRules(u)
	replaced.siteIndex = len(r.result.Sites)
	// An API that the code only hands on stands for the calls that are made elsewhere.
	if u.isFunction || u.form == apiValue && !u.origins[0].isCalled {
		r.result.Sites = append(r.result.Sites, r.program.siteOf(u))
	}

	change := r.variableChanges[u.variable]
	switch {
	case r.removes(u):
		return replacement{use: u, style: deleteVariable}, true
	case u.form == apiValue && u.variable != nil && change == variableStays:
		return replacement{}, false
	case u.form == apiMethod && (!changes || change == variableGetsNewValue):
		return r.receiverCounter(replaced), r.isCounting()
	}
	return replaced, changes
}

// isSwapped reports whether a use works with the new library after the rewrite, and did not before.
func (r *rewriter) isSwapped(u use) bool { return !r.isKept(u) && r.canSwap(u) }

// takesOver reports whether the rules give a use to the new library, unless an obstacle or a kept use prevents that.
func (r *rewriter) takesOver(u use) bool {
	if !r.selects(u.library) || r.isSettled(u) {
		return false
	}
	// The methods of a value that is swapped may need no change. If one is missing, that is an obstacle.
	followsValue := u.isStreamMethod() || u.form == apiMethod && !r.bypasses(u.variable)
	_, changes := r.applyRules(u)
	return changes || followsValue
}

// isFree reports whether neither the selection nor an obstacle keeps a use as it is.
func (r *rewriter) isFree(u use) bool {
	_, isBlocked := r.obstacleForUse(u)
	return r.selects(u.library) && !r.isKept(u) && !isBlocked
}

// swapsAt reports whether the code at expr, which refers to something in a JSON library, meets
// the new library after the rewrite. A function does if it is swapped. A type, a field or
// a method of a stream does unless it belongs to code that stays.
func (r *rewriter) swapsAt(expr ast.Expr) bool {
	u := r.program.useByEnd[expr.End()]
	switch {
	case u == nil:
		return true
	case r.isSetUpEarlier(*u), r.isOfReusedPackage(*u):
		return false
	case u.isFunction:
		return r.isSwapped(*u)
	}
	_, isBlocked := r.obstacleForUse(*u)
	isKeptMethod := u.isStreamMethod() && r.isKept(*u)
	return r.selects(u.library) && !isBlocked && !isKeptMethod
}

func (r *rewriter) selects(library string) bool { return r.selection.Selects(library) }

func (r *rewriter) isKept(u use) bool { return r.kept.has(u) }

// isSettled reports whether a use already is what the rules ask for.
func (r *rewriter) isSettled(u use) bool {
	switch {
	case r.isSetUpEarlier(u), r.isOfReusedPackage(u):
		return true
	case u.library != r.rules.Library:
		return false
	case u.isStreamMethod():
		return !r.rules.ReplacesMethod(u.name)
	case u.form == packageMember && r.rules.Names[u.name] == "$"+r.rules.DropIn+"."+u.name:
		return true
	}
	return !slices.ContainsFunc(u.origins, func(o *origin) bool { return !r.hasWantedConfig(o) })
}

// hasWantedConfig reports whether an origin in the new library has the configuration of the rules. A Config with
// settings of its own has it if the rewrite would add none, because it mentions each setting of the preset.
func (r *rewriter) hasWantedConfig(o *origin) bool {
	if !o.isCustom {
		return r.rules.HasConfig(o.config)
	}
	needed, _ := r.rules.CarryOver(o.source, o.settings)
	return (len(needed) > 0 || r.rules.ID.Options != "") && len(r.rules.Preset.Missing(o.settings)) == 0
}

// whyStays returns the reason why a use is not swapped, if the user should see it.
func (r *rewriter) whyStays(u use) (why reason, isListed bool) {
	isCallOrValue := u.isFunction || u.form == apiValue
	if r.isSettled(u) {
		return reason{}, false
	}
	if !r.selects(u.library) {
		// A shared package is listed as a whole.
		return reason{code: libraryNotSelected, from: u.library}, isCallOrValue && u.library != SharedSource
	}
	// Other names matter too, since they keep the old library in go.mod. But the
	// types of streams and APIs are known from the functions and values that stay.
	isCovered := u.isStreamMethod() || slices.Contains([]string{"Decoder", "Encoder", apiType, "Config"}, u.name)
	isListed = isCallOrValue || u.library != standardLibrary && !isCovered

	if blocked, ok := r.obstacleForUse(u); ok {
		why = blocked.reason
		// If the library has this very function, the reader needs to see where the obstacle is.
		if r.replacementName(u) != "" && !blocked.site.onSameLine(r.program.siteOf(u)) {
			why.origin = &blocked.site
		}
		return why, isListed
	}
	switch {
	case u.library == r.rules.Library:
		return reason{code: usesSameLibrary, library: u.library}, u.operation() != ""
	case r.isBypassedRegistration(u):
		return reason{code: registrationIsBypassed, library: r.rules.Library, name: r.program.registeredFor(u)}, true
	}
	return reason{code: libraryLacksName, library: r.rules.Library, name: u.name}, isListed
}

// replacementName returns the rule for a use's name, or "". It is a template, as in [catalog.RewriteRules].
func (r *rewriter) replacementName(u use) string {
	if template := r.rules.Names[u.name]; template != "" {
		return template
	}
	source := r.program.sources.named(u.library)
	if template := r.rules.OwnTypes[u.name]; template != "" && slices.Contains(source.OwnTypes, u.name) {
		return template
	}
	if slices.Contains(source.StandardTypes, u.name) {
		return "$" + catalog.StandardImport + "." + u.name
	}
	return ""
}
