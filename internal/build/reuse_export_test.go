package build

// Built returns the number of workers that were built in this run and can be kept.
func (r *Reuse) Built() int { return len(r.fresh) }

// Source returns the hash that must stay the same for a worker to be reused.
func (r *Reuse) Source() string { return r.source }
