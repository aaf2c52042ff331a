package swap

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// counterImport is the $name under which helpers refer to the package that counts calls.
const counterImport = "marshalbenchCounter"

// Counting is like [Program.Rewrite], but makes the code record which sites are
// called. Test files are left as they are.
//
// Each swapped function f is replaced with the result of Wrap(i, f), where i is
// its index in [Rewrite.Sites] and Wrap is a function of counterPackage.
func (p *Program) Counting(rules catalog.RewriteRules, selection Selection, counterPackage string) Rewrite {
	r := p.newRewriter(rules, selection)
	r.counterPackage = counterPackage
	return r.run()
}

func (r *rewriter) isCounting() bool { return r.counterPackage != "" }

// isCounted reports whether a replacement is wrapped in a counter.
func (r *rewriter) isCounted(replaced replacement) bool { return r.isCounting() && replaced.isFunction }

// addCounter adds a helper variable that holds the replacement wrapped in a
// counter, and returns the template that refers to the variable.
func (h *helperSet) addCounter(replaced replacement) string {
	name := fmt.Sprint("marshalbenchSite", replaced.siteIndex)
	h.templates[name] = fmt.Sprintf("var $%s = $%s.Wrap(%d, %s)", name, counterImport, replaced.siteIndex, replaced.template)
	return "$" + name
}

// receiverCounter returns the replacement that counts a method of an API. The receiver
// may be a local variable, so it is passed through a counted function that returns it.
func (r *rewriter) receiverCounter(replaced replacement) replacement {
	api := r.rules.Names[apiType]
	replaced.template = fmt.Sprintf("func(api %s) %s { return api }", api, api)
	replaced.style = wrapReceiver
	return replaced
}
