package manual

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/storytest"
)

// TestManualCommands runs the commands of each page in order, in a module that has what they name.
func TestManualCommands(t *testing.T) {
	m := newModule(t)
	found := 0
	for _, page := range readPages(t) {
		examples := page.examples()
		found += len(examples)
		t.Run(filepath.Base(page.path), func(t *testing.T) {
			m.mustRun(t, "git clean -fdq") // removes what the last page has written
			for _, e := range examples {
				if err := m.validateExample(t, e); err != nil {
					t.Errorf("marshalbench %s: %v", e.command, err)
				}
			}
		})
	}
	if found < 20 {
		t.Errorf("found only %d commands", found)
	}
}

// TestMistakesAreCaught shows that TestManualCommands can fail, above all on what shortening a command hides.
func TestMistakesAreCaught(t *testing.T) {
	m := newModule(t)
	for c, want := range map[command]string{
		"suite jeager":                                   "jeager",
		"suite jaeger --lib goccy":                       "--lib",
		"suite jaeger --libs gocy":                       "gocy",
		"suite otio/small --param clip=3":                `"clip"`,
		"suite otio/small --param clips=900000000":       "choose smaller ones",
		"suite otio/small --samples missing.otio":        "missing.otio",
		"suite message/small --samples go.mod":           "go.mod",
		"suite tidb --gc eech":                           "eech",
		"suite tidb --goroutines 0":                      "--goroutines",
		"suite tidb --time 0":                            "--time",
		"bench --gc live=8GB ./model.Span testdata/":     "--memory-limit",
		"bench --gc live=200 ./model.Span testdata/":     "live=200",
		"bench --gc live=200MB ./model.Spam testdata/":   "Spam",
		"check --accept none.json ./model.Span testdata": "none.json",
		"audit --time -1s":                               "--time",
		"audit ./mdoel/... -- -short":                    "mdoel",
	} {
		_, err := m.runShortened(t, c)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("marshalbench %s: got %v, want an error that names %s", c, err, want)
		}
	}
}

func TestOutdatedAuditReportIsCaught(t *testing.T) {
	m := newModule(t)
	for _, c := range []string{"audit", "audit --libs std --time 0"} {
		outdated := page{text: "```sh\ncd examples/shop\nmarshalbench " + c + "\n```\n\n```\nexample.com/shop · 1 type\n```\n"}
		err := m.validateExample(t, outdated.examples()[0])
		if err == nil || !strings.Contains(err.Error(), `does not print "example.com/shop · 1 type"`) {
			t.Errorf("marshalbench %s: got %v, want an error that quotes the line", c, err)
		}
	}
}

func TestStatusOneIsOnlyForFindings(t *testing.T) {
	for c, want := range map[command]bool{
		"check T a.json": true, "gate --base main T a.json": true, "try goccy": true, "-C app check T a.json": true,
		"audit --strict": true, "audit --accept a.json": true, "audit": false,
		"bench T a.json": false, "suite": false, "generate tidb check": false, "report a.json": false,
	} {
		if !c.succeeds(0) || c.succeeds(2) || c.succeeds(1) != want {
			t.Errorf("marshalbench %s: want status 0 accepted, 2 refused, and 1 accepted=%t", c, want)
		}
	}
}

// A module is a git repository with the files of testdata/manual.txtar.
type module struct {
	dir string
	env []string
}

func newModule(t *testing.T) module {
	if testing.Short() {
		t.Skip("this builds workers")
	}
	for _, tool := range []string{"sh", "git"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	storytest.Install(t)
	repository := storytest.Repository(t)
	work := storytest.WorkDir(t)
	m := module{dir: filepath.Join(work, "app"), env: append(storytest.Environ(work), "REPOSITORY="+repository)}

	fixture, err := txtar.ParseFile(filepath.Join(repository, "testdata", "manual.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	if err := txtar.Write(fixture, m.dir); err != nil {
		t.Fatal(err)
	}
	m.mustRun(t, "set -e\n"+string(fixture.Comment))
	return m
}

// validateExample returns an error if a command does not work, or if an audit does not print what the page shows.
func (m module) validateExample(t *testing.T, e example) error {
	c := e.command
	if c.name() != "audit" || e.output == "" {
		_, err := m.runShortened(t, c)
		return err
	}
	if c.isUntimedAudit() {
		status, output := m.run(t, "marshalbench "+string(c))
		if !c.succeeds(status) {
			return fmt.Errorf("exit status %d\n%s", status, output)
		}
		return compareOutput(e.output, output)
	}
	output, err := m.runShortened(t, c)
	if err != nil {
		return err
	}
	// The rest depends on the timing, and on what shortening leaves out.
	heading, _, _ := strings.Cut(e.output, "\n")
	return compareOutput(heading, output)
}

// runShortened returns the output of the shortened command, or an error if the command does not work.
func (m module) runShortened(t *testing.T, c command) (string, error) {
	short := c.shortened()
	if short != c {
		if err := m.validateArguments(t, c); err != nil {
			return "", err
		}
	}
	status, output := m.run(t, "marshalbench "+string(short))
	if !c.succeeds(status) {
		return "", fmt.Errorf("exit status %d when shortened\n%s", status, output)
	}
	return output, nil
}

// validateArguments checks the values that shortening replaces. It runs the command as it is written, with a
// cache that cannot be used. marshalbench refuses bad arguments before it opens the cache, so a good command
// gets as far as the error about the cache, and stops there.
func (m module) validateArguments(t *testing.T, c command) error {
	status, output := m.run(t, "marshalbench "+string(c), build.EnvCache+"="+os.DevNull)
	if status != 0 && !strings.Contains(output, build.EnvCache) {
		return fmt.Errorf("exit status %d\n%s", status, output)
	}
	return nil
}

// run runs a shell script in the module, with further environment variables.
func (m module) run(t *testing.T, script string, env ...string) (status int, output string) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = m.dir
	cmd.Env = slices.Concat(m.env, env)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(out)
}

func (m module) mustRun(t *testing.T, script string) {
	if status, output := m.run(t, script); status != 0 {
		t.Fatalf("%s: exit status %d\n%s", script, status, output)
	}
}
