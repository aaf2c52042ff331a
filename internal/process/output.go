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

// An output keeps the lines of a worker's standard error that say why it died,
// and what a trace of its collections says. Users' code may print without end,
// so it keeps nothing else. It may be read once the process has exited.
type output struct {
	line  []byte
	fatal string // the runtime's own last word
	last  string
	// heaps has the heap's size at the end of each traced collection, rounded down to a MiB.
	heaps map[int]int64
}

func (o *output) Write(p []byte) (int, error) {
	const longest = 500
	for part := range bytes.Lines(p) {
		o.line = append(o.line, part[:min(len(part), longest-len(o.line))]...)
		if part[len(part)-1] == '\n' {
			o.endLine()
		}
	}
	return len(p), nil
}

// gcTrace is a line of GODEBUG=gctrace=1, as package runtime documents it.
var gcTrace = regexp.MustCompile(`gc (\d+) @.* \d+->(\d+)->\d+ MB`)

func (o *output) endLine() {
	line := strings.TrimRight(string(o.line), "\r\n")
	o.line = o.line[:0]
	if match := gcTrace.FindStringSubmatch(line); match != nil {
		cycle, _ := strconv.Atoi(match[1])
		size, _ := strconv.ParseInt(match[2], 10, 32)
		if o.heaps == nil {
			o.heaps = map[int]int64{}
		}
		o.heaps[cycle] = size << 20
		return
	}
	for _, prefix := range []string{"fatal error: ", "panic: ", "SIG"} {
		if strings.HasPrefix(line, prefix) {
			o.fatal = line
		}
	}
	if strings.TrimSpace(line) != "" {
		o.last = line
	}
}

func (o *output) fault(exit string) *Fault {
	o.endLine()
	if o.last != "" {
		exit += ", after printing: " + o.last
	}
	return &Fault{Kind: result.Crash, Cause: cause.Exits, Detail: cmp.Or(o.fatal, exit)}
}
