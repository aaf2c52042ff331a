package repro

import (
	"encoding/json"
	"go/format"
	"path"
	"path/filepath"
	"strings"
)

// overlayFile is the name of the file with which the go command builds a deep candidate's tests.
const overlayFile = "overlay.json"

// needsOtherBuild reports whether the candidate cannot run in the same binary as its baseline.
func (c Case) needsOtherBuild() bool {
	return c.Recipe.Switch != nil || c.Recipe.Candidate.Toolchain != ""
}

// buildFunction returns the helper that builds the tests as the candidate needs them.
func (c Case) buildFunction() string {
	var b block
	b.line("// candidateBuild returns the command that builds these tests for %s.", c.ID)
	b.line("// encoding/json's results come from the plain build that go test has made.")
	b.line("func candidateBuild(binary string) *exec.Cmd {")
	overlay := ""
	if c.Recipe.Switch != nil {
		b.line("// The overlay has the code with its calls of encoding/json swapped.")
		overlay = `, "-overlay=` + overlayFile + `"`
	}
	b.line(`cmd := exec.Command("go", "test", "-c", "-vet=off", "-o", binary%s)`, overlay)
	if c.Recipe.Candidate.Toolchain != "" {
		b.line(`cmd.Env = append(os.Environ(), "GOTOOLCHAIN=%s", "GOROOT=")`, c.Recipe.Candidate.Toolchain)
	}
	b.line("return cmd\n}\n")
	return b.String()
}

// A packageCopy is the folder with a copy of the target's package, and the name that the package has there.
// Its zero value means that there is no copy.
type packageCopy struct{ folder, name string }

// addOverlay adds the swapped code of a deep candidate, and the overlay for its tests in a folder.
func (m *module) addOverlay(folder string, c Case, copied packageCopy) error {
	if c.Recipe.Switch == nil {
		return nil
	}
	swapped, err := m.builder.SwappedFiles(c.Recipe.Switch)
	if err != nil {
		return err
	}
	// The go command ignores what is beneath testdata.
	swappedFolder := path.Join(c.folder(), "testdata")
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
	m.files[path.Join(folder, overlayFile)] = string(overlay) + "\n"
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
