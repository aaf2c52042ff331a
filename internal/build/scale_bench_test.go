package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
)

const typesPerPackage = 100

// manyPackages returns a module whose packages are in separate internal trees, and a
// recipe for all their types. Each type is unexported and contains the one before it.
func manyPackages(t testing.TB, library string, packages int) (*userModule, build.Recipe) {
	t.Helper()
	var names []string
	source := "package model\n\ntype type0 struct{ One int }\n"
	for i := 1; i <= typesPerPackage; i++ {
		names = append(names, fmt.Sprint("type", i))
		source += fmt.Sprintf("type type%d struct{ One int; Name string; Tags []string; Next *type%d }\n", i, i-1)
	}
	var archive strings.Builder
	archive.WriteString("-- go.mod --\nmodule example.com/many\n\ngo 1.22\n")
	for i := range packages {
		fmt.Fprintf(&archive, "-- tree%d/internal/deep/internal/model/model.go --\n%s", i, source)
	}
	m := newModule(t, archive.String())
	r := m.recipe(library)
	for i := range packages {
		r.Targets = append(r.Targets, m.symbols(fmt.Sprintf("./tree%d/internal/deep/internal/model.type0", i), names...)...)
	}
	return m, r
}

func TestOneWorkerServesHundredsOfTargets(t *testing.T) {
	m, r := manyPackages(t, "std", 3)
	w := m.start(r)
	for _, symbol := range r.Targets {
		expectReads(t, w, symbol.ID(), `{"One":1,"Name":"","Tags":null,"Next":null}`)
	}
}

// Each module is in a new directory, so the go command compiles it anew.
func BenchmarkWorker(b *testing.B) {
	for _, library := range []string{"std", "easyjson"} {
		for _, packages := range []int{1, 10, 30} {
			b.Run(fmt.Sprintf("%s/%d", library, packages*typesPerPackage), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					m, r := manyPackages(b, library, packages)
					b.StartTimer()
					m.build(r)
				}
			})
		}
	}
}
