package build

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"os"
	"path/filepath"
)

// A directory in the cache has a manifest beside it, which lists its files with
// their sizes and modes. That shows when a file has been deleted or cut short, as
// by a cleaner of temporary files or a full disk. The check reads no content, so
// it is cheap enough for every use, but misses damage that keeps a file's size.

// A manifest maps relative paths to what those files looked like when they were written.
type manifest map[string]fileState

type fileState struct {
	Size int64
	Mode fs.FileMode
}

func manifestPath(dir string) string { return dir + ".manifest" }

// matches reports whether the file at path is in this state.
func (s fileState) matches(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Size() == s.Size && info.Mode() == s.Mode
}

// writeManifest records the files that are in dir now.
func writeManifest(dir string) (manifest, error) {
	m := manifest{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		name, err := filepath.Rel(dir, path)
		m[name] = fileState{Size: info.Size(), Mode: info.Mode()}
		return err
	})
	if err != nil {
		return nil, err
	}
	// Unlike JSON, gob keeps a file name that is not UTF-8.
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(m); err != nil {
		return nil, err
	}
	return m, os.WriteFile(manifestPath(dir), encoded.Bytes(), 0o644)
}

// intact reports whether dir has a manifest, and all the files in it. Further files do not matter.
func intact(dir string) bool {
	encoded, err := os.ReadFile(manifestPath(dir))
	if err != nil {
		return false
	}
	var m manifest
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&m); err != nil {
		return false
	}
	for name, state := range m {
		if !state.matches(filepath.Join(dir, name)) {
			return false
		}
	}
	return true
}

// repair moves the files that dir lacks, or has in another state, from fresh,
// which m describes. Another run may be using dir, so the directory stays where
// it is, and each file is replaced in one step.
func (m manifest) repair(dir, fresh string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, state := range m {
		path := filepath.Join(dir, name)
		if state.matches(path) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(fresh, name), path); err != nil {
			return err
		}
	}
	return os.Rename(manifestPath(fresh), manifestPath(dir))
}
