package revision_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/revision"
)

// files maps paths to content. Content that starts with "-> " stands for a symbolic link.
type files map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sandbox returns an empty directory, and shields git from this machine's settings.
func sandbox(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and symbolic links")
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // which restores it after the test
			must(t, os.Unsetenv(name))
		}
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	write(t, dir, files{"gitconfig": `[user]
name = test
email = test@example.com
[protocol "file"]
allow = always
[uploadpack]
allowFilter = true
`})
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(dir, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CEILING_DIRECTORIES", dir)
	return dir
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, dir string, content files) {
	t.Helper()
	for name, text := range content {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.RemoveAll(path))
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
}

func read(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if target, err := os.Readlink(filepath.Join(dir, name)); err == nil {
			found[name] = "-> " + target
			return nil
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	}))
	return found
}

// commit writes files and commits them, in a new repository if dir is not one yet.
func commit(t *testing.T, dir string, content files) {
	t.Helper()
	write(t, dir, content)
	git(t, dir, "init", "-q", "-b", "main", "--template=")
	git(t, dir, "add", "-A")
	git(t, dir, "commit", "-q", "-m", "change")
}

func list(t *testing.T, dir, name string) *revision.Tree {
	t.Helper()
	r, err := revision.Resolve(t.Context(), ".", dir, name)
	must(t, err)
	tree, err := r.List(t.Context(), t.TempDir())
	must(t, err)
	return tree
}

// extract returns the files in a copy of the named revision, for a build in dir.
func extract(t *testing.T, dir, name, goWork string) files {
	t.Helper()
	copied := t.TempDir()
	must(t, list(t, dir, name).Extract(t.Context(), copied, revision.Build{Dirs: []string{dir}, GoWork: goWork}))
	return read(t, copied)
}

func expect(t *testing.T, got, want files) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the files differ (-want +got):\n%s", diff)
	}
}

func TestCopyHasWhatWasCommitted(t *testing.T) {
	repo := filepath.Join(sandbox(t), "repo")
	first := files{
		".gitattributes":     "*.go export-ignore\n",
		"a/a.go":             "package a\n",
		"a/empty":            "",
		"a/no line\tbreak é": "\n\x00",
	}
	commit(t, repo, first)
	commit(t, repo, files{"a/a.go": "package changed\n"})
	write(t, repo, files{"untracked": "x"})
	before := read(t, repo)
	expect(t, extract(t, filepath.Join(repo, "a"), "HEAD^", ""), first)
	expect(t, read(t, repo), before)
}

func TestErrorsNameTheFix(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, repo, files{"a": "1"})
	commit(t, repo, files{"a": "2"})
	git(t, repo, "branch", "release")
	git(t, dir, "clone", "-q", "repo", "clone")
	git(t, dir, "clone", "-q", "--depth=1", "file://"+repo, "shallow")
	for _, c := range []struct{ dir, name, want string }{
		{"repo", "mian", "did you mean main?"},
		{"repo", "--all", "give a branch, a tag or a commit"},
		{"clone", "release", "did you mean origin/release?"},
		{"shallow", "HEAD^1", "fetch-depth: 2"},
		{".", "main", "gate compares a git checkout"},
	} {
		_, err := revision.Resolve(t.Context(), ".", filepath.Join(dir, c.dir), c.name)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s: got the error %v, want %q", c.name, c.dir, err, c.want)
		}
	}
}

// GitHub checks a pull request out as its merge into the base branch.
func TestFirstParentOfAMergeNeedsADepthOfTwo(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, repo, files{"base": "when the pull request was opened"})
	git(t, repo, "checkout", "-q", "-b", "feature")
	commit(t, repo, files{"feature": "new"})
	git(t, repo, "checkout", "-q", "main")
	commit(t, repo, files{"base": "today"})
	git(t, repo, "merge", "-q", "--no-edit", "feature")
	git(t, dir, "clone", "-q", "--depth=2", "file://"+repo, "ci")
	expect(t, extract(t, filepath.Join(dir, "ci"), "HEAD^1", ""), files{"base": "today"})
}

// withSubmodule makes the repository repo, with a submodule at lib, and returns its files.
func withSubmodule(t *testing.T, dir string) files {
	t.Helper()
	commit(t, filepath.Join(dir, "library"), files{"lib.go": "package lib\n"})
	repo := filepath.Join(dir, "repo")
	commit(t, repo, files{"app/app.go": "package app\n"})
	git(t, repo, "submodule", "add", "-q", "../library", "lib")
	commit(t, repo, nil)
	return files{".gitmodules": read(t, repo)[".gitmodules"], "app/app.go": "package app\n", "lib/lib.go": "package lib\n"}
}

func TestSubmoduleCountsOnceItIsCheckedOut(t *testing.T) {
	dir := sandbox(t)
	want := withSubmodule(t, dir)
	git(t, dir, "clone", "-q", "repo", "clone")
	clone := filepath.Join(dir, "clone")
	if got := list(t, clone, "HEAD").Submodules; len(got) > 0 {
		t.Errorf("before the checkout, got the submodules %q", got)
	}
	git(t, clone, "submodule", "update", "-q", "--init")
	commit(t, filepath.Join(clone, "lib"), files{"lib.go": "package newer\n"})
	if got := list(t, clone, "HEAD").Submodules; !slices.Equal(got, []string{"lib"}) {
		t.Errorf("after the checkout, got the submodules %q", got)
	}
	expect(t, extract(t, clone, "HEAD", ""), want)
}

