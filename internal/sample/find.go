package sample

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/suggest"
)

// Resolve returns the path to open for a path that the user gave relative to dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	// filepath.Join would cancel a leading ".." against the end of dir, which is
	// wrong if dir is a symbolic link.
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(dir, separator) + separator + path
}

// HasJSONName reports whether a path has one of the usual extensions for JSON, with or without .gz.
func HasJSONName(path string) bool {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
	case ".json", ".jsonl", ".ndjson":
		return true
	}
	return false
}

// A listing is the files at one path that the user gave, named as the user would.
type listing struct {
	samples []string
	// skipped are the files in a directory that are not JSON.
	skipped []string
}

// findSamples lists the samples at a path that is relative to dir. A file is a
// sample whatever its name. In a directory, the JSON files are, at any depth.
func findSamples(dir, path string) (listing, error) {
	info, err := os.Stat(Resolve(dir, path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		hint := suggest.Hint(filepath.Clean(path), siblings(dir, path))
		return listing{}, fmt.Errorf("the sample %s does not exist%s", path, hint)
	case err != nil:
		return listing{}, fmt.Errorf("reading the sample %s: %w", path, err)
	case !info.IsDir():
		return listing{samples: []string{path}}, nil
	}

	found, err := listByName(dir, path)
	if err != nil {
		return listing{}, fmt.Errorf("reading the samples in %s: %w", path, err)
	}
	if len(found.samples) == 0 {
		// Formats such as .otio and .geojson are JSON under another extension.
		found = listByContent(dir, found.skipped)
	}
	if len(found.samples) == 0 {
		return listing{}, fmt.Errorf("%s holds no JSON file; give a directory that does, or name the samples one by one", path)
	}
	return found, nil
}

// listByName sorts the files beneath a directory by their extension. It ignores
// hidden files and directories.
func listByName(dir, path string) (listing, error) {
	root := Resolve(dir, path)
	var found listing
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if isHidden && entry.IsDir() {
			return fs.SkipDir
		}
		if isHidden || entry.IsDir() {
			return nil
		}
		if HasJSONName(name) && isRegularFile(Resolve(root, name)) {
			found.samples = append(found.samples, filepath.Join(path, name))
		} else {
			found.skipped = append(found.skipped, filepath.Join(path, name))
		}
		return nil
	})
	return found, err
}

// listByContent sorts files by whether they start like JSON.
func listByContent(dir string, names []string) listing {
	var found listing
	for _, name := range names {
		if startsLikeJSON(Resolve(dir, name)) {
			found.samples = append(found.samples, name)
		} else {
			found.skipped = append(found.skipped, name)
		}
	}
	return found
}

// isRegularFile is false for a named pipe, for example, which could block a reader forever.
func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// startsLikeJSON reports whether a file starts with an object or an array.
func startsLikeJSON(path string) bool {
	if !isRegularFile(path) {
		return false
	}
	var start []byte
	file := &source{path: path}
	// Errors are ignored: a file that cannot be read is listed as skipped.
	_ = file.withContent(func(content io.Reader, _ bool) error {
		var err error
		start, err = io.ReadAll(io.LimitReader(content, 256))
		return err
	})
	start, _ = toUTF8(start)
	start = bytes.TrimSpace(start)
	return len(start) > 0 && (start[0] == '{' || start[0] == '[')
}

// siblings returns the paths of the files in the directory that path would be in.
func siblings(dir, path string) []string {
	parent := filepath.Dir(filepath.Clean(path))
	entries, _ := os.ReadDir(Resolve(dir, parent)) // after an error there is just no hint
	var names []string
	for _, entry := range entries {
		names = append(names, filepath.Join(parent, entry.Name()))
	}
	return names
}
