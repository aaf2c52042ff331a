package audit

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
)

var modulesDir = flag.String("modules", "", "keep the generated modules in this `directory`, as gen1, gen100 and gen1000")

// generatedModule writes a module with the given number of structs, and returns its directory.
func generatedModule(tb testing.TB, structCount int) string {
	parent := *modulesDir
	if parent == "" {
		parent = tb.TempDir()
	}
	dir := filepath.Join(parent, fmt.Sprint("gen", structCount))
	writeGeneratedModule(tb, dir, structCount)
	return dir
}

// TestGeneratedModules keeps the benchmark's input working. It also makes modules for profiling by hand:
//
//	go test ./test/audit -run GeneratedModules -modules /tmp/modules
func TestGeneratedModules(t *testing.T) {
	if testing.Short() {
		t.Skip("this builds and tests three modules")
	}
	for _, structCount := range []int{1, 100, 1000} {
		cmd := exec.CommandContext(t.Context(), "go", "test", "./...")
		cmd.Dir = generatedModule(t, structCount)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%d structs: %v\n%s", structCount, err, out)
		}
	}
}

func TestGeneratedStructsHaveSevenFieldsOnAverage(t *testing.T) {
	fields := 0
	for _, s := range generateStructs(1000) {
		fields += len(s.fields)
	}
	if fields != 7000 {
		t.Errorf("1000 structs have %d fields", fields)
	}
}
