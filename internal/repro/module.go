package repro

import (
	"context"
	"fmt"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A module collects the files of a module with tests.
type module struct {
	path string
	// files has the content by slash-separated name.
	files map[string]string
	// folders has the folders that newFolder has returned, in lower case.
	folders map[string]bool
	builder *build.Builder
}

// newModule returns a module that has what the cases need, but no tests yet.
func newModule(ctx context.Context, builder *build.Builder, modulePath string, cases []Case) (*module, error) {
	var recipes []build.Recipe
	for _, same := range lists.GroupBy(cases, func(c Case) string { return c.ID }) {
		recipes = append(recipes, same[0].Recipe)
	}
	for _, same := range lists.GroupBy(cases, func(c Case) candidate.ID { return c.baseline().ID }) {
		recipes = append(recipes, same[0].baseline().Recipe)
	}
	var kitPackages []string
	if slices.ContainsFunc(cases, Case.needsProbePackage) {
		kitPackages = []string{"probe"}
	}
	files, err := builder.Standalone(ctx, modulePath, recipes, kitPackages...)
	return &module{path: modulePath, files: files, folders: map[string]bool{}, builder: builder}, err
}

// addTestsByCandidate adds a folder for each case. All have the same target, or one of its variants.
func (m *module) addTestsByCandidate(cases []Case) error {
	for _, c := range cases {
		folder := c.folder()
		if c.inSubfolder {
			folder = m.newFolder(folder, c.target().Name)
		}
		if err := m.addTests(folder, c); err != nil {
			return err
		}
	}
	return nil
}

// addTests adds a folder with a case's tests and all that they need of the user's code.
func (m *module) addTests(folder string, c Case) error {
	s := subject{Case: c, modulePath: m.path, packageName: "repro", inCopy: c.needsPackageCopy()}
	var copied packageCopy
	if s.inCopy {
		s.packageName = c.target().Package.Name
		copied = packageCopy{folder: folder, name: s.packageName}
		if err := m.addPackage(folder, c.target().Package, s.packageName); err != nil {
			return err
		}
	}
	if err := m.addOverlays(folder, c, copied); err != nil {
		return err
	}
	files, err := c.testFiles(m.path, folder, s.packageName)
	if err != nil {
		return err
	}
	files[subjectFile] = s.file()
	if c.hasGeneratedCode() {
		files["repro_generated_test.go"] = c.generatedFile(s.packageName, c.Binary.GeneratedCode(c.target()))
	}
	return m.addFormatted(folder, files)
}

// addPackage adds a copy of a package to a folder, under the given package name.
func (m *module) addPackage(folder string, pkg *gotool.Package, packageName string) error {
	files, err := readPackage(pkg)
	if err != nil {
		return err
	}
	if packageName != pkg.Name {
		for _, name := range pkg.Files() {
			files[name], err = renamePackage(name, files[name], packageName)
			if err != nil {
				return err
			}
		}
	}
	for name, content := range files {
		m.files[path.Join(folder, name)] = content
	}
	return nil
}

// addFormatted adds Go files to a folder.
func (m *module) addFormatted(folder string, files map[string]string) error {
	for name, source := range files {
		name = path.Join(folder, name)
		formatted, err := format.Source([]byte(source))
		if err != nil {
			return fmt.Errorf("--repro: writing %s: %w", name, err)
		}
		m.files[name] = string(formatted)
	}
	return nil
}

// newFolder returns a new folder in parent that is named after title.
func (m *module) newFolder(parent, title string) string {
	const maxLength = 60
	words := strings.FieldsFunc(withDashes(title), func(r rune) bool { return r == '-' })
	name := strings.Join(words, "-")
	name = name[:min(len(name), maxLength)]
	if slices.Contains([]string{"", sourceFolder, "internal", "testdata", "vendor"}, strings.ToLower(name)) {
		name += "type"
	}
	folder := path.Join(parent, name)
	// Some file systems ignore case.
	for number := 2; m.folders[strings.ToLower(folder)]; number++ {
		folder = path.Join(parent, fmt.Sprint(name, "-", number))
	}
	m.folders[strings.ToLower(folder)] = true
	return folder
}

func (m *module) write(dir string) error {
	for name, content := range m.files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}
