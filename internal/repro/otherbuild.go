package repro

import (
	"encoding/json"
	"go/format"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
)

// A side is the candidate or the baseline of a case.
type side struct {
	// role is "candidate" or "baseline", and id is what the user is shown.
	role, id string
	recipe   build.Recipe
	// overlayFile is the name of the file with which the go command builds the tests for a deep one.
	overlayFile string
	// swappedFolder has its swapped code, beneath the candidate's folder. The go command ignores testdata.
	swappedFolder string
}

func (c Case) sides() []side {
	baseline := c.baseline()
	return []side{
		{role: "candidate", id: c.ID, recipe: c.Recipe, overlayFile: "overlay.json", swappedFolder: "testdata"},
		{
			role: "baseline", id: baseline.ID.Title(), recipe: baseline.Recipe,
			overlayFile: "baseline-overlay.json", swappedFolder: "testdata/baseline",
		},
	}
}

// needsOwnBuild reports whether the side cannot run in the plain build that go test makes.
func (s side) needsOwnBuild() bool {
	return s.recipe.Switch != nil || s.recipe.Candidate.Toolchain != ""
}

// needsOtherBuild reports whether the candidate cannot run in the same binary as its baseline.
func (c Case) needsOtherBuild() bool { return slices.ContainsFunc(c.sides(), side.needsOwnBuild) }

// buildFunctions returns the helpers that build the tests as each side needs them.
func (c Case) buildFunctions() string {
	var b block
	for _, s := range c.sides() {
		if !s.needsOwnBuild() {
			b.line("// %sBuild returns nil, since %s runs in the plain build that go test has made.", s.role, s.id)
			b.line("func %sBuild(string) *exec.Cmd { return nil }\n", s.role)
			continue
		}
		b.line("// %sBuild returns the command that builds these tests for %s.", s.role, s.id)
		b.line("func %sBuild(binary string) *exec.Cmd {", s.role)
		overlay := ""
		if s.recipe.Switch != nil {
			b.line("// The overlay has the code with its JSON calls swapped.")
			overlay = `, "-overlay=` + s.overlayFile + `"`
		}
		b.line(`cmd := exec.Command("go", "test", "-c", "-vet=off", "-o", binary%s)`, overlay)
		if toolchain := s.recipe.Candidate.Toolchain; toolchain != "" {
			b.line(`cmd.Env = append(os.Environ(), "GOTOOLCHAIN=%s", "GOROOT=")`, toolchain)
		}
		b.line("return cmd\n}\n")
	}
	return b.String()
}

// A packageCopy is the folder with a copy of the target's package, and the name that the package has there.
// Its zero value means that there is no copy.
type packageCopy struct{ folder, name string }

// addOverlays adds the swapped code of each side that is deep, and the overlays for the tests in a folder.
func (m *module) addOverlays(folder string, c Case, copied packageCopy) error {
	for _, s := range c.sides() {
		if s.recipe.Switch == nil {
			continue
		}
		if err := m.addOverlay(folder, c, s, copied); err != nil {
			return err
		}
	}
	return nil
}

func (m *module) addOverlay(folder string, c Case, s side, copied packageCopy) error {
	swapped, err := m.builder.SwappedFiles(s.recipe.Switch)
	if err != nil {
		return err
	}
	swappedFolder := path.Join(c.folder(), s.swappedFolder)
	toTop := strings.Repeat("../", strings.Count(folder, "/")+1)
	replace := map[string]string{}
	for _, file := range swapped {
		name := path.Join(swappedFolder, "swapped", file.Name+".txt")
		m.files[name] = formatted(file.Content)
		replace[file.BuiltPath] = toTop + name

		isCopied := copied.folder != "" && filepath.Dir(file.Path) == c.target().Package.Dir && path.Ext(file.Name) == ".go"
		if isCopied {
			inCopy := path.Join(copied.folder, path.Base(file.Name))
			renamed := path.Join(swappedFolder, "copies", inCopy+".txt")
			m.files[renamed], err = renamePackage(inCopy, m.files[name], copied.name)
			if err != nil {
				return err
			}
			replace[toTop+inCopy] = toTop + renamed
		}
	}
	overlay, err := json.MarshalIndent(struct{ Replace map[string]string }{replace}, "", "\t")
	m.files[path.Join(folder, s.overlayFile)] = string(overlay) + "\n"
	return err
}

// formatted returns Go source as gofmt writes it, and any other file as it is.
func formatted(content string) string {
	source, err := format.Source([]byte(content))
	if err != nil {
		return content
	}
	return string(source)
}
