package process

import "syscall"

// dieWithHost covers a host that is killed before it can clean up.
func dieWithHost(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
