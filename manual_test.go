package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
)

func manualPages(t *testing.T) map[string]string {
	names, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

// TestManualCommands runs the commands of each page in a module that has what they name.
func TestManualCommands(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"sh", "git"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	dir, cache := t.TempDir(), t.TempDir()
	shell := func(command string) (output []byte, err error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), build.EnvCache+"="+cache)
		return cmd.CombinedOutput()
	}
	fixture, err := txtar.ParseFile("testdata/manual.txtar")
	if err != nil {
		t.Fatal(err)
	}
	repository, err := os.Getwd()
	if err := errors.Join(err, txtar.Write(fixture, dir)); err != nil {
		t.Fatal(err)
	}
	if output, err := shell("set -e; REPOSITORY='" + repository + "'\n" + string(fixture.Comment)); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	ran := 0
	for name, text := range manualPages(t) {
		if output, err := shell("git clean -fdq"); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1) {
			for _, line := range regexp.MustCompile(`(?m)^(?:marshalbench|go run \.) ([^|>#\n]*)`).FindAllStringSubmatch(block[1], -1) {
				// Status 1 is a finding, and 2 a command that does not work.
				output, err := shell("marshalbench " + shortened(line[1]))
				if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
					t.Errorf("%s: %s: %v\n%s", name, line[0], err, output)
				}
				ran++
			}
		}
	}
	if ran < 20 {
		t.Errorf("found only %d commands", ran)
	}
}

// shortened keeps a command from measuring for long. Of the suite, and of
// runs beside a large heap, only the flags are checked.
func shortened(args string) string {
	command, rest, _ := strings.Cut(args+" ", " ")
	extra := map[string]string{"bench": "--time 8ms --probes=false", "check": "--probes=false", "gate": "--time 8ms", "suite": "--help"}[command]
	if strings.Contains(rest, "live=") {
		extra = "--help"
	}
	if extra != "" && !strings.Contains(rest, "--libs") {
		extra += " --libs std"
	}
	return command + " " + extra + " " + rest
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages := manualPages(t)
	for name, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(text, -1) {
			page := name
			if link[1] != "" {
				page = filepath.Join(filepath.Dir(name), link[1])
			}
			if _, err := os.Stat(page); errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s: there is no %s", name, page)
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[^a-z\n]+") + `\W*$`)
			if link[2] != "" && !heading.MatchString(strings.ReplaceAll(pages[page], "`", "")) {
				t.Errorf("%s: %s has no heading for #%s", name, page, link[2])
			}
		}
	}
}
