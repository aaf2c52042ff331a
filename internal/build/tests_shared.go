package build

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// placeSharedPackages moves each new package of a switch from the overlay into a module of the workspace's own,
// under the same import path. go test runs go vet in the directory of every package, which must therefore exist.
// No pattern such as ./... then matches the package, so both sides of a trial have the same packages.
func (w *workspace) placeSharedPackages(s *Switch) error {
	for i, c := range s.rewrite.Changes {
		if c.Kind != swap.SharedHelpers || exists(filepath.Dir(c.Path)) {
			continue
		}
		inModule, err := filepath.Rel(c.Module.Dir, filepath.Dir(c.Path))
		if err != nil {
			return err
		}
		importPath := path.Join(c.Module.Path, filepath.ToSlash(inModule))
		language := cmp.Or(c.Module.GoVersion, "1.16") // as the go command assumes without a go line
		if isOlder(language, s.GoLine) {
			language = s.GoLine
		}
		dir := fmt.Sprint("shared/", i)
		w.own[dir+"/go.mod"] = fmt.Sprintf("module %s\n\ngo %s\n", importPath, language)
		w.own[dir+"/"+filepath.Base(c.Path)] = string(c.Located)
		w.uses = append(w.uses, "./"+dir)
		delete(w.overlay, c.Path)
	}
	return nil
}
