package sample

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/suggest"
)

// Resolve returns where a path leads that the user gave relative to dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	// Join would cancel a leading .. against dir, which is wrong behind a link.
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + path
}

// HasJSONName reports whether a path ends as files of JSON usually do, packed or not.
func HasJSONName(path string) bool {
	return slices.Contains([]string{".json", ".jsonl", ".ndjson"}, filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")))
}

type listing struct{ samples, skipped []string }

// find returns a named file whatever it is called, and a directory's JSON files.
func find(dir, path string) (listing, error) {
	root := Resolve(dir, path)
	info, err := os.Stat(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return listing{}, fmt.Errorf("the sample %s does not exist%s", path, suggest.Hint(filepath.Clean(path), neighbours(dir, path)))
	case err != nil:
		return listing{}, fmt.Errorf("reading the sample %s: %w", path, err)
	case !info.IsDir():
		return listing{samples: []string{path}}, nil
	}

	var found listing
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case HasJSONName(name) && isRegular(Resolve(root, name)):
			found.samples = append(found.samples, filepath.Join(path, name))
		default:
			found.skipped = append(found.skipped, filepath.Join(path, name))
		}
		return nil
	})
	if err != nil {
		return listing{}, fmt.Errorf("reading the samples in %s: %w", path, err)
	}
	// Formats such as .otio and .geojson are JSON under another name.
	if len(found.samples) == 0 {
		others := found.skipped
		found.skipped = nil
		for _, name := range others {
			if startsLikeJSON(Resolve(dir, name)) {
				found.samples = append(found.samples, name)
			} else {
				found.skipped = append(found.skipped, name)
			}
		}
	}
	if len(found.samples) == 0 {
		return listing{}, fmt.Errorf("%s holds no JSON file; give a directory that does, or name the samples one by one", path)
	}
	return found, nil
}

// isRegular keeps out a pipe, which nobody may ever write to.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func startsLikeJSON(path string) bool {
	if !isRegular(path) {
		return false
	}
	var start []byte
	// A file that cannot be read is reported as left out.
	_ = (&source{path: path}).with(func(r io.Reader, _ bool) (err error) {
		start, err = io.ReadAll(io.LimitReader(r, 256))
		return err
	})
	start, _ = toUTF8(start)
	start = bytes.TrimSpace(start)
	return len(start) > 0 && (start[0] == '{' || start[0] == '[')
}

func neighbours(dir, path string) []string {
	parent := filepath.Dir(filepath.Clean(path))
	entries, _ := os.ReadDir(Resolve(dir, parent)) // without them there is just no hint
	var names []string
	for _, entry := range entries {
		names = append(names, filepath.Join(parent, entry.Name()))
	}
	return names
}
