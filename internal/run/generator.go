package run

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// addGeneratorFailures warns of each candidate whose own command fails on a target that has been
// checked. If that command writes broken code, a candidate that was probed gets a hazard too.
func (d *draft) addGeneratorFailures(t target.Symbol) {
	for _, c := range d.candidates {
		if c.binary == nil {
			continue
		}
		checked := d.Check(c.id)
		probed := lists.Find(d.Ops, func(op result.Op) bool { return checked.Ops[op].Probes.Compared() })
		for _, failure := range c.binary.GeneratorFailures(t) {
			args := &result.WarningArgs{Target: t.Name, Candidates: []candidate.ID{c.id}, Obstacle: failure.Obstacle}
			d.warn(result.Warning{Code: result.GeneratorFails, Args: args})
			if failure.Written != "" && probed != nil {
				checked.Add(result.Finding{
					Source: result.FromProbe, Op: *probed, Kind: result.Rejects, Cause: cause.GeneratedCodeBroken,
					Input: t.Name, Want: failure.Corrected, Got: failure.Written,
				})
			}
		}
	}
}
