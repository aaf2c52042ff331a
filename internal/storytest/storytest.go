// Package storytest runs the stories in testdata/script. A story is a testscript file that uses
// marshalbench as a user would, with real builds of real libraries.
//
// Together the stories take several minutes, and go test gives each package ten. So they are divided into
// groups, and the package test/NAME runs the group NAME. The root package runs the stories that are in no
// group, so a new story runs without being listed. It also runs any story that is asked for by name:
//
//	go test . -run 'TestScripts/^gate$'
//
// Besides testscript's own, a story has the commands in commands.go and facts.go, the conditions [cgo]
// and [cpp], and these variables:
//
//	$REPOSITORY     the root of this repository
//	$MACHINE_CACHE  a cache that outlives the test, for C++ workers, which take long to compile
package storytest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/marshalbench/marshalbench/internal/build"
)

// run runs the named stories in parallel, with the marshalbench that is on the PATH. They share one cache
// in dir, which must be empty.
func run(t *testing.T, dir string, names []string, update bool) {
	repository := Repository(t)
	var files []string
	for _, name := range names {
		files = append(files, filepath.Join(repository, scriptDir, name+scriptExt))
	}

	undoNohup()
	env := goEnvironment(t)
	env["REPOSITORY"] = repository
	env["MACHINE_CACHE"] = machineCache(dir)
	cpp := sync.OnceValue(func() bool { return os.Getenv("MARSHALBENCH_REQUIRE_CPP") != "" || hasCPP(t) })

	testscript.Run(t, testscript.Params{
		Files:               files,
		WorkdirRoot:         dir,
		UpdateScripts:       update,
		RequireExplicitExec: true,
		Cmds:                commands(),
		Setup: func(e *testscript.Env) error {
			// The machine's settings come first, so that testscript's own override them.
			e.Vars = append(Environ(dir), e.Vars...)
			for name, value := range env {
				e.Setenv(name, value)
			}
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "cgo":
				return env["CGO_ENABLED"] == "1", nil
			case "cpp":
				return cpp(), nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
	})
}

// undoNohup lets the programs that stories start receive SIGHUP, even if the tests run under nohup. A program
// inherits that a signal is ignored, but not that it is caught. So the test catches SIGHUP, and drops it.
func undoNohup() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}

// Environ returns the environment for running marshalbench with its cache in dir.
func Environ(dir string) []string {
	return append(os.Environ(),
		build.EnvCache+"="+filepath.Join(dir, "cache"),
		// Most of the time goes into Go's compiler and linker, which are faster when they collect less often.
		// Workers do not inherit this setting.
		"GOGC=400")
}

// goEnvironment returns the go command's settings that a story would lose, because it has no home directory.
func goEnvironment(t *testing.T) map[string]string {
	out := goCommand(t, "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOENV", "CGO_ENABLED", "GOVERSION")
	var env map[string]string
	if err := json.Unmarshal([]byte(out), &env); err != nil {
		t.Fatal(err)
	}
	return env
}

// machineCache returns the cache that marshalbench uses on this machine outside tests, or else one in dir.
func machineCache(dir string) string {
	userCache, err := os.UserCacheDir()
	if err != nil {
		userCache = dir
	}
	return cmp.Or(os.Getenv(build.EnvCache), filepath.Join(userCache, "marshalbench"))
}

// hasCPP reports whether a C++ compiler and the headers of all three libraries are installed.
func hasCPP(t *testing.T) bool {
	cmd := exec.CommandContext(t.Context(), "c++", "-std=c++17", "-E", "-x", "c++", "-")
	cmd.Stdin = strings.NewReader(`
#include <rapidjson/document.h>
#include <nlohmann/json.hpp>
#include <simdjson.h>
`)
	return cmd.Run() == nil
}
