package gotool

// KeepVersion is a modfile.VersionFixer that accepts every version as it is
// written. It leaves the versions in a go.mod or go.work for the go command to judge.
func KeepVersion(_, version string) (string, error) { return version, nil }
