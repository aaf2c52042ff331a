package calibration

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
)

// BenchmarkFirstRun runs bench on the example from empty caches, with this tree's binary and with the release's
// in turns. It needs the module proxy, and each iteration takes some minutes.
func BenchmarkFirstRun(b *testing.B) {
	t := tools{b: b, marshalbench: filepath.Join(b.TempDir(), "marshalbench.exe")}
	t.run("go", "build", "-o", t.marshalbench, "../..")
	release := t.release()

	var took, releaseTook time.Duration
	for b.Loop() {
		took += t.firstRun(t.marshalbench)
		releaseTook += t.firstRun(release)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds()/float64(b.N), "seconds")
	b.ReportMetric(releaseTook.Seconds()/float64(b.N), "release-seconds")
	reportAtMost(b, "time/release", took.Seconds()/releaseTook.Seconds(), 2.0/3)
}

// firstRun returns how long a binary takes when Go's build cache, Go's module cache and its own cache are new.
func (t tools) firstRun(binary string) time.Duration {
	caches := t.b.TempDir()
	env := append(os.Environ(),
		"GOCACHE="+filepath.Join(caches, "build"),
		"GOMODCACHE="+filepath.Join(caches, "modules"),
		build.EnvCache+"="+filepath.Join(caches, "marshalbench"),
	)
	// The go command writes modules read-only, so the benchmark's own cleanup could not remove them.
	defer func() {
		clean := exec.CommandContext(context.WithoutCancel(t.b.Context()), "go", "clean", "-modcache")
		clean.Env = env
		if output, err := clean.CombinedOutput(); err != nil {
			t.b.Errorf("%s: %v\n%s", clean, err, output)
		}
	}()

	cmd := exec.CommandContext(t.b.Context(), binary, "bench", "./examples/orders.Order", "examples/orders/testdata")
	cmd.Dir = ".."
	cmd.Env = env
	start := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.b.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return time.Since(start)
}
