package swap

import (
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
	finder.checkGaps()
	rewrite := rewriter.run()
	finder.checkOutput()
	finder.checkDropped(rewrite.Sites)
	finder.checkGeneratedFiles(rewrite.Changes)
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

func (r *riskFinder) checkGeneratedFiles(changes []Change) {
	for _, change := range changes {
		if f := r.program.fileByPath[change.Path]; f != nil && ast.IsGenerated(f.syntax) {
			r.add(result.GeneratedFile, f.syntax.Package, "package "+f.syntax.Name.Name,
				"the file is generated, and generating it again undoes the swap")
		}
	}
}
