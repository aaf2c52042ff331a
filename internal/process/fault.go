package process

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Fault is a failure of the code under test.
type Fault struct {
	// Kind is Crash, Hang or Rejects.
	Kind result.Kind
	// What is a clause such as "crashes", and Detail is the evidence.
	What, Detail string
	// Limit is set if the worker was ended for passing one of its limits.
	Limit bool
}

func (f *Fault) Error() string { return f.What + ": " + f.Detail }

// AsFault returns the fault in err, or nil if the library is not to blame.
func AsFault(err error) *Fault {
	fault, _ := errors.AsType[*Fault](err)
	return fault
}

func faultOf(o wire.Outcome) *Fault {
	if o.Panicked {
		return &Fault{Kind: result.Crash, What: "panics", Detail: o.Message}
	}
	return &Fault{Kind: result.Rejects, What: "returns an error", Detail: o.Message}
}

// A crashLog keeps the lines of a worker's standard error that say why it died.
// Users' code may print without end, so it keeps nothing else.
type crashLog struct {
	line  []byte
	fatal string // the runtime's own last word
	last  string
}

func (l *crashLog) Write(p []byte) (int, error) {
	const longest = 500
	for part := range bytes.Lines(p) {
		l.line = append(l.line, part[:min(len(part), longest-len(l.line))]...)
		if part[len(part)-1] == '\n' {
			l.endLine()
		}
	}
	return len(p), nil
}

func (l *crashLog) endLine() {
	line := strings.TrimRight(string(l.line), "\r\n")
	l.line = l.line[:0]
	for _, prefix := range []string{"fatal error: ", "panic: ", "SIG"} {
		if strings.HasPrefix(line, prefix) {
			l.fatal = line
		}
	}
	if strings.TrimSpace(line) != "" {
		l.last = line
	}
}

// fault may be called once the process has exited.
func (l *crashLog) fault(exit string) *Fault {
	l.endLine()
	if l.last != "" {
		exit += ", after printing: " + l.last
	}
	return &Fault{Kind: result.Crash, What: "ends the process", Detail: cmp.Or(l.fatal, exit)}
}
