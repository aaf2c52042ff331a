package storytest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryStoryRunsInOnePackage(t *testing.T) {
	all := allStories(t)
	packages := map[string][]string{}
	for _, name := range rootStories(all, "", false) {
		packages[name] = append(packages[name], ".")
	}
	for group, names := range groups {
		file := filepath.Join(Repository(t), "test", group, "stories_test.go")
		if source, err := os.ReadFile(file); err != nil || !strings.Contains(string(source), "storytest.RunGroup(t)") {
			t.Errorf("nothing runs the group %s: %s must call storytest.RunGroup", group, file)
		}
		for _, name := range names {
			packages[name] = append(packages[name], "test/"+group)
		}
	}
	for _, name := range all {
		if len(packages[name]) != 1 {
			t.Errorf("the story %s runs in %q, want one package", name, packages[name])
		}
	}
}

func TestListedStoriesExist(t *testing.T) {
	all := allStories(t)
	listed := slices.Clone(shortStories)
	for _, names := range groups {
		listed = append(listed, names...)
	}
	for _, name := range listed {
		if !slices.Contains(all, name) {
			t.Errorf("groups.go lists the story %s, which is not in %s", name, scriptDir)
		}
	}
}

func TestRootStories(t *testing.T) {
	all := []string{"gate", "new"}
	for _, c := range []struct {
		name, pattern string
		short         bool
		want          []string
	}{
		{"a story in no group", "", false, []string{"new"}},
		{"only the test is named", "TestScripts", false, []string{"new"}},
		{"a story is named", "TestScripts/gate", false, all},
		{"a story is named with -short", "TestScripts/gate", true, all},
		{"-short", "", true, shortStories},
	} {
		if got := rootStories(all, c.pattern, c.short); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
