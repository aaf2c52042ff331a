package result

// PatchEffects are what a switch does to code that the trial does not rewrite.
type PatchEffects struct {
	// DependentModules are the directories of the repository's other modules that are built from a
	// module which the switch changes, through a replace directive. Their tests are not run.
	DependentModules []string `json:"dependent_modules,omitempty"`
}

// The kinds of risk where the errors of swapped calls meet code that is not swapped.
const (
	PublicError     RiskKind = "public-error"
	MixedErrorCheck RiskKind = "mixed-error-check"
)

// A PatchCheck says what is known about a patch without running a test, and what is left to do.
type PatchCheck struct {
	// Root is the directory in which git apply takes the patch. It is empty if there is no patch.
	Root string
	// Updated are the directories of the dependent modules whose go.mod and go.sum are in the patch.
	Updated []string
	// Unfinished are the modules whose go.mod and go.sum are left to the user.
	Unfinished []UnfinishedModule
	// AlreadyBroken are the packages that do not build without the patch either.
	AlreadyBroken []string
}

// An UnfinishedModule needs a command to be run in it after a patch.
type UnfinishedModule struct {
	Dir string
	// Vendor is the command that makes its vendor directory anew, if it has one.
	Vendor string
	// Error is what the go command said, if it could not update the module.
	Error string
}
