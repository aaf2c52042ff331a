package process

import (
	"os"
	"time"
)

// pipes are one side's ends of the three pipes between the host and a worker.
type pipes struct {
	requests, replies, stderr *os.File
}

// openPipes fills in both sides. The caller closes them, also after an error.
func openPipes(host, worker *pipes) (err error) {
	worker.requests, host.requests, err = os.Pipe()
	if err != nil {
		return err
	}
	host.replies, worker.replies, err = os.Pipe()
	if err != nil {
		return err
	}
	host.stderr, worker.stderr, err = os.Pipe()
	return err
}

// stopWaiting makes reads and writes return that would block. The host calls it
// when the worker has exited. That alone does not close the pipes if a child of
// the worker has inherited them and left its process group, as a daemon does.
func (p *pipes) stopWaiting() {
	for _, end := range p.ends() {
		// Pipes have no deadlines on Windows, where no child can leave the worker's job.
		_ = end.SetDeadline(time.Now())
	}
}

func (p *pipes) close() {
	for _, end := range p.ends() {
		end.Close() // harmless if it is nil or closed
	}
}

func (p *pipes) ends() []*os.File { return []*os.File{p.requests, p.replies, p.stderr} }
