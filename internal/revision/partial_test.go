package revision_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/revision"
)

// partialClone returns a partial clone of two commits. The first has the files
// old, and the second changes them as in today.
func partialClone(t *testing.T, filter string, old, today files) string {
	t.Helper()
	dir := sandbox(t)
	origin := filepath.Join(dir, "origin")
	commit(t, origin, old)
	commit(t, origin, today)
	git(t, dir, "clone", "-q", "--filter="+filter, "file://"+origin, "clone")
	return filepath.Join(dir, "clone")
}

// edited returns the files with a line added to each, except to the named ones and to links.
func edited(content files, except ...string) files {
	changed := files{}
	for name, text := range content {
		if !strings.HasPrefix(text, "-> ") {
			changed[name] = text + "// edited\n"
		}
	}
	for _, name := range except {
		delete(changed, name)
	}
	return changed
}

func TestPartialCloneFetchesWhatTheBuildReads(t *testing.T) {
	needed := files{
		"app/go.mod":             "module app\n\nreplace lib => ../lib\n",
		"app/go.sum":             "sums\n",
		"app/app.go":             "package app\n",
		"app/[x]/embeds.go":      "package x\n\n//go:embed *.txt all:static \"a b\"\nvar f embed.FS\n",
		"app/[x]/one.txt":        "one\n",
		"app/[x]/static/.deep/f": "deep\n",
		"app/[x]/a b":            "spaced\n",
		"app/twice":              "-> ../other/link/inner",
		"other/link":             "-> ../deep",
		"deep/inner/inner.go":    "package inner\n",
		"app/pkg":                "-> ../shared/pkg",
		"shared/pkg/pkg.go":      "package pkg\n",
		"app/vendor/dep/go.mod":  "module dep\n",
		"app/vendor/dep/dep.go":  "package dep\n",
		"site":                   "-> web",
		"lib/go.mod":             "module lib\n",
		"lib/lib.go":             "package lib\n",
	}
	all := files{
		"app/video.mp4":     "video\n",
		"app/[x]/notes.md":  "notes\n",
		"app/tools/go.mod":  "module tools\n",
		"app/tools/main.go": "package main\n",
		"other/go.mod":      "module other\n",
		"other/other.go":    "package other\n",
		"web/index.html":    "page\n",
	}
	maps.Copy(all, needed)
	// These two name other files.
	unchanged := []string{"app/go.mod", "app/[x]/embeds.go"}

	for _, c := range []struct {
		name, filter string
		today        files
		fetches      int
	}{
		{"blobless", "blob:none", edited(all, unchanged...), 1},
		{"only other files changed", "blob:none", files{"app/video.mp4": "new", "other/other.go": "new"}, 0},
		{"a fetched file names more", "blob:none", edited(all), 2},
		{"treeless", "tree:0", edited(all, unchanged...), 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			clone := partialClone(t, c.filter, all, c.today)
			before := read(t, clone)
			trace := t.TempDir()
			t.Setenv("GIT_TRACE", filepath.Join(trace, "log"))

			expect(t, extract(t, filepath.Join(clone, "app"), "HEAD^", ""), needed)
			if got := strings.Count(read(t, trace)["log"], "built-in: git fetch"); got != c.fetches {
				t.Errorf("git fetched %d times, want %d", got, c.fetches)
			}
			expect(t, read(t, clone), before)
		})
	}
}

func TestPartialCloneFetchesAWorkspace(t *testing.T) {
	needed := files{
		"go.work":            "use (\n\t./app\n\t./lib\n)\n",
		"app/go.mod":         "module app\n",
		"lib/go.mod":         "module lib\n",
		"lib/lib.go":         "package lib\n",
		"vendor/modules.txt": "## workspace\n",
		"vendor/dep/dep.go":  "package dep\n",
	}
	all := files{"other/go.mod": "module other\n"}
	maps.Copy(all, needed)
	clone := partialClone(t, "blob:none", all, edited(all))
	expect(t, extract(t, filepath.Join(clone, "app"), "HEAD^", ""), needed)
}

func TestPartialCloneFetchesAModuleThatHasMoved(t *testing.T) {
	old := files{"old/go.mod": "module app\n", "old/app.go": "package app\n"}
	today := edited(old)
	today["new/go.mod"] = "module moved\n"
	clone := partialClone(t, "blob:none", old, today)
	expect(t, extract(t, filepath.Join(clone, "new"), "HEAD^", ""), old)
}

func TestPartialCloneFetchesEverythingIfAnyFileMayBeRead(t *testing.T) {
	const cgo = "package app\n\n// #include \"../include/table.inc\"\nimport \"C\"\n"
	for name, all := range map[string]files{
		"cgo":             {"app/app.go": cgo},
		"assembly":        {"app/add_amd64.s": "#include \"../include/table.inc\"\n"},
		"SWIG":            {"app/app.swig": "%include \"../include/table.inc\"\n"},
		"a linked source": {"app/app.go": "-> ../shared/app.txt", "shared/app.txt": cgo},
	} {
		t.Run(name, func(t *testing.T) {
			all["app/go.mod"] = "module app\n"
			all["include/table.inc"] = "table\n"
			clone := partialClone(t, "blob:none", all, edited(all))
			expect(t, extract(t, filepath.Join(clone, "app"), "HEAD^", ""), all)
		})
	}
}

func TestCommitThatAPartialCloneLacksIsNotFetchedIntoIt(t *testing.T) {
	dir := sandbox(t)
	origin := filepath.Join(dir, "origin")
	old := files{"go.mod": "module app\n"}
	commit(t, origin, old)
	parent := git(t, origin, "rev-parse", "HEAD")
	commit(t, origin, edited(old))
	git(t, dir, "clone", "-q", "--depth=1", "--filter=blob:none", "file://"+origin, "clone")
	clone := filepath.Join(dir, "clone")
	before := read(t, clone)
	expect(t, extract(t, clone, parent, ""), old)
	expect(t, read(t, clone), before)
}

func TestPartialCloneWithoutItsRemote(t *testing.T) {
	all := files{"go.mod": "module app\n"}
	clone := partialClone(t, "blob:none", all, edited(all))
	must(t, os.RemoveAll(filepath.Join(clone, "..", "origin")))
	err := list(t, clone, "HEAD^").Extract(t.Context(), t.TempDir(), revision.Build{Dirs: []string{clone}})
	if err == nil || !strings.Contains(err.Error(), "run with access to its remote") {
		t.Errorf("got the error %v", err)
	}
}
