package trial

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Args are the user's own arguments for go test.
type Args struct {
	// Tags is the value of -tags, which also decides which files are swapped.
	Tags string

	// skip is the value of -skip.
	skip string
	// flags are the arguments before -args except -tags, and binaryArgs is -args with all that follows it.
	flags, binaryArgs []string
}

// ParseArgs reads the user's arguments for go test. It refuses the flags with
// which the two runs would not show the effect of the swap.
func ParseArgs(args []string) (Args, error) {
	var parsed Args
	for i := 0; i < len(args); i++ {
		arg := args[i]
		parsed.flags = append(parsed.flags, arg)
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !hasValue && i+1 < len(args) {
			value = args[i+1]
		}
		switch strings.TrimPrefix(name, "test.") {
		case "args":
			parsed.flags = parsed.flags[:len(parsed.flags)-1]
			parsed.binaryArgs = args[i:]
			return parsed, nil
		case "tags":
			// Each side has tags of its own, which include these. As a later flag, this one would replace them.
			parsed.flags = parsed.flags[:len(parsed.flags)-1]
			parsed.Tags = value
			if !hasValue {
				i++
			}
		case "skip":
			parsed.skip = value
		case "overlay", "mod", "modfile", "json", "C":
			return Args{}, fmt.Errorf("try sets -%s for go test itself; leave it out", name)
		case "cover", "covermode", "coverpkg", "coverprofile":
			return Args{}, fmt.Errorf(
				"with -%s, go test compiles your files as they are on disk, without the swap; leave it out", name)
		case "c", "n", "list", "failfast", "fuzz":
			return Args{}, fmt.Errorf(
				"with -%s, go test does not run all the tests that are to be compared; leave it out", name)
		}
	}
	return parsed, nil
}

// A selection says which tests to run.
type selection struct {
	packages []string
	// only names the top-level tests to run. If it is empty, all are run.
	only []string
	// except names top-level tests to leave out.
	except []string
}

// goTestArgs returns the arguments of go test for a selection. If a flag is given
// twice, go test obeys the later one. So the user's flags override the defaults
// here, and the selection overrides the user's flags.
func (a Args) goTestArgs(selected selection) []string {
	// Any -count turns off the test cache, which might report the original code's pass for the swap.
	defaults := []string{"-json", "-count=1", "-failfast=false"}
	args := slices.Concat(defaults, selected.packages, a.flags)
	if len(selected.only) > 0 {
		args = append(args, "-run="+patternFor(selected.only))
	}
	if len(selected.except) > 0 {
		skip := patternFor(selected.except) + "|" + a.skip
		// An empty alternative would match every test.
		args = append(args, "-skip="+strings.TrimSuffix(skip, "|"))
	}
	return append(args, a.binaryArgs...)
}

// patternFor returns a regular expression that matches exactly the given names.
func patternFor(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = regexp.QuoteMeta(name)
	}
	return "^(" + strings.Join(quoted, "|") + ")$"
}
