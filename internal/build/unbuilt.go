package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// unbuiltFiles returns the Go files that build constraints keep out of a swap.
func (b *Builder) unbuiltFiles(c *Code) []string {
	var files []string
	for _, p := range c.packages {
		if c.swaps(p) && p.ForTest == "" && p.Module.Path != kitModule {
			for _, name := range p.IgnoredGoFiles {
				files = append(files, filepath.Join(p.Dir, name))
			}
		}
	}
	if c.whole {
		files = append(files, b.unlistedFiles(c.packages)...)
	}
	return files
}

// unlistedFiles returns the Go files of the user's packages in which build
// constraints leave out every file. go list does not mention such a package.
func (b *Builder) unlistedFiles(packages []*gotool.Package) []string {
	listed := map[string]bool{}
	for _, p := range packages {
		listed[p.Dir] = true
	}
	var files []string
	for _, root := range b.project.dirs {
		// What cannot be read is part of no build.
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || name == "." {
				return nil
			}
			path := filepath.Join(root, name)
			base := entry.Name()
			hidden := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_")
			if entry.IsDir() {
				// The directories that ./... passes over.
				if hidden || base == "testdata" || base == "vendor" ||
					moduleRoot(path) == path || b.project.ignored[root].ignores(name) {
					return fs.SkipDir
				}
			} else if !hidden && strings.HasSuffix(base, ".go") && !listed[filepath.Dir(path)] {
				files = append(files, path)
			}
			return nil
		})
	}
	return files
}
