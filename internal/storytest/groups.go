package storytest

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	scriptDir = "testdata/script"
	scriptExt = ".txtar"
)

// groups lists the stories that each package beneath test runs. Keep each group to about two minutes of
// processor time, which leaves room for cold caches and a slow machine.
var groups = map[string][]string{
	"auto":     {"auto", "migrate", "migratewritten"},
	"audit":    {"audit", "auditfaults", "auditrecord", "audittime", "audittypes", "auditusage"},
	"baseline": {"auditbaseline", "baseline", "upgrade"},
	"bench":    {"bench", "costs", "load", "timing"},
	"calls":    {"calls", "state", "variants"},
	"changes":  {"gate", "gategit", "swap"},
	"check":    {"accept", "cases", "easyjson", "formats", "hidden", "review", "samples"},
	"failures": {"cache", "failures", "faults", "hangup", "interrupt"},
	"modules":  {"gosettings", "modules", "repro", "targets", "vendor", "versions"},
	"patches":  {"frameworks", "patch", "swapfrom"},
	"protobuf": {"derived", "messages"},
	"suite":    {"cpp", "suite"},
	"try":      {"try", "trybench", "trycalls", "tryenv"},
}

// shortStories are the ones that run with -short. They build no library besides encoding/json, and between
// them they check, time, store and report, and refuse bad input.
var shortStories = []string{"findings", "fit", "generate", "report", "usage"}

// RunRoot runs the root package's stories, with the marshalbench that [testscript.Main] has put on the PATH.
// With update, a story's expected output is rewritten where it differs.
func RunRoot(t *testing.T, update bool) {
	dependOnRepository(t) // some stories read files beneath $REPOSITORY
	pattern := flag.Lookup("test.run").Value.String()
	run(t, WorkDir(t), rootStories(allStories(t), pattern, testing.Short()), update)
}

// RunGroup runs the group that has the name of the test's directory.
func RunGroup(t *testing.T) {
	if testing.Short() {
		t.Skip("with -short, only the root package runs stories")
	}
	names := groups[packageName(t)]
	if len(names) == 0 {
		t.Fatalf("there is no group %s; add it to groups in internal/storytest", packageName(t))
	}
	Install(t)
	run(t, WorkDir(t), names, false)
}

// rootStories returns the stories that the root package offers to go test, given the value of -run.
func rootStories(all []string, pattern string, short bool) []string {
	if strings.Contains(pattern, "/") {
		return all // the pattern picks among them
	}
	if short {
		return shortStories
	}
	ungrouped := slices.Clone(all)
	for _, names := range groups {
		ungrouped = slices.DeleteFunc(ungrouped, func(name string) bool { return slices.Contains(names, name) })
	}
	return ungrouped
}

// allStories returns the names of the stories. It fails on any other file among them, which would never run.
func allStories(t *testing.T) []string {
	var names []string
	dir := os.DirFS(filepath.Join(Repository(t), scriptDir))
	err := fs.WalkDir(dir, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		name, ok := strings.CutSuffix(path, scriptExt)
		if !ok {
			t.Fatalf("%s/%s would never run; the name of a story ends in %s", scriptDir, path, scriptExt)
		}
		names = append(names, name)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}
