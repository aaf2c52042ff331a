package run

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/target"
)

// optionsAt returns the options that name the same things in root, which is a copy of
// the revision. renamed is the target's name there, or empty if it is the same.
func optionsAt(o Options, rev revision.Revision, root string, renamed target.Spec) (Options, error) {
	// inCopy returns where a directory is in the copy. One outside the repository stays where it is.
	inCopy := func(dir string) string {
		if place, ok := rev.Within(dir); ok {
			return filepath.Join(root, place)
		}
		return dir
	}
	_, standsInRepository := rev.Within(o.Dir)
	move := func(spec target.Spec) target.Spec {
		dir := spec.Dir(o.Dir)
		if dir == "" || spec.Package == "" {
			return spec // an import path, or the current package, is the same in the copy
		}
		// So is a relative path that starts and ends in the repository.
		_, endsInRepository := rev.Within(dir)
		if !standsInRepository || !endsInRepository || filepath.IsAbs(spec.Package) {
			spec.Package = inCopy(dir)
		}
		return spec
	}

	moved := o
	moved.Dir = inCopy(o.Dir)
	w := o.Workloads[0]
	w.Target = move(cmp.Or(renamed, w.Target))
	moved.Workloads = []Workload{w}
	moved.Codecs = nil
	for _, spec := range o.Codecs {
		moved.Codecs = append(moved.Codecs, move(spec))
	}
	// The user may stand in a directory that is newer than the revision.
	return moved, os.MkdirAll(moved.Dir, 0o755)
}
