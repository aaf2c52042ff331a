// Package worker is the program that the host builds around one library and any
// number of targets. It decodes, encodes and times, and reports what it saw. It
// never judges: the host compares its observations with the baseline's.
//
// A worker's generated main function passes its targets to [Run]. Each [Target]
// has a constructor, the library under test, and a [Reference], which builds
// and shows values without the help of that library.
//
// Every request names a target. All that the worker remembers between requests
// is in a session, which belongs to one target and is dropped when a request
// names another, or changes the configuration. The target is thus looked up before any clock starts, and the
// timed loops hold only the library's functions and their inputs.
//
// There are two groups of requests. Those that check a library (decoding.go,
// encoding.go, probing.go, endurance.go, roundtrip.go, stress.go) make their calls
// off the clock, and reply with outcomes. Those that measure it first load documents
// into a pool of goroutines (load.go, pool.go), and then time that pool's calls
// or follow their memory (timer.go, latency.go, memory.go, profile.go).
package worker

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A Target is a type that a worker serves.
type Target struct {
	// ID is the name by which requests ask for the target.
	ID string
	// New returns a pointer to a new zero value of the type.
	New func() any
	// Library returns the library under test. It is called only once the host
	// asks for this target, so a target costs nothing until then.
	Library func() codec.Library
	// Reference is [Standard] if it is nil.
	Reference Reference
	// OtherFormat is set if the library's JSON is not that of the documents, as encoding/json's is not protojson.
	OtherFormat bool
	// Related are the types that the host has found for the target in the user's code.
	Related []Related
}

// Options are what a worker knows before its first request.
type Options struct {
	// Config names the library's configuration to serve.
	Config string
	// Target is the ID of the target that the first [wire.Hello] is about.
	Target string
	// InitChanged is passed on in every [wire.Hello].
	InitChanged []string
}

// Serve greets the host, and answers its requests until it closes the connection.
func Serve(conn *wire.Conn, targets []Target, options Options) error {
	w := &worker{host: &host{conn: conn}, targets: targets, options: options, codecs: codecCache{}}
	w.structTargets = sync.OnceValue(func() shape.Separate { return structsAmong(targets) })
	defer w.endSession()

	err := w.answer(wire.Request{Command: wire.Greet, Target: options.Target}, nil)
	for err == nil {
		err = w.serveNext()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A worker hands each request to a session for its target.
type worker struct {
	host    *host
	targets []Target
	options Options
	// structTargets returns the targets that are structs.
	structTargets func() shape.Separate
	codecs        codecCache
	// session belongs to the target of the last request. It is nil before the first.
	session *session
}

// serveNext answers one message, which is a turn or a request.
func (w *worker) serveNext() error {
	turn, isTurn, err := w.host.conn.ReceiveTurn()
	if err != nil {
		return err
	}
	if isTurn {
		if w.session == nil {
			return w.host.refuse(errNotLoaded)
		}
		return w.session.answerTurn(turn)
	}
	request, documents, err := wire.Receive[wire.Request](w.host.conn)
	if err != nil {
		return err
	}
	return w.answer(request, documents)
}

func (w *worker) answer(request wire.Request, documents [][]byte) error {
	w.host.lastContact = time.Now()
	config := w.options.Config
	if request.Command == wire.Configure {
		config = request.Config
	}
	if err := w.selectSession(request.Target, config); err != nil {
		return w.host.refuse(err)
	}
	return w.session.answer(request, documents)
}

// selectSession starts a session for a target and a configuration, unless the present one is for them.
// The ID may be left out if the worker has only one target.
func (w *worker) selectSession(id, config string) error {
	if id == "" && len(w.targets) == 1 {
		id = w.targets[0].ID
	}
	if w.session != nil && w.session.target.ID == id && w.options.Config == config {
		return nil
	}
	target, ok := findTarget(w.targets, id)
	if !ok {
		return fmt.Errorf("it was not built for the target %q", id)
	}
	options := w.options
	options.Config = config
	next, err := newSession(w.host, target, options, w.codecs)
	if err != nil {
		return err
	}
	next.structTargets = w.structTargets
	w.endSession()
	w.session = next
	w.options = options
	return nil
}

// structsAmong returns the types of the targets that are structs.
func structsAmong(targets []Target) shape.Separate {
	structs := shape.Separate{}
	for _, target := range targets {
		t := reflect.TypeOf(target.New()).Elem()
		if t.Kind() == reflect.Struct {
			structs[t] = true
		}
	}
	return structs
}

func (w *worker) endSession() {
	if w.session != nil {
		w.session.unload()
	}
}
