//go:build unix

package process

import (
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
)

// A tree is a process with all its descendants: here, a process group. Being in
// a group of its own also keeps Ctrl-C from looking like a crash of the worker.
type tree struct {
	pid int
	// released is set once the group is gone, since its id may then be given to another process.
	released atomic.Bool
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithHost(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{pid: cmd.Process.Pid}, nil
}

// inherit hands two files to the command, and returns their descriptors there.
func inherit(cmd *exec.Cmd, a, b *os.File) (string, error) {
	cmd.ExtraFiles = []*os.File{a, b}
	return "3,4", nil
}

func (t *tree) suspend() { t.signal(syscall.SIGSTOP) }
func (t *tree) resume()  { t.signal(syscall.SIGCONT) }
func (t *tree) kill()    { t.signal(syscall.SIGKILL) }

// release ends what is left of the tree once its root has exited.
func (t *tree) release() {
	t.kill()
	t.released.Store(true)
}

func (t *tree) signal(s syscall.Signal) {
	if !t.released.Load() {
		_ = syscall.Kill(-t.pid, s) // fails only if the group is gone
	}
}
