package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	psutil "github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/windows"
)

// A tree is a process with all its descendants: here, a job that ends when its
// handle is closed, as it is when the host dies.
type tree struct {
	pid  int
	kill func()
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{kill: sync.OnceFunc(func() { _ = windows.CloseHandle(job) })}
	if err := start(cmd, job); err != nil {
		t.kill()
		return nil, err
	}
	t.pid = cmd.Process.Pid
	return t, nil
}

// start starts a command, and puts its process into the job.
func start(cmd *exec.Cmd, job windows.Handle) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// A group of its own keeps Ctrl-C from looking like a crash of the worker.
	cmd.SysProcAttr.CreationFlags = windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		return err
	}
	var assignErr error
	err := cmd.Process.WithHandle(func(process uintptr) {
		assignErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(err, assignErr); err != nil {
		return errors.Join(err, cmd.Process.Kill())
	}
	return nil
}

// inherit hands two files to the command, and returns their handles there.
func inherit(cmd *exec.Cmd, a, b *os.File) (string, error) {
	attr := &syscall.SysProcAttr{}
	cmd.SysProcAttr = attr
	for _, f := range []*os.File{a, b} {
		const flag = windows.HANDLE_FLAG_INHERIT
		if err := windows.SetHandleInformation(windows.Handle(f.Fd()), flag, flag); err != nil {
			return "", err
		}
		attr.AdditionalInheritedHandles = append(attr.AdditionalInheritedHandles, syscall.Handle(f.Fd()))
	}
	return fmt.Sprintf("%d,%d", a.Fd(), b.Fd()), nil
}

// Suspending and resuming fail only if the process is gone.
func (t *tree) suspend() { _ = (&psutil.Process{Pid: int32(t.pid)}).Suspend() }
func (t *tree) resume()  { _ = (&psutil.Process{Pid: int32(t.pid)}).Resume() }

// release ends what is left of the tree once its root has exited.
func (t *tree) release() { t.kill() }
