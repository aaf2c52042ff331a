package trial

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Args are the user's arguments for go test.
type Args struct {
	// Tags is the value of -tags, which also decides what is swapped.
	Tags string

	skip string
	// flags are for go test, and binary is -args with what follows it.
	flags, binary []string
}

// ParseArgs refuses the flags that would make the two runs say nothing about the swap.
func ParseArgs(args []string) (Args, error) {
	var a Args
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		switch strings.TrimPrefix(name, "test.") {
		case "args":
			a.flags, a.binary = args[:i], args[i:]
			return a, nil
		case "tags":
			a.Tags = value
		case "skip":
			a.skip = value
		case "overlay", "mod", "modfile", "json", "C":
			return a, fmt.Errorf("try sets -%s for go test itself; leave it out", name)
		case "cover", "covermode", "coverpkg", "coverprofile":
			return a, fmt.Errorf("with -%s, go test compiles your files as they are on disk, without the swap; leave it out", name)
		case "c", "n", "list", "failfast", "fuzz":
			return a, fmt.Errorf("with -%s, go test does not run all the tests that are to be compared; leave it out", name)
		}
	}
	a.flags = args
	return a, nil
}

// A selection is some of the tests in some packages.
type selection struct {
	packages []string
	// only and except name top-level tests.
	only, except []string
}

// command returns the arguments of go test. Of two flags, it obeys the later.
func (a Args) command(s selection) []string {
	// Any -count turns off the test cache, which could answer for the swap with the baseline's pass.
	args := slices.Concat([]string{"-json", "-count=1", "-failfast=false"}, s.packages, a.flags)
	if len(s.only) > 0 {
		args = append(args, "-run="+exactly(s.only))
	}
	if len(s.except) > 0 {
		args = append(args, "-skip="+strings.TrimSuffix(exactly(s.except)+"|"+a.skip, "|"))
	}
	return append(args, a.binary...)
}

func exactly(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	return "^(" + strings.Join(quoted, "|") + ")$"
}
