//go:build unix && !linux

package process

import "syscall"

// dieWithHost has no counterpart here. When the host is killed, a suspended
// worker gets SIGHUP from the system, and a running one finds its pipes closed.
func dieWithHost(*syscall.SysProcAttr) {}
