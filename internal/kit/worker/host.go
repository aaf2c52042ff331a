package worker

import (
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// heartbeatInterval is the least time between two heartbeats.
const heartbeatInterval = 10 * time.Millisecond

// A host is the worker's connection to the program that started it.
type host struct {
	conn *wire.Conn
	// lastContact is when the last request came or the last reply was sent.
	lastContact time.Time
}

func (h *host) send(reply wire.Reply, blobs ...[]byte) error {
	h.lastContact = time.Now()
	return wire.Send(h.conn, reply, blobs...)
}

// sendOutcomes sends the outcomes of one document, with their data as blobs.
func (h *host) sendOutcomes(outcomes []wire.Outcome) error {
	h.lastContact = time.Now()
	return h.conn.SendOutcomes(outcomes)
}

// refuse answers a request that cannot be served, through no fault of the library.
func (h *host) refuse(reason error) error {
	return h.send(wire.Reply{Refusal: reason.Error()})
}

// heartbeat tells the host that the worker is making progress, which restarts its timeout.
func (h *host) heartbeat() {
	if time.Since(h.lastContact) > heartbeatInterval {
		// A broken connection shows when the reply is sent.
		_ = h.send(wire.Reply{Heartbeat: true})
	}
}
