package swap

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

const counterName = "marshalbenchCounter"

// Counting is like [Program.Rewrite], but each site is wrapped in the function
// Wrap of the package counter, which gets the site's index and what stands there.
func (p *Program) Counting(to catalog.RewriteRules, counter string) Rewrite {
	return p.rewrite(to, counter).Rewrite
}

// count returns the source that stands for a site whose calls are counted.
func (h *helpers) count(site int, source string) string {
	name := fmt.Sprint("marshalbenchSite", site)
	h.sources[name] = fmt.Sprintf("var $%s = $%s.Wrap(%d, %s)", name, counterName, site, source)
	return "$" + name
}
