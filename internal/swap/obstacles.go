package swap

import (
	"go/token"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// An obstacle is the first requirement of a group of streams that the library does not meet.
type obstacle struct {
	reason reason
	site   Site
}

// findObstacles finds the obstacle of each group that cannot be swapped.
func (r *rewriter) findObstacles() {
	for _, required := range r.program.streams.requirements {
		if why, unmet := required.unmetBy(r.rules); unmet {
			r.block(required.node, required.at, why)
		}
	}
	r.blockSharedStreams()
}

// block gives the group of a node an obstacle, unless it has one.
func (r *rewriter) block(node streamNode, at token.Pos, why reason) {
	root := r.program.streams.root(node)
	if _, known := r.obstacles[root]; !known {
		r.obstacles[root] = obstacle{reason: why, site: r.program.site(at, "")}
	}
}

// unmetBy reports whether a library fails the requirement, and if so why.
func (r requirement) unmetBy(rules catalog.RewriteRules) (reason, bool) {
	kind := r.node.kind
	unmet := func(code reasonCode, name string) (reason, bool) {
		return reason{code: code, library: rules.Library, from: kind.library, name: name, stream: kind.name}, true
	}
	switch {
	case kind.isStream() && rules.Names[kind.constructor()] == "":
		return unmet(libraryLacksName, kind.name)
	case r.extended || r.method == kind.method(registerExtension):
		return unmet(configHasExtension, "")
	case r.origin != nil && r.origin.literal == nil:
		return unmet(settingsAreUnknown, "")
	case rules.ReplacesMethod(r.method) && !r.calledDirectly:
		return unmet(methodBecomesFunction, r.method)
	case r.embedded && kind.isStream() && rules.ReplacesMethod(kind.mainMethod()):
		return unmet(embeddedMethodBecomesFunction, "")
	case kind.library == rules.Library:
		return reason{}, false // the value keeps its type
	case r.dependency != "":
		return unmet(dependencyNeedsStream, r.dependency)
	case r.unbuiltName != "":
		return unmet(usedByUnbuiltFile, r.unbuiltName)
	case r.needsInterface:
		return unmet(codeNeedsInterface, "")
	case r.duplicateCase:
		return unmet(caseWouldRepeat, "")
	case r.byValue && rules.Names[kind.name] == "":
		return unmet(streamIsInterface, "")
	case r.method != "" && rules.Methods[r.method] == "":
		return unmet(libraryLacksName, strings.TrimPrefix(r.method, apiType+"."))
	case r.embedded && (kind.isData() || kind.isAPI() && rules.Preset == nil):
		return unmet(embeddedTypeWouldChange, "")
	case r.origin != nil:
		if _, lost := rules.CarryOver(r.origin.source, r.origin.settings); len(lost) > 0 {
			return unmet(settingWouldBeLost, lost[0].String())
		}
	}
	return reason{}, false
}

// obstacleFor returns what keeps the group of node as it is, if anything does.
func (r *rewriter) obstacleFor(node streamNode) (obstacle, bool) {
	found, ok := r.obstacles[r.program.streams.root(node)]
	return found, ok
}

// obstacleForUse is like obstacleFor. A use that does not involve a stream has no obstacle.
func (r *rewriter) obstacleForUse(u use) (obstacle, bool) {
	if blocked, ok := r.blockedCalls[u.expr.End()]; ok {
		return blocked, true
	}
	node, ok := r.program.streams.nodeByUse[u.expr.End()]
	if !ok {
		return obstacle{}, false
	}
	return r.obstacleFor(node)
}
