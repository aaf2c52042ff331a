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
	// shellBlock captures an sh block, and the block of output that may follow it directly.
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```\n(.*?)```)?")
	// cdLine captures the directory of a line that does nothing but change to it.
	cdLine = regexp.MustCompile(`^cd ([\w./-]+)\s*(?:#.*)?$`)
	// callLine captures the arguments of a call, up to a pipe, a redirection or a comment.
	callLine = regexp.MustCompile(`^(?:marshalbench|go run \.) ([^|>#\n]*)`)
	liveHeap = regexp.MustCompile(`live=[\w.]+`)
)

// An example is a command in the manual.
type example struct {
	command command
	// output is what the page shows directly beneath the command's block, if it is the last one there.
	output string
}

// examples returns the calls of marshalbench in a page's sh blocks, in order. A cd holds for the rest of the page.
func (p page) examples() []example {
	var examples []example
	dirFlag := ""
	for _, block := range shellBlock.FindAllStringSubmatch(p.text, -1) {
		before := len(examples)
		joined := strings.ReplaceAll(block[1], "\\\n", "")
		for line := range strings.SplitSeq(joined, "\n") {
			cd := cdLine.FindStringSubmatch(line)
			call := callLine.FindStringSubmatch(line)
			switch {
			case cd != nil:
				dirFlag = "-C " + cd[1] + " "
			case call != nil:
				examples = append(examples, example{command: command(dirFlag + strings.TrimSpace(call[1]))})
			}
		}
		if len(examples) > before {
			examples[len(examples)-1].output = block[2]
		}
	}
	return examples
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
	if c.name() == "audit" {
		canFind = c.hasFlag("--strict") || c.hasFlag("--accept")
	}
	return status == 0 || status == 1 && canFind
}

func (c command) hasFlag(flag string) bool {
	return slices.ContainsFunc(strings.Fields(string(c)), func(word string) bool {
		return word == flag || strings.HasPrefix(word, flag+"=")
	})
}

// isUntimedAudit reports whether the command is an audit whose report is the same in every run.
func (c command) isUntimedAudit() bool {
	return c.name() == "audit" && strings.Contains(string(c)+" ", " --time 0 ")
}

// shortened returns a command that does the same with as little work as possible. The flags that it adds
// come after the manual's, so they override those.
func (c command) shortened() command {
	var flags []string
	switch c.name() {
	case "audit":
		flags = []string{"--probes=false"}
		if !c.isUntimedAudit() {
			flags = append(flags, "--time=8ms")
		}
	case "bench":
		flags = []string{"--time=8ms", "--probes=false"}
	case "check":
		// Without a sample, the probes are all that it checks.
		if !strings.HasSuffix(string(c), "./model.Span") {
			flags = []string{"--probes=false"}
		}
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
	own, goTestFlags, hasDash := strings.Cut(string(c), " -- ")
	if hasDash {
		flags = append(flags, "--", goTestFlags)
	}
	return command(liveHeap.ReplaceAllString(own, "live=1MB") + " " + strings.Join(flags, " "))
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
