//go:build unix

package process_test

import (
	"os/exec"
	"syscall"
)

// detach starts a command in a session of its own, as a daemon is.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
