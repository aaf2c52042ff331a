// Package launcher is the program that starts the user's test binaries, and that stands in
// for the go command on their PATH. See package testenv. It is compiled on its own, so it
// imports only the standard library.
//
// The host makes a directory for each side of a trial:
//
//	settings.json   the [Settings]
//	launch          this program, for go test -exec
//	bin/go          this program again, if there is a [Swap]
//	unswapped/      a [Miss] for each go command that built the user's code without the swap
package launcher

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// The names in a side's directory.
const (
	SettingsFile = "settings.json"
	LaunchFile   = "launch"
	BinDir       = "bin"
	MissDir      = "unswapped"
)

// EnvTestDir names the variable that tells the stand-in for go which package's tests have called it.
const EnvTestDir = "MARSHALBENCH_TEST_DIR"

// envRestore names the variable in which the stand-in for go tells the launcher how to undo its changes
// to the environment. It is the JSON of a [Settings.Restore], and is used in place of the host's.
const envRestore = "MARSHALBENCH_RESTORE"

// Settings describe the environment of the tests on one side.
type Settings struct {
	// Restore has the value that the tests get for each variable that the host has changed
	// for the go command. A variable whose value is nil is removed.
	Restore map[string]*string
	// Swap is nil if the tests call the go command directly.
	Swap *Swap
}

// Variable returns the value that a variable has in this process, as [Settings.Restore] holds it.
func Variable(name string) *string {
	if value, ok := os.LookupEnv(name); ok {
		return &value
	}
	return nil
}

// Environ returns the environment of a test binary that runs in dir, given that of its parent.
func (s Settings) Environ(parent []string, dir string) []string {
	env := slices.DeleteFunc(slices.Clone(parent), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		_, isRestored := s.Restore[name]
		return isRestored
	})
	for name, value := range s.Restore {
		if value != nil {
			env = append(env, name+"="+*value)
		}
	}
	if s.Swap != nil {
		env = withVariables(env, EnvTestDir+"="+dir)
	}
	return env
}

// withVariables returns an environment in which some variables, given as NAME=value, are set.
func withVariables(env []string, variables ...string) []string {
	// exec.Cmd keeps only the last value of each name. syscall.Exec would pass on all.
	return (&exec.Cmd{Env: slices.Concat(env, variables)}).Environ()
}

// Main runs the program, and does not return.
func Main() {
	err := run(os.Args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "marshalbench:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

func run(args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	sideDir := filepath.Dir(self)
	standsInForGo := filepath.Base(sideDir) == BinDir
	if standsInForGo {
		sideDir = filepath.Dir(sideDir)
	}
	data, err := os.ReadFile(filepath.Join(sideDir, SettingsFile))
	if err != nil {
		return err
	}
	var settings Settings
	if err := json.Unmarshal(data, &settings); err != nil {
		return err
	}
	dir, _ := os.Getwd() // a test may have removed it, which is for the command to report
	if standsInForGo {
		return settings.Swap.runGo(sideDir, dir, args)
	}
	if len(args) == 0 {
		return errors.New("the launcher needs a command to run")
	}
	if restore := os.Getenv(envRestore); restore != "" {
		settings = Settings{}
		if err := json.Unmarshal([]byte(restore), &settings.Restore); err != nil {
			return err
		}
	}
	return become(args, settings.Environ(os.Environ(), dir))
}

// become replaces this process with a command, which so gets its signals and its
// open files. Windows cannot do that, so there the command runs as a child.
func become(command, env []string) error {
	path, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	if runtime.GOOS != "windows" {
		return syscall.Exec(path, command, env)
	}
	child := exec.Cmd{Path: path, Args: command, Env: env, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	return child.Run()
}
