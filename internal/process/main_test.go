package process_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/worker"
	"github.com/marshalbench/marshalbench/internal/process"
)

// The test binary is also the worker that the tests start, and that worker's child.
const (
	// envRole says what a process does before it waits: a "child" nothing, a "parent"
	// starts a child, and a "host" starts a worker.
	envRole = "PROCESS_TEST_ROLE"
	// envInit holds actions that the worker performs before it serves, as an init function would.
	envInit = "PROCESS_TEST_INIT"
	// pidFile is where a child's or a worker's process id is written, in the working directory.
	pidFile = "pid"
)

func TestMain(m *testing.M) {
	switch {
	case os.Getenv(envRole) == "child":
		time.Sleep(time.Minute)
	case os.Getenv(wire.EnvPipes) != "":
		runWorker()
	case os.Getenv(envRole) == "parent":
		if _, err := perform("child hang"); err != nil {
			panic(err)
		}
	case os.Getenv(envRole) == "host":
		runHost()
	default:
		m.Run()
	}
}

// runWorker serves two targets. Decoding into "script" performs the actions in the
// document. The library of "idle" does nothing, and so allocates nothing.
func runWorker() {
	if _, err := perform(os.Getenv(envInit)); err != nil {
		panic(err)
	}
	script := codec.Single(nil, func(document []byte, v any) (err error) {
		*v.(*string), err = perform(string(document))
		return err
	})
	idle := codec.Single(
		func(any) ([]byte, error) { return nil, nil },
		func([]byte, any) error { return nil },
	)
	worker.Run(
		worker.Target{ID: "script", New: func() any { return new(string) }, Library: func() codec.Library { return script }},
		worker.Target{ID: "idle", New: func() any { return new([4]int) }, Library: func() codec.Library { return idle }},
	)
}

// runHost starts a worker, which writes its process id, and says so on standard output.
func runHost() {
	os.Setenv(envInit, "write-pid")
	program := process.Program{Path: os.Args[0], Target: "script", Limits: generousLimits}
	if _, err := program.Start(context.Background()); err != nil {
		panic(err)
	}
	fmt.Println("started")
	time.Sleep(time.Minute)
}

// perform does what each word says, and returns the last answer.
func perform(actions string) (answer string, err error) {
	for action := range strings.FieldsSeq(actions) {
		switch action {
		case "error":
			return "", errors.New("refused")
		case "panic":
			panic("boom")
		case "crash":
			go panic("in a goroutine")
			time.Sleep(time.Minute)
		case "print":
			fmt.Println("to standard output")
			fmt.Fprintln(os.Stderr, "last words")
		case "exit":
			os.Exit(3)
		case "pause":
			time.Sleep(20 * time.Millisecond)
		case "hang":
			time.Sleep(time.Minute)
		case "leak":
			leak()
		case "child", "daemon":
			err = startChild(action == "daemon")
		case "write-pid":
			err = writePid(os.Getpid())
		case "set-gogc":
			debug.SetGCPercent(-1)
		case "set-limit":
			debug.SetMemoryLimit(1 << 30)
		case "set-procs":
			runtime.GOMAXPROCS(7)
		case "settings":
			answer = fmt.Sprint(debug.SetGCPercent(100), debug.SetMemoryLimit(-1), runtime.GOMAXPROCS(0))
		default:
			answer = action
		}
	}
	return answer, err
}

// leak takes up to 500 MB, and then waits.
func leak() {
	var kept []string
	for range 500 {
		kept = append(kept, strings.Repeat("x", 1<<20))
		time.Sleep(time.Millisecond)
	}
	time.Sleep(time.Minute)
	runtime.KeepAlive(kept)
}

// startChild starts a process that inherits the worker's pipes. A daemon leaves the worker's process group.
func startChild(daemon bool) error {
	cmd := exec.CommandContext(context.Background(), os.Args[0])
	cmd.Env = append(os.Environ(), envRole+"=child")
	cmd.Stderr = os.Stderr
	if daemon {
		detach(cmd)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	return writePid(cmd.Process.Pid)
}

func writePid(pid int) error { return os.WriteFile(pidFile, []byte(strconv.Itoa(pid)), 0o644) }

var generousLimits = process.Limits{Timeout: 30 * time.Second, Memory: 1 << 30}

// newProgram returns the program for the target "script", in a directory of its own.
func newProgram(t *testing.T) process.Program {
	t.Helper()
	executable, err := os.Executable()
	must(t, err)
	return process.Program{Path: executable, Target: "script", Dir: t.TempDir(), Limits: generousLimits}
}

func start(t *testing.T, program process.Program) *process.Worker {
	t.Helper()
	w, err := program.Start(t.Context())
	must(t, err)
	t.Cleanup(w.Close)
	return w
}

// ask has the worker perform each script once, and returns the answers that came.
func ask(ctx context.Context, w *process.Worker, scripts ...string) ([]string, error) {
	observed, err := w.RoundTrip(ctx, wire.Decode, documents(scripts...), false)
	answers := make([]string, len(observed))
	for i, outcomes := range observed {
		err = errors.Join(err, json.Unmarshal(outcomes[len(outcomes)-1].Data, &answers[i]))
	}
	return answers, err
}

func documents(texts ...string) [][]byte {
	var all [][]byte
	for _, text := range texts {
		all = append(all, []byte(text))
	}
	return all
}

func expectFault(t *testing.T, err error, code cause.Code, detail string) process.Fault {
	t.Helper()
	fault := process.AsFault(err)
	if fault == nil || fault.Cause != code || fault.Detail != detail {
		t.Fatalf("got the error %v, want the fault %s: %s", err, code, detail)
	}
	return *fault
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