// expectCopy checks the top of the working tree that is found from dir, and the copy of HEAD.
func expectCopy(t *testing.T, dir, root string, want files) {
	t.Helper()
	r, err := revision.Resolve(t.Context(), ".", dir, "HEAD")
	must(t, err)
	if r.Root != root {
		t.Errorf("from %s, got the root %s, want %s", dir, r.Root, root)
	}
	expect(t, extract(t, dir, "HEAD", ""), want)
}

func setEnv(t *testing.T, variables map[string]string) {
	t.Helper()
	for name, value := range variables {
		t.Setenv(name, value)
	}
}

func TestHookInALinkedWorktree(t *testing.T) {
	dir := sandbox(t)
	want := withSubmodule(t, dir)
	linked := filepath.Join(dir, "linked")
	git(t, filepath.Join(dir, "repo"), "worktree", "add", "-q", linked)
	git(t, linked, "submodule", "update", "-q", "--init")
	gitDir := git(t, linked, "rev-parse", "--absolute-git-dir")
	ofHook := map[string]string{"GIT_DIR": gitDir, "GIT_INDEX_FILE": filepath.Join(gitDir, "index")}
	commonDir := filepath.Join(dir, "repo", ".git")
	for name, c := range map[string]struct {
		cwd       string
		variables map[string]string
	}{
		"at the top":     {".", ofHook},
		"after a cd":     {"app", ofHook},
		"relative paths": {".", map[string]string{"GIT_DIR": ".git", "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": ".git/index"}},
		"common dir":     {"app", map[string]string{"GIT_DIR": gitDir, "GIT_COMMON_DIR": commonDir}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(filepath.Join(linked, c.cwd))
			setEnv(t, c.variables)
			expectCopy(t, filepath.Join(linked, "app"), linked, want)
			expectCopy(t, filepath.Join(linked, "lib"), linked, want)
		})
	}
}

func TestRepositoryThatTheEnvironmentNames(t *testing.T) {
	dir := sandbox(t)
	outer := filepath.Join(dir, "outer")
	service := filepath.Join(outer, "service")
	gitDir := filepath.Join(dir, "service.git")
	want := files{"app/app.go": "package app\n"}
	commit(t, service, want)
	must(t, os.Rename(filepath.Join(service, ".git"), gitDir))

	check := func(t *testing.T) {
		for name, variables := range map[string]map[string]string{
			"absolute paths":   {"GIT_DIR": gitDir, "GIT_WORK_TREE": service},
			"relative paths":   {"GIT_DIR": "../../service.git", "GIT_WORK_TREE": "."},
			"no GIT_WORK_TREE": {"GIT_DIR": "../../service.git"},
		} {
			t.Run(name, func(t *testing.T) {
				t.Chdir(service)
				setEnv(t, variables)
				expectCopy(t, service, service, want)
				expectCopy(t, filepath.Join(service, "app"), service, want)
			})
		}
	}
	t.Run("alone", check)
	commit(t, outer, files{"service/app/app.go": "package outer\n"})
	t.Run("inside another repository", check)

	t.Setenv("GIT_DIR", filepath.Join(dir, "mistyped.git"))
	_, err := revision.Resolve(t.Context(), ".", service, "HEAD")
	if err == nil || !strings.Contains(err.Error(), "mistyped.git") {
		t.Errorf("with a GIT_DIR that does not exist, got the error %v", err)
	}
}

func TestLinksLeadWhereTheyDoInACheckout(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, repo, files{
		"a/inside":   "-> ../b/file",
		"a/leaves":   "-> ../../outside/file",
		"a/returns":  "-> ../../repo/b/file",
		"a/absolute": "-> " + filepath.Join(repo, "a", "inside"),
		"a/system":   "-> /usr/include",
		"b/file":     "committed",
	})
	expect(t, extract(t, repo, "HEAD", ""), files{
		"a/inside":   "-> ../b/file",
		"a/leaves":   "-> " + filepath.Join(dir, "outside", "file"),
		"a/returns":  "-> ../b/file",
		"a/absolute": "-> inside",
		"a/system":   "-> /usr/include",
		"b/file":     "committed",
	})
}

func TestReplacementsNeverLeadToTodaysCode(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	goMod := func(outside, absolute string) string {
		return "module app\n\nignore ./web\n\nreplace outside => " + outside +
			"\n\nreplace absolute => " + absolute + "\n\nreplace linked => ../current\n"
	}
	commit(t, repo, files{
		"app/go.mod": goMod("../../outside", filepath.Join(repo, "v1")),
		"v1/go.mod":  "module lib\n",
		"current":    "-> v1",
	})
	write(t, repo, files{"v2/go.mod": "module lib\n", "current": "-> v2"})
	got := extract(t, repo, "HEAD", "")["app/go.mod"]
	if want := goMod(filepath.Join(dir, "outside"), "./../v1"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestGoWorkThatGitLacksIsCopied(t *testing.T) {
	dir := sandbox(t)
	repo := filepath.Join(dir, "repo")
	commit(t, repo, files{"app/go.mod": "module app\n"})
	write(t, dir, files{
		"repo/newer/go.mod": "module newer\n",
		"go.work":           "use ./repo/app\nuse ./repo/newer\nuse ./app\n",
	})
	copied := extract(t, repo, "HEAD", filepath.Join(dir, "go.work"))
	work, err := modfile.ParseWork("go.work", []byte(copied["go.work"]), nil)
	must(t, err)
	var got []string
	for _, use := range work.Use {
		got = append(got, use.Path)
	}
	slices.Sort(got)
	if want := []string{"./app", filepath.Join(dir, "app")}; !slices.Equal(got, want) {
		t.Errorf("the copy uses %q, want %q", got, want)
	}
}
