package process

import "os/exec"

// Run runs a command that was made with a context. When that is done, it ends
// the command's children too, as the go command does not.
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
