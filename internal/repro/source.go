package repro

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/lists"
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
	subjects           []exportedSubject
	// isCopy is set if it has a copy of the targets' package.
	isCopy bool
}

// An exportedSubject says under which names a source package declares a subject.
type exportedSubject struct {
	suffix string
	// types are the names of its types, without the suffix.
	types []string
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
		needsOriginal         bool
	}
	keyOf := func(c Case) key { return key{c.ID, c.target().Package.ImportPath, c.Binary, c.needsOriginalPackage()} }
	for _, same := range lists.GroupBy(hidden, keyOf) {
		source, err := m.addSourcePackage(same)
		if err != nil {
			return err
		}
		outermost, err := m.addBridges(source)
		if err != nil {
			return err
		}
		for i, c := range same {
			folder := m.newFolder(c.folder(), c.target().Name)
			files, err := c.testFiles(m.path, folder, "repro")
			if err != nil {
				return err
			}
			files[subjectFile] = outermost.importingFile("repro") + source.subjects[i].forward("")
			if err := m.addOverlays(folder, c, source.packageCopy(c)); err != nil {
				return err
			}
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

	packageName := importableName(pkg.Name)
	source.isCopy = slices.ContainsFunc(cases, Case.needsPackageCopy)
	if source.isCopy {
		if err := m.addPackage(source.folder, pkg, packageName); err != nil {
			return source, err
		}
	}
	files := map[string]string{}
	var targets []target.Symbol
	for i, c := range cases {
		s := subject{Case: c, modulePath: m.path, packageName: packageName, inCopy: source.isCopy}
		s.suffix = strconv.Itoa(i + 1)
		files["repro_subject_"+s.suffix+".go"] = languageLine + s.file()
		types := append([]string{"ReproTarget"}, c.heldTypes().aliases()...)
		source.subjects = append(source.subjects, exportedSubject{s.suffix, types})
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
			subjects:   source.subjects,
		}
		m.addNestedModule(outer, "1.26")
		files := map[string]string{"bridge.go": source.importingFile("bridge")}
		for _, s := range source.subjects {
			files["bridge.go"] += s.forward(s.suffix)
		}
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

// importableName returns the name for a copy of a package that others must import.
func importableName(name string) string {
	if name == "main" {
		return "program"
	}
	return name
}

// packageCopy says where the package of a case's target is copied to, if it is.
func (p sourcePackage) packageCopy(c Case) packageCopy {
	if !p.isCopy {
		return packageCopy{}
	}
	return packageCopy{folder: p.folder, name: importableName(c.target().Package.Name)}
}

// importingFile returns the start of a file that imports the package as source.
func (p sourcePackage) importingFile(packageName string) string {
	return fmt.Sprintf("package %s\n\n// It is in the folder %s.\nimport source %q\n", packageName, p.folder, p.importPath)
}

// forward returns declarations that repeat those of the subject in the package source, with another suffix.
func (s exportedSubject) forward(suffix string) string {
	var file strings.Builder
	for _, name := range s.types {
		fmt.Fprintf(&file, "\ntype %s%s = source.%[1]s%[3]s\n", name, suffix, s.suffix)
	}
	for _, name := range []string{"ReproNew", "ReproCandidate", "ReproBaseline"} {
		fmt.Fprintf(&file, "\nvar %s%s = source.%[1]s%[3]s\n", name, suffix, s.suffix)
	}
	return file.String()
}
