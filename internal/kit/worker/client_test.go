package worker

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A note is the target of most tests.
type note struct {
	Text string         `json:"text,omitempty"`
	Raw  []byte         `json:"raw,omitempty"`
	Tags map[string]int `json:"tags,omitempty"`
}

// standardCodec is encoding/json. Tests plant a fault by replacing one of its functions.
func standardCodec() codec.Codec {
	return codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },
	}
}

func targetOf[T any](id string, c codec.Codec) Target {
	return Target{
		ID:      id,
		New:     func() any { return new(T) },
		Library: func() codec.Library { return codec.Library{Configs: map[string]codec.Codec{"": c}} },
	}
}

// A client plays the host for a worker that runs in this process.
type client struct {
	t    *testing.T
	conn *wire.Conn
	// target is put into every request.
	target string
	// greeting is the worker's first, unasked reply.
	greeting wire.Reply
}

// serve starts a worker, and asks about the first of its targets.
func serve(t *testing.T, targets ...Target) *client {
	return serveWith(t, Options{Target: targets[0].ID}, targets...)
}

// serveNote starts a worker with a codec for the one target note.
func serveNote(t *testing.T, c codec.Codec) *client { return serve(t, targetOf[note]("note", c)) }

func serveWith(t *testing.T, options Options, targets ...Target) *client {
	requestsIn, requestsOut := io.Pipe()
	repliesIn, repliesOut := io.Pipe()
	served := make(chan error, 1)
	go func() {
		served <- Serve(wire.NewConn(requestsIn, repliesOut), targets, options)
		repliesOut.Close()
	}()
	t.Cleanup(func() {
		requestsOut.Close()
		if unread, _ := io.ReadAll(repliesIn); len(unread) > 0 {
			t.Errorf("the worker sent more than was asked for: %q", unread)
		}
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	c := &client{t: t, conn: wire.NewConn(repliesIn, requestsOut), target: options.Target}
	c.greeting, _ = c.receive()
	return c
}

func (c *client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// receive returns the next reply that is not a heartbeat, with the data of its outcomes filled in.
func (c *client) receive() (wire.Reply, [][]byte) {
	c.t.Helper()
	for {
		reply, blobs, err := wire.Receive[wire.Reply](c.conn)
		c.must(err)
		for i := range reply.Outcomes {
			reply.Outcomes[i].Data = blobs[i]
		}
		if !reply.Heartbeat {
			return reply, blobs
		}
	}
}

// ask sends a request, and returns its first reply.
func (c *client) ask(request wire.Request, documents ...string) (wire.Reply, [][]byte) {
	c.t.Helper()
	request.Target = c.target
	var blobs [][]byte
	for _, document := range documents {
		blobs = append(blobs, []byte(document))
	}
	c.must(wire.Send(c.conn, request, blobs...))
	return c.receive()
}

// outcomes sends a request with one input, and returns its outcomes as text.
func (c *client) outcomes(command wire.Command, op wire.Op, blobs ...string) string {
	c.t.Helper()
	reply, _ := c.ask(wire.Request{Command: command, Op: op, Count: 2}, blobs...)
	return show(reply.Outcomes, command == wire.RoundTripJSON)
}

func (c *client) observe(op wire.Op, document string) string {
	c.t.Helper()
	return c.outcomes(wire.Observe, op, document)
}

func (c *client) load(op wire.Op, setting wire.Setting, documents ...string) {
	c.t.Helper()
	reply, _ := c.ask(wire.Request{Command: wire.Load, Op: op, Setting: setting}, documents...)
	if reply.Failure != nil || reply.Refusal != "" {
		c.t.Fatalf("loading: %+v", reply)
	}
}

// turn returns a slice, or the reply that came in its place.
func (c *client) turn(calls int) (wire.Slice, wire.Reply) {
	c.t.Helper()
	return c.take(wire.Turn{Calls: calls, Last: true})
}

// take is like turn, for a turn of any kind.
func (c *client) take(turn wire.Turn) (wire.Slice, wire.Reply) {
	c.t.Helper()
	c.must(c.conn.SendTurn(turn))
	slice, isSlice, err := c.conn.ReceiveSlice()
	c.must(err)
	if isSlice {
		return slice, wire.Reply{}
	}
	reply, _ := c.receive()
	return slice, reply
}

// show writes outcomes as "step data; step data". Without rawData, dumps are written as values.
func show(outcomes []wire.Outcome, rawData bool) string {
	var parts []string
	for _, o := range outcomes {
		text := string(o.Data)
		switch o.Step {
		case wire.ByPointer, wire.ByValue, wire.InputChanged, wire.Transcoded:
		default:
			if len(o.Data) > 0 && !rawData {
				text = dump.Node(o.Data).Show(200)
			}
		}
		if o.Failed {
			text = "fails: " + o.Message
		}
		parts = append(parts, strings.TrimSpace(string(o.Step)+" "+text))
	}
	return strings.Join(parts, "; ")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
