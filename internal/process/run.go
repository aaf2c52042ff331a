package process

import "os/exec"

// Run runs a command that was made with a context. When the command exits or the
// context is done, it ends the command's children too. The go command, for one,
// leaves its compilers running when it is killed.
func Run(cmd *exec.Cmd) error {
	started := make(chan *tree, 1)
	cmd.Cancel = func() error {
		(<-started).kill()
		return nil
	}
	t, err := startTree(cmd)
	if err != nil {
		return err
	}
	started <- t
	defer t.release()
	return cmd.Wait()
}
