package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// The causes for which a worker's value to encode is not the baseline's.
const (
	noSource    = "cannot build the value to encode"
	otherSource = "starts from another value than the baseline does"
)

// blamesDecoding reports whether an encode probe shows only how a deep candidate
// decodes. Its swapped unmarshalers build the value to encode, and where they
// depart from the baseline's, the decode probes say so.
func (r *round) blamesDecoding(p *player, found []discrepancy) bool {
	if !p.Check.Candidate.Deep || !slices.ContainsFunc(r.Ops, result.Op.Decodes) {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(found, func(d discrepancy) bool {
		return d.Cause == noSource || d.Cause == otherSource && !r.base.quirks.cover(r.op, d)
	})
}
