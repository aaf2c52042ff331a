package build

import (
	"cmp"
	"debug/buildinfo"
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Binary is a built worker. What it is made of is read back from the file,
// since what was asked for is not always what the go command selects.
type Binary struct {
	Path string
	// Library describes the library in it. Its ID and Engine are not set.
	Library result.Candidate
	// Settings are the build settings that shape its code.
	Settings map[string]string
	// PGO is "off", or the name of the profile that guided the compiler.
	PGO string

	targets  []target.Symbol
	versions map[string]string // of the modules in it
	started  time.Time         // when its build began
	// generations has what a library's generator made of each target, by ID.
	generations map[string]generation
	// schemas has the text of each schema that was derived, by the ID of its target.
	schemas map[string]string

	// linkage is nil for a C++ worker. The other two fields are set by [AddLayouts].
	linkage      *linkage
	wasRelinked  bool
	otherLayouts []string
}

// inspect describes a Go worker from its build information.
func (b *Builder) inspect(path string, r Recipe, started time.Time) (*Binary, error) {
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return nil, err
	}
	binary := &Binary{
		Path:     path,
		Settings: settingsOf(info),
		PGO:      pgoOf(info),
		targets:  r.Targets,
		versions: map[string]string{},
		started:  started,
	}
	library := r.Candidate.Library
	if r.Codec != nil && r.Codec.Package.Module != nil {
		library.Module = r.Codec.Package.Module.Path
	}

	binary.Library = result.Candidate{Module: library.Standard, Version: info.GoVersion, Go: info.GoVersion}
	for _, m := range append(info.Deps, &info.Main) {
		version, replacement := b.origin(m)
		binary.versions[m.Path] = version
		if m.Path == library.Module {
			binary.Library.Module = m.Path
			binary.Library.Version = version
			binary.Library.Replacement = replacement
			binary.Library.Required = r.Codec == nil && r.Candidate.Version == "" && b.project.has(m.Path)
			binary.Library.Indirect = binary.Library.Required && b.project.isIndirect(m.Path)
		}
	}
	if r.Candidate.Version != "" && binary.Library.Module != library.Module {
		return nil, fmt.Errorf("with %s, %s only forwards to %s, so its version cannot be picked",
			info.GoVersion, library.Module, library.Standard)
	}
	return binary, nil
}

// origin returns the version of a module's code, and what stands in for it, if anything.
func (b *Builder) origin(m *debug.Module) (version, replacement string) {
	r := m.Replace
	isThisModule := func(v vendored) bool { return v.Path == m.Path && v.Version.Version == m.Version }
	switch {
	case r == nil:
		return cmp.Or(m.Version, "(devel)"), ""
	case r.Path == m.Path: // pinned to a version
		return r.Version, ""
	case slices.ContainsFunc(b.project.vendored, isThisModule):
		return m.Version, "vendor"
	case strings.HasPrefix(r.Path, string(b.cache)+string(filepath.Separator)): // a copy for an overlay
		return m.Version, ""
	case r.Version == "" || r.Version == "(devel)": // a directory
		return m.Version, r.Path
	}
	return r.Version, r.Path
}

// settingsOf returns the build settings that shape a binary's code.
func settingsOf(info *debug.BuildInfo) map[string]string {
	keys := []string{
		"-tags", "-gcflags", "-race", "-msan", "-asan", "-cover",
		"CGO_ENABLED", "GOAMD64", "GOARM64", "GOEXPERIMENT", "DefaultGODEBUG",
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		if slices.Contains(keys, s.Key) {
			settings[s.Key] = s.Value
		}
	}
	return settings
}

// Moved returns the user's dependencies that a worker has at another version
// than the baseline, or than their go.mod if the baseline does not use them.
func (b *Builder) Moved(baseline, worker *Binary) []result.Move {
	var moves []result.Move
	for _, path := range slices.Sorted(maps.Keys(worker.versions)) {
		from := baseline.versions[path]
		to := worker.versions[path]
		// A version that was picked for the library itself is no surprise, and
		// a go.mod does not say which version a replacement has.
		goModApplies := path != worker.Library.Module && !b.project.replaced[path] &&
			!slices.Contains(b.project.paths, path)
		if from == "" && goModApplies {
			from = b.project.requires[path]
		}
		if from != "" && from != to {
			moves = append(moves, result.Move{Module: path, From: from, To: to})
		}
	}
	return moves
}
