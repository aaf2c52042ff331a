package calibration

import (
	"flag"
	"path/filepath"
	"testing"
)

var releaseCommit = flag.String("release", "6aff55a", "the `commit` with whose binary the speed is compared")

// release builds the release from the repository's history, and returns the path of its binary.
func (t tools) release() string {
	dir := t.b.TempDir()
	source := filepath.Join(dir, "source")
	binary := filepath.Join(dir, "release.exe")
	t.run("git", "clone", "--shared", "--no-checkout", "../..", source)
	t.run("git", "-C", source, "checkout", *releaseCommit)
	t.run("go", "-C", source, "build", "-o", binary, ".")
	return binary
}

// reportAtMost reports a figure that should not be above its target.
func reportAtMost(b *testing.B, name string, figure, target float64) {
	b.Helper()
	reportBesideTarget(b, name, figure, "at most", target, figure <= target)
}

// reportAtLeast reports a figure that should not be below its target.
func reportAtLeast(b *testing.B, name string, figure, target float64) {
	b.Helper()
	reportBesideTarget(b, name, figure, "at least", target, figure >= target)
}

// reportBesideTarget does not fail the benchmark, since a busy machine can miss any target.
func reportBesideTarget(b *testing.B, name string, figure float64, bound string, target float64, isMet bool) {
	b.Helper()
	outcome := "met"
	if !isMet {
		outcome = "MISSED"
	}
	b.ReportMetric(figure, name)
	b.Logf("%s: %.3g, target %s %.3g: %s", name, figure, bound, target, outcome)
}
