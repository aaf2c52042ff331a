package process

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A stderrLog keeps the lines of a worker's standard error that say why it died,
// and what a trace of its collections says. Users' code may print without end,
// so it keeps nothing else.
type stderrLog struct {
	line  []byte // the start of the line that is being written
	fatal string // the last line in which the runtime reports a crash
	last  string // the last line that is not blank
	// heapAfterCycle has the heap's size at the end of each traced collection, rounded down to a MiB.
	heapAfterCycle map[int]int64
}

func (l *stderrLog) Write(p []byte) (int, error) {
	const maxLine = 500
	for part := range bytes.Lines(p) {
		room := maxLine - len(l.line)
		l.line = append(l.line, part[:min(len(part), room)]...)
		if part[len(part)-1] == '\n' {
			l.endLine()
		}
	}
	return len(p), nil
}

// gcTrace is a line of GODEBUG=gctrace=1, as package runtime documents it.
var gcTrace = regexp.MustCompile(`gc (\d+) @.* \d+->(\d+)->\d+ MB`)

func (l *stderrLog) endLine() {
	line := strings.TrimRight(string(l.line), "\r\n")
	l.line = l.line[:0]
	if match := gcTrace.FindStringSubmatch(line); match != nil {
		cycle, _ := strconv.Atoi(match[1])
		mebibytes, _ := strconv.ParseInt(match[2], 10, 32)
		if l.heapAfterCycle == nil {
			l.heapAfterCycle = map[int]int64{}
		}
		l.heapAfterCycle[cycle] = mebibytes << 20
		return
	}
	for _, prefix := range []string{"fatal error: ", "panic: ", "SIG"} {
		if strings.HasPrefix(line, prefix) {
			l.fatal = line
		}
	}
	if strings.TrimSpace(line) != "" {
		l.last = line
	}
}

// fault describes a worker that has ended: by the runtime's report if there is
// one, and else by its exit status and the last line that it printed.
func (l *stderrLog) fault(exitStatus string) *Fault {
	l.endLine()
	if l.last != "" {
		exitStatus += ", after printing: " + l.last
	}
	return &Fault{Kind: result.Crash, Cause: cause.Exits, Detail: cmp.Or(l.fatal, exitStatus)}
}
