package swap

import "go/token"

// keptUses has the uses that a rewrite leaves although the library could take them over. It maps
// the end of a use to its site, with the reason. The site is nil if the use is not to be listed.
type keptUses map[token.Pos]*Site

// findKept decides which uses stay as they are. It needs the rewriter's obstacles.
func (r *rewriter) findKept() keptUses { return keptUses{} }

// keeps reports whether a use stays as it is, and lists it among the places that stayed.
func (r *rewriter) keeps(kept keptUses, u use) bool {
	site, isKept := kept[u.expr.End()]
	if site != nil {
		r.result.Stayed = append(r.result.Stayed, *site)
	}
	return isKept
}
