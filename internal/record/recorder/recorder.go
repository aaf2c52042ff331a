// Package recorder is the code that runs inside a user's tests. An overlay makes it
// a package of the standard library, and makes the JSON libraries tell it of every call.
// So it imports only the standard library, and nothing that imports encoding/json or json/v2.
//
// Every call is counted, which takes a few atomic operations. The first calls for a
// type, and ever fewer of the later ones, are sampled: the recorder walks the stack,
// looks at the document, and appends what it learns to the process's log. Nothing is
// buffered, so a process that panics or is killed leaves a log that can be read.
//
// The recorder calls no method of the user's and starts no goroutine. Once it has
// seen a call, the same call again allocates nothing, since tests may count allocations.
package recorder

import (
	"hash/maphash"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
)

// The environment variables that [Start] reads. They are not compiled in, so that
// Go's build cache can reuse encoding/json, and all that imports it, from run to run.
const (
	// EnvDir names the directory for the logs.
	EnvDir = "MARSHALBENCH_RECORD_DIR"
	// EnvModules has the result of [FormatModules].
	EnvModules = "MARSHALBENCH_RECORD_MODULES"
)

// An Op is decoding or encoding.
type Op uint8

// The operations.
const (
	Decode Op = iota
	Encode
)

// A Recorder writes the log of one process. It is safe for concurrent use.
// A nil Recorder records nothing.
type Recorder struct {
	modules []Module
	// mainPackage is the import path of what the runtime calls main.
	mainPackage string
	counters    counters
	seed        maphash.Seed
	// running counts the calls that have begun and not ended, on all goroutines.
	running      atomic.Int64
	sampledCalls sync.Pool // of *sampledCall

	mu  sync.Mutex // guards the fields below, and each use
	log logWriter
	// frames has what is known of each program counter that was on a stack.
	frames map[uintptr]*frame
	uses   map[useKey]*use
	room   room
}

// Start returns a recorder as the environment describes it, or nil. It creates the
// log at once, so that even a process that makes no call shows that it was recorded.
func Start() *Recorder {
	dir := os.Getenv(EnvDir)
	if dir == "" {
		return nil
	}
	file, err := os.CreateTemp(dir, "")
	if err != nil {
		// The tests must run as they always do. The host notices if there are no logs.
		return nil
	}
	r := &Recorder{
		modules:     parseModules(os.Getenv(EnvModules)),
		mainPackage: "main",
		seed:        maphash.MakeSeed(),
		log:         logWriter{file: file},
		frames:      map[uintptr]*frame{},
		uses:        map[useKey]*use{},
	}
	r.sampledCalls.New = func() any { return new(sampledCall) }
	// A test may build the user's program and run it. In a test binary, main is generated code.
	info, ok := debug.ReadBuildInfo()
	if ok && info.Path != "" && !strings.HasSuffix(info.Path, ".test") {
		r.mainPackage = info.Path
	}
	return r
}

// Close closes the log. A process that ends need not call it.
func (r *Recorder) Close() error { return r.log.file.Close() }

// A useKey is a type in one operation, from one kind of caller.
type useKey struct {
	typ               reflect.Type
	op                Op
	hasCaller, inTest bool
}

// A use is what the recorder remembers of the calls with one [useKey].
type use struct {
	// id is its position among the uses in the log.
	id        int
	documents keptDocuments
}

// useFor returns the use that a call belongs to, and logs it if it is new. r.mu is held.
func (r *Recorder) useFor(typ reflect.Type, op Op, caller Caller) *use {
	key := useKey{typ: typ, op: op, hasCaller: caller != Caller{}, inTest: caller.InTest}
	u := r.uses[key]
	if u == nil {
		u = &use{id: len(r.uses)}
		r.uses[key] = u
		r.log.writeUse(Use{Type: describe(typ, r.mainPackage), Op: op, Caller: caller})
	}
	return u
}
