package swap

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// keptUses has the uses that a rewrite leaves although the library could take them over, by their ends.
type keptUses map[token.Pos]keepReason

func (kept keptUses) has(u use) bool {
	_, isKept := kept[u.expr.End()]
	return isKept
}

// streamStays reports whether a group of streams has an obstacle, or is kept.
func (r *rewriter) streamStays(node streamNode) bool {
	if _, isBlocked := r.obstacleFor(node); isBlocked {
		return true
	}
	streams := r.program.streams
	for end := range r.kept {
		other, isTraced := streams.nodeByUse[end]
		if isTraced && streams.root(other) == streams.root(node) && !r.kept.leavesGroup(*r.program.useByEnd[end]) {
			return true
		}
	}
	return false
}

// A fileUse is a use with the file that it is in.
type fileUse struct {
	use
	file *file
}

// A keeper applies a [Selection] to the uses that the library could take over.
type keeper struct {
	rewriter *rewriter
	program  *Program
	// kept has the uses that are kept so far.
	kept keptUses
}

// findKept decides which uses stay as they are. It needs the rewriter's obstacles.
func (r *rewriter) findKept() keptUses {
	selection := r.selection
	if !selection.ForMerging && len(selection.Keep) == 0 && len(selection.Incompatible) == 0 && len(selection.Dirs) == 0 {
		return nil
	}
	k := &keeper{rewriter: r, program: r.program, kept: keptUses{}}
	k.keepPlaces(selection)
	if selection.ForMerging && !selection.WithTests {
		k.keepTests()
	}
	k.decideStreams()
	if selection.ForMerging {
		k.keepCallsWithPrivateTypes()
		k.decideStreams()
	}
	// Whose error a check sees depends on which calls are swapped, so the types come last.
	groups := r.program.findTypeGroups()
	for _, group := range groups {
		k.decideTogether(group.uses)
	}
	if selection.ForMerging {
		k.keepForeignTypes(groups)
	}
	return k.kept
}

// canSwap reports whether the library could take a use over, whatever the selection keeps.
func (r *rewriter) canSwap(u use) bool {
	_, isBlocked := r.obstacleForUse(u)
	return !isBlocked && r.takesOver(u)
}

// followsValue reports whether a use is a method that is swapped without an edit, when its value is.
func (r *rewriter) followsValue(u use) bool {
	return u.form == apiMethod && !r.bypasses(u.variable) || u.isStreamMethod() && !r.rules.ReplacesMethod(u.name)
}

// swaps reports whether a use is swapped, as far as has been decided.
func (k *keeper) swaps(u use) bool { return !k.kept.has(u) && k.rewriter.canSwap(u) }

// keep keeps a use, unless it stays already.
func (k *keeper) keep(u use, why keepReason) {
	if k.swaps(u) {
		k.kept[u.expr.End()] = why
	}
}

// keepPlaces keeps the uses that the selection rules out by where they are.
func (k *keeper) keepPlaces(selection Selection) {
	for _, f := range k.program.files {
		isOutside := len(selection.Dirs) > 0 && !slices.Contains(selection.Dirs, filepath.Dir(f.path))
		isGenerated := selection.ForMerging && ast.IsGenerated(f.syntax)
		for _, u := range f.uses {
			incompatible := lists.Find(selection.Incompatible, func(call IncompatibleCall) bool { return call.has(f, u) })
			switch {
			case slices.ContainsFunc(selection.Keep, func(place Place) bool { return place.has(f, u) }):
				k.keep(u, keepReason{code: keptByUser})
			case incompatible != nil:
				k.keep(u, keepReason{code: keptIncompatible, name: incompatible.Type})
			case isOutside:
				k.keepUnedited(fileUse{use: u, file: f}, keptOutsidePackages)
			case isGenerated:
				k.keepUnedited(fileUse{use: u, file: f}, keptGenerated)
			}
		}
	}
}

// keepUnedited keeps a use in code that should not be edited, if it would be.
func (k *keeper) keepUnedited(u fileUse, code keepCode) {
	// Other libraries would write such a type as a string, so it cannot stay behind on its own.
	mustFollow := k.program.isPrivateType(u.use) && code != keptOutsidePackages
	leavesVariable := code == keptTest && u.canLeaveVariable()
	if leavesVariable || !mustFollow && !k.rewriter.followsValue(u.use) {
		k.keep(u.use, keepReason{code: code})
	}
}

func (k *keeper) decideStreams() {
	for _, group := range k.streamGroups() {
		k.decideTogether(group)
	}
}

// streamGroups returns the uses in each group of streams.
func (k *keeper) streamGroups() [][]fileUse {
	streams := k.program.streams
	var uses []fileUse
	for _, f := range k.program.files {
		for _, u := range f.uses {
			if _, isStream := streams.nodeByUse[u.expr.End()]; isStream && !k.kept.leavesGroup(u) {
				uses = append(uses, fileUse{use: u, file: f})
			}
		}
	}
	return lists.GroupBy(uses, func(u fileUse) streamNode { return streams.root(streams.nodeByUse[u.expr.End()]) })
}

// decideTogether keeps all or none of some uses, which share values and so compile only with one library.
func (k *keeper) decideTogether(group []fileUse) {
	kept := lists.Filter(group, func(u fileUse) bool { return k.kept.has(u.use) })
	if len(kept) == 0 {
		return
	}
	cause := lists.Find(kept, func(u fileUse) bool { return !givesWay(u.file, k.kept[u.expr.End()].code) })
	isNeeded := slices.ContainsFunc(group, func(u fileUse) bool {
		return k.swaps(u.use) && !u.file.isTest() && !k.rewriter.followsValue(u.use)
	})
	if cause == nil && isNeeded {
		for _, u := range kept {
			delete(k.kept, u.expr.End())
		}
		return
	}
	if cause == nil {
		cause = &kept[0]
	}
	origin := k.program.siteOf(cause.use)
	for _, u := range group {
		k.keep(u.use, keepReason{code: keptWithOther, origin: &origin})
	}
}

// givesWay reports whether a use that is kept for some reason is swapped after all, if other code needs that. A
// generated file or a package's own test gives way. An external test does not, since it stands for the package's callers.
func givesWay(f *file, code keepCode) bool {
	return code == keptGenerated || code == keptTest && !strings.HasSuffix(f.syntax.Name.Name, "_test")
}

// keepForeignTypes keeps the types that come from code which is not swapped: those in the
// declarations of a dependency, and those in checks that see no error of a swapped call.
func (k *keeper) keepForeignTypes(groups []typeGroup) {
	tracer := k.program.newErrorTracer(k.swaps)
	for _, group := range groups {
		why := keepReason{code: keptForDependency, name: group.dependency}
		if group.dependency == "" {
			sources := tracer.sourcesOf(group)
			if len(sources.swapped) > 0 || len(sources.staying) == 0 {
				continue
			}
			why = keepReason{code: keptErrorCheck, name: sources.staying[0].name}
		}
		for _, u := range group.uses {
			k.keep(u.use, why)
		}
	}
}
