package process_test

import (
	"os/exec"
	"syscall"
)

// detach starts a command in a process group of its own. It cannot leave the worker's job.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
