package benchmark

import (
	"regexp"
	"strings"
)

// The limits of an excerpt.
const (
	mostLines        = 60
	linesBeforeCrash = 5
	longestKeptLine  = 1000
)

var (
	crashLine = regexp.MustCompile(`^(panic|fatal error): `)
	// routineLine matches what every test binary prints about the machine.
	routineLine = regexp.MustCompile(`^(goos|goarch|pkg|cpu): `)
)

// An excerpt keeps the lines of an output that most likely say why a benchmark
// failed: the last ones, or those from a crash on.
type excerpt struct {
	// ignored is a line to leave out. Package testing prints each benchmark's name.
	ignored string
	lines   []string
	crashed bool
}

func (e *excerpt) add(line string) {
	if line == "" || line == e.ignored || routineLine.MatchString(line) {
		return
	}
	if !e.crashed && crashLine.MatchString(line) {
		e.crashed = true
		e.lines = e.lines[max(0, len(e.lines)-linesBeforeCrash):]
	}
	if len(e.lines) == mostLines {
		if e.crashed {
			return
		}
		e.lines = e.lines[1:]
	}
	e.lines = append(e.lines, strings.ToValidUTF8(line[:min(len(line), longestKeptLine)], "\uFFFD"))
}

func (e *excerpt) String() string { return strings.Join(e.lines, "\n") }
