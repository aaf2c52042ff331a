package result

// PatchEffects are what a switch does to code that the trial does not rewrite.
type PatchEffects struct{}
