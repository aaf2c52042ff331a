package swap

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Risks lists what a rewrite leaves undone, or changes for code outside it. The risks that
// come from a library's behaviour have to be measured: see [Program.RelianceAfter].
func (p *Program) Risks(rules catalog.RewriteRules, selection Selection) []result.Risk {
	rewriter := p.newRewriter(rules, selection)
	finder := &riskFinder{program: p, rewriter: rewriter, rules: rules}
	if !rules.Standard {
		finder.checkMissingFunctions()
		finder.checkStreamRequirements()
		finder.checkExportedStreams()
	}
	finder.checkGeneratedFiles(rewriter.run().Changes)
	return result.SortRisks(finder.risks)
}

// A riskFinder compares a program with a library's rewrite rules.
type riskFinder struct {
	program  *Program
	rewriter *rewriter
	rules    catalog.RewriteRules
	risks    []result.Risk
}

// add records a risk at pos, where name is used. The remaining arguments word its reason.
func (r *riskFinder) add(kind result.RiskKind, pos token.Pos, name, format string, args ...any) {
	site := r.program.site(pos, name).Site
	site.Reason = fmt.Sprintf(format, args...)
	r.risks = append(r.risks, result.Risk{Kind: kind, Site: site})
}

// checkMissingFunctions reports the functions that the library lacks, except in test files.
func (r *riskFinder) checkMissingFunctions() {
	for _, f := range r.program.files {
		for _, u := range f.uses {
			if u.isFunction && r.rules.Names[u.name] == "" && !f.isTest() {
				r.add(result.MissingAPI, u.expr.Pos(), "json."+u.name,
					"%s lacks it, so it stays on encoding/json", r.rules.Library)
			}
		}
	}
}

// checkStreamRequirements reports the dependencies and missing methods that keep streams on encoding/json.
func (r *riskFinder) checkStreamRequirements() {
	for _, required := range r.program.streams.requirements {
		kind := required.node.kind
		name := "json." + cmp.Or(required.method, string(kind))
		hasStream := r.rules.Names[kind.constructor()] != ""
		switch {
		case required.dependency != "":
			r.add(result.PublicStream, required.at, name,
				"%s is in a dependency, so this one stays on encoding/json", required.dependency)
		case required.method != "" && hasStream && r.rules.Methods[required.method] == "":
			r.add(result.MissingAPI, required.at, name,
				"%s lacks it, so the %s stays on encoding/json", r.rules.Library, kind)
		}
	}
}

// checkExportedStreams reports the streams in the program's API, whose callers may be outside the scope.
func (r *riskFinder) checkExportedStreams() {
	for _, exported := range r.program.streams.exported {
		node := exported.node
		if _, stays := r.rewriter.obstacleFor(node); stays {
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a json.%s in its type, which stays on encoding/json, and with it whatever callers do there",
				node.kind)
		} else {
			r.add(result.PublicStream, node.pos, exported.name,
				"it has a json.%s in its type, which becomes that of %s; code outside the swap that uses it stops compiling",
				node.kind, r.rules.Library)
		}
	}
}

func (r *riskFinder) checkGeneratedFiles(changes []Change) {
	for _, change := range changes {
		if f := r.program.fileByPath[change.Path]; f != nil && ast.IsGenerated(f.syntax) {
			r.add(result.GeneratedFile, f.syntax.Package, "package "+f.syntax.Name.Name,
				"the file is generated, and generating it again undoes the swap")
		}
	}
}
