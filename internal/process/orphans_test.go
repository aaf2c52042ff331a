package process_test

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/process"
)

// await polls until a condition holds, and reports whether it did in a generous time.
func await(condition func() bool) bool {
	for range 4000 {
		if condition() {
			return true
		}
		time.Sleep(5 * time.Millisecond)
	}
	return false
}

// writtenPid returns the process id that was written in dir, or 0.
func writtenPid(dir string) int {
	content, _ := os.ReadFile(filepath.Join(dir, pidFile))
	pid, _ := strconv.Atoi(string(content))
	return pid
}

func isRunning(pid int) bool {
	p, err := psutil.NewProcess(int32(pid))
	if err != nil {
		return false
	}
	status, _ := p.Status()
	return !slices.Contains(status, psutil.Zombie)
}

// killWritten ends the process whose id was written in dir, if it still runs.
func killWritten(dir string) {
	pid := writtenPid(dir)
	if pid == 0 || !isRunning(pid) {
		return
	}
	if p, err := os.FindProcess(pid); err == nil {
		_ = p.Kill()
	}
}

// expectEnded checks that the process whose id was written in dir comes to an end.
func expectEnded(t *testing.T, dir string) {
	t.Helper()
	pid := writtenPid(dir)
	if pid == 0 {
		t.Fatal("no process id was written")
	}
	if !await(func() bool { return !isRunning(pid) }) {
		killWritten(dir)
		t.Errorf("process %d is still running", pid)
	}
}

// cancelOnceWritten returns a context that is cancelled when a process id has been written in dir.
func cancelOnceWritten(t *testing.T, dir string) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		await(func() bool { return writtenPid(dir) != 0 })
	}()
	return ctx
}

func TestCloseEndsAWorkerAndItsChild(t *testing.T) {
	for _, script := range []string{"write-pid", "child"} {
		program := newProgram(t)
		w := start(t, program)
		_, err := ask(t.Context(), w, script)
		must(t, err)
		if !isRunning(writtenPid(program.Dir)) {
			t.Fatalf("%s: the process has ended before Close", script)
		}
		w.Close()
		expectEnded(t, program.Dir)
	}
}

func TestCancellingEndsARequestAndIsNoFault(t *testing.T) {
	program := newProgram(t)
	_, err := ask(cancelOnceWritten(t, program.Dir), start(t, program), "child hang")
	if !errors.Is(err, context.Canceled) || process.AsFault(err) != nil {
		t.Errorf("got the error %v, want the context's", err)
	}
	expectEnded(t, program.Dir)
}

func TestAnExitIsSeenWhileAChildHoldsThePipes(t *testing.T) {
	// More replies than the host reads at once are under way when the worker exits.
	before := slices.Repeat([]string{strings.Repeat("a", 1000)}, 200)
	for _, child := range []string{"child", "daemon"} {
		program := newProgram(t)
		program.Limits.Timeout = 10 * time.Second
		defer killWritten(program.Dir)
		answers, err := ask(t.Context(), start(t, program), append(before, child+" print exit")...)
		expectFault(t, err, cause.Exits, "exit status 3, after printing: last words")
		if len(answers) != len(before) {
			t.Errorf("%s: got %d answers before the exit, want %d", child, len(answers), len(before))
		}
		if child == "child" {
			expectEnded(t, program.Dir)
		}
	}
}

func TestAWorkerEndsWithAHostThatIsKilled(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("here it depends on the system's SIGHUP for an orphaned process group")
	}
	program := newProgram(t)
	host := exec.CommandContext(t.Context(), program.Path)
	host.Dir = program.Dir
	host.Env = append(os.Environ(), envRole+"=host")
	stdout, err := host.StdoutPipe()
	must(t, err)
	must(t, host.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	must(t, errors.Join(err, host.Process.Kill()))
	_ = host.Wait() // it was killed
	expectEnded(t, program.Dir)
}

func TestRunEndsACommandsChildren(t *testing.T) {
	program := newProgram(t)
	cmd := exec.CommandContext(cancelOnceWritten(t, program.Dir), program.Path)
	cmd.Dir = program.Dir
	cmd.Env = append(os.Environ(), envRole+"=parent")
	if err := process.Run(cmd); err == nil {
		t.Error("a command that was cancelled has no error")
	}
	expectEnded(t, program.Dir)
}
