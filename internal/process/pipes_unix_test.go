//go:build unix

package process

import (
	"io"
	"testing"
)

func TestWhatIsInAPipeIsReadAfterStopWaiting(t *testing.T) {
	var host, worker pipes
	defer host.close()
	defer worker.close() // the write end stays open, as it does in a worker's child
	if err := openPipes(&host, &worker); err != nil {
		t.Fatal(err)
	}
	const sent = "the last reply"
	if _, err := worker.replies.WriteString(sent); err != nil {
		t.Fatal(err)
	}
	host.stopWaiting()
	if got, err := io.ReadAll(readerOf(host.replies)); string(got) != sent || err != nil {
		t.Errorf("read %q, %v; want %q", got, err, sent)
	}
}
