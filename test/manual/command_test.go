package manual

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A command is the arguments of one call of marshalbench, as they are written for the shell.
type command string

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	// callLine captures the arguments of a call, up to a pipe, a redirection or a comment.
	callLine = regexp.MustCompile(`(?m)^(?:marshalbench|go run \.) ([^|>#\n]*)`)
	liveHeap = regexp.MustCompile(`live=[\w.]+`)
)

// commands returns the calls of marshalbench in a page's sh blocks, in order.
func (p page) commands() []command {
	var commands []command
	for _, block := range shellBlock.FindAllStringSubmatch(p.text, -1) {
		joined := strings.ReplaceAll(block[1], "\\\n", "")
		for _, call := range callLine.FindAllStringSubmatch(joined, -1) {
			commands = append(commands, command(strings.TrimSpace(call[1])))
		}
	}
	return commands
}

// name returns the subcommand, such as bench.
func (c command) name() string {
	words := strings.Fields(string(c))
	if len(words) > 2 && words[0] == "-C" {
		return words[2]
	}
	return words[0]
}

// succeeds reports whether an exit status means that the command worked. Status 1 means that it found a
// difference or a regression, which only some commands look for.
func (c command) succeeds(status int) bool {
	canFind := slices.Contains([]string{"check", "gate", "try"}, c.name())
	return status == 0 || status == 1 && canFind
}

func (c command) hasFlag(flag string) bool {
	return slices.ContainsFunc(strings.Fields(string(c)), func(word string) bool {
		return word == flag || strings.HasPrefix(word, flag+"=")
	})
}

// shortened returns a command that does the same with as little work as possible. The flags that it adds
// come last, so they override the manual's.
func (c command) shortened() command {
	var flags []string
	switch c.name() {
	case "bench":
		flags = []string{"--time=8ms", "--probes=false"}
	case "check":
		flags = []string{"--probes=false"}
	case "gate":
		flags = []string{"--time=8ms"}
	case "suite":
		flags = append([]string{"--time=1ms", "--probes=false"}, c.smallestParams()...)
	default:
		return c
	}
	if !c.hasFlag("--libs") {
		flags = append(flags, "--libs=std")
	}
	return command(liveHeap.ReplaceAllString(string(c), "live=1MB") + " " + strings.Join(flags, " "))
}

// smallestParams returns the flags that give a suite command's workloads their smallest documents.
func (c command) smallestParams() []string {
	if c.hasFlag("--samples") {
		return nil // nothing is generated
	}
	var workloads []catalog.Workload
	for word := range strings.FieldsSeq(string(c)) {
		if named, err := catalog.SelectWorkloads([]string{word}); err == nil {
			workloads = append(workloads, named...)
		}
	}
	if len(workloads) == 0 {
		workloads = catalog.Workloads()
	}
	var flags []string
	for _, w := range workloads {
		for _, p := range w.Params {
			flags = append(flags, fmt.Sprintf("--param=%s=%d", p.Name, p.Least))
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}
