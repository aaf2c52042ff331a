package swap

import "github.com/marshalbench/marshalbench/internal/catalog"

// An obstacle is the first requirement of a group of streams that the library does not meet.
type obstacle struct {
	reason reason
	site   Site
}

// findObstacles returns the obstacle of each group that cannot be swapped, by the group's root.
func (p *Program) findObstacles(rules catalog.RewriteRules) map[streamNode]obstacle {
	obstacles := map[streamNode]obstacle{}
	if rules.Standard {
		return obstacles // the streams keep their types
	}
	for _, required := range p.streams.requirements {
		why, unmet := required.unmetBy(rules)
		if !unmet {
			continue
		}
		root := p.streams.root(required.node)
		if _, known := obstacles[root]; !known {
			obstacles[root] = obstacle{reason: why, site: p.site(required.at, "")}
		}
	}
	return obstacles
}

// unmetBy reports whether a library fails the requirement, and if so why.
func (r requirement) unmetBy(rules catalog.RewriteRules) (reason, bool) {
	kind := r.node.kind
	unmet := func(code reasonCode, name string) (reason, bool) {
		return reason{code: code, library: rules.Library, name: name, stream: kind}, true
	}
	switch {
	case rules.Names[kind.constructor()] == "":
		return unmet(libraryLacksName, string(kind))
	case r.dependency != "":
		return unmet(dependencyNeedsStream, r.dependency)
	case r.unbuiltName != "":
		return unmet(usedByUnbuiltFile, r.unbuiltName)
	case r.byValue && rules.Names[string(kind)] == "":
		return unmet(streamIsInterface, "")
	case r.method != "" && rules.Methods[r.method] == "":
		return unmet(libraryLacksName, r.method)
	case r.method != "" && rules.Methods[r.method] != catalog.SameMethod && !r.calledDirectly:
		return unmet(methodBecomesFunction, r.method)
	case r.embedded && rules.Methods[kind.mainMethod()] != catalog.SameMethod:
		return unmet(embeddedMethodBecomesFunction, "")
	}
	return reason{}, false
}

// obstacleFor returns what keeps the group of node on encoding/json, if anything does.
func (r *rewriter) obstacleFor(node streamNode) (obstacle, bool) {
	found, ok := r.obstacles[r.program.streams.root(node)]
	return found, ok
}

// obstacleForUse is like obstacleFor. A use that does not involve a stream has no obstacle.
func (r *rewriter) obstacleForUse(u use) (obstacle, bool) {
	node, ok := r.program.streams.nodeByUse[u.expr.End()]
	if !ok {
		return obstacle{}, false
	}
	return r.obstacleFor(node)
}
