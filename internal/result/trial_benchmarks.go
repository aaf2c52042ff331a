package result

// Benchmarking is what try --bench adds to a trial.
type Benchmarking struct{}
