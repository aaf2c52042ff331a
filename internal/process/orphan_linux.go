package process

import "syscall"

// dieWithHost has the system kill the process when the host dies without cleaning up.
func dieWithHost(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
