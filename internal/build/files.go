package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// keyDigits is the length of a key, in hex digits.
const keyDigits = 24

// files maps paths to content.
type files map[string]string

// key returns a hash of the paths and the content.
func (f files) key() string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(h, "%q %d\n%s", name, len(f[name]), f[name])
	}
	return hex.EncodeToString(h.Sum(nil))[:keyDigits]
}

// write writes files whose paths are relative to dir.
func (f files) write(dir string) error {
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return cacheError(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return cacheError(err)
		}
	}
	return nil
}

// readFiles reads the files in fsys that keep accepts.
func readFiles(fsys fs.FS, keep func(name string) bool) (files, error) {
	f := files{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !keep(name) {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		f[name] = string(content)
		return err
	})
	return f, err
}
