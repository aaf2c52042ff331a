package repro

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/target"
)

// sourceFolder is the folder, in a candidate's, that has the source packages.
const sourceFolder = "source"

// A sourcePackage declares the subjects of several targets that the tests cannot name
// themselves. Those targets have one package, of which it is a copy if need be.
//
// It is a module of its own, with a path beneath that package's. So it may import all
// that the package may, whichever internal directories the other targets are in.
type sourcePackage struct {
	importPath, folder string
	// suffixes are those of its subjects.
	suffixes []string
}

// languageLine gives a file today's language, even in a module with an old go line.
const languageLine = "//go:build go1.26\n\n"

// addTestsByType adds a folder for each case, beneath that of its candidate.
func (m *module) addTestsByType(cases []Case) error {
	var hidden []Case
	for _, c := range cases {
		if c.needsPackageCopy() || c.needsInternalPackage() {
			hidden = append(hidden, c)
		} else if err := m.addTests(m.newFolder(c.folder(), c.target().Name), c); err != nil {
			return err
		}
	}
	type key struct {
		candidate, importPath string
		binary                *build.Binary
	}
	keyOf := func(c Case) key { return key{c.ID, c.target().Package.ImportPath, c.Binary} }
	for _, same := range groupBy(hidden, keyOf) {
		source, err := m.addSourcePackage(same)
		if err != nil {
			return err
		}
		source, err = m.addBridges(source)
		if err != nil {
			return err
		}
		for i, c := range same {
			folder := m.newFolder(c.folder(), c.target().Name)
			files := c.testFiles(m.path, folder, "repro")
			files[subjectFile] = source.forward("repro", source.suffixes[i:i+1], []string{""})
			if err := m.addFormatted(folder, files); err != nil {
				return err
			}
		}
	}
	return nil
}

// addSourcePackage adds the package for cases that have the same worker, candidate and package.
func (m *module) addSourcePackage(cases []Case) (sourcePackage, error) {
	first := cases[0]
	pkg := first.target().Package
	source := sourcePackage{folder: m.newFolder(path.Join(first.folder(), sourceFolder), pkg.Name)}
	source.importPath = pkg.ImportPath + "/marshalbench-" + withDashes(source.folder)
	if strings.HasPrefix(source.importPath, "gopkg.in/") {
		source.importPath += ".v0" // a module path there must end in a version
	}
	m.addNestedModule(source, pkg.Module.GoVersion)

	packageName := pkg.Name
	if packageName == "main" {
		packageName = "program" // a package main cannot be imported
	}
	inCopy := slices.ContainsFunc(cases, Case.needsPackageCopy)
	if inCopy {
		if err := m.addPackage(source.folder, pkg, packageName); err != nil {
			return source, err
		}
	}
	files := map[string]string{}
	var targets []target.Symbol
	for i, c := range cases {
		s := subject{Case: c, modulePath: m.path, packageName: packageName, inCopy: inCopy, suffix: strconv.Itoa(i + 1)}
		files["repro_subject_"+s.suffix+".go"] = languageLine + s.file()
		source.suffixes = append(source.suffixes, s.suffix)
		targets = append(targets, c.target())
	}
	if code := first.Binary.GeneratedCode(targets...); code != "" {
		files["repro_generated.go"] = languageLine + first.generatedFile(packageName, code)
	}
	return source, m.addFormatted(source.folder, files)
}

// addBridges returns a package from which the tests may import the subjects. For each
// internal directory that stands in the way, it adds a package just outside.
func (m *module) addBridges(source sourcePackage) (sourcePackage, error) {
	for {
		parent, internal := build.InternalTo(source.importPath)
		if !internal {
			return source, nil
		}
		outer := sourcePackage{
			importPath: path.Join(parent, path.Base(source.importPath)),
			folder:     path.Join(source.folder, "repro_bridge"),
			suffixes:   source.suffixes,
		}
		m.addNestedModule(outer, "1.26")
		files := map[string]string{"bridge.go": source.forward("bridge", source.suffixes, source.suffixes)}
		if err := m.addFormatted(outer.folder, files); err != nil {
			return source, err
		}
		source = outer
	}
}

// addNestedModule makes a package's folder a module. goVersion may be empty.
func (m *module) addNestedModule(p sourcePackage, goVersion string) {
	goMod := "module " + p.importPath + "\n"
	if goVersion != "" {
		goMod += "\ngo " + goVersion + "\n"
	}
	m.files[path.Join(p.folder, "go.mod")] = goMod
	m.files["go.mod"] += fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => ./%s\n", p.importPath, p.folder)
}

// forward returns a file that declares the subjects with the suffixes from again, with the suffixes to.
func (p sourcePackage) forward(packageName string, from, to []string) string {
	var file strings.Builder
	fmt.Fprintf(&file, "package %s\n\n// It is in the folder %s.\nimport source %q\n", packageName, p.folder, p.importPath)
	for i := range from {
		fmt.Fprintf(&file, "\ntype ReproTarget%s = source.ReproTarget%s\n", to[i], from[i])
		fmt.Fprintf(&file, "\nvar ReproNew%s = source.ReproNew%s\n", to[i], from[i])
		fmt.Fprintf(&file, "\nvar ReproCandidate%s = source.ReproCandidate%s\n", to[i], from[i])
	}
	return file.String()
}
