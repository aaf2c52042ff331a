package catalog

// StandIn is another name for [RewriteRules].
type StandIn = RewriteRules

// StandIn is another name for [Candidate.RewriteRules].
func (c Candidate) StandIn(standardV2 bool) (RewriteRules, error) { return c.RewriteRules(standardV2) }

// CanStandIn is another name for [Candidate.CanRewrite].
func (c Candidate) CanStandIn() bool { return c.CanRewrite() }
