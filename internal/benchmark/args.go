package benchmark

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

const (
	// defaultBenchtime is short, since the closer in time two runs are, the more alike the machine is for both.
	defaultBenchtime = "50ms"
	// defaultTimeout is how long one benchmark may take, beyond its -benchtime, before it counts as hung.
	defaultTimeout = 2 * time.Minute
)

// Args are the user's arguments for go test, as they apply to benchmarks.
type Args struct {
	// BuildFlags are for go test -c. Each is one argument.
	BuildFlags []string

	benchtime string
	skip      string
	// forks is the value of -count, or 0 if the number of forks is to be chosen.
	forks int
	// timeout is how long a test binary may go without starting or finishing a benchmark. 0 is no limit.
	timeout time.Duration
	// binaryArgs are passed on to the test binary.
	binaryArgs []string
}

// A flagUse says what becomes of one of go test's flags.
type flagUse int

const (
	// forUser is a flag that go test does not know. The user's tests may define it.
	forUser flagUse = iota
	forBuild
	forBenchmarks
	// forTestsOnly is a flag that has no meaning for benchmarks, or would distort their times.
	forTestsOnly
)

// classify returns the use of a flag of go test, and whether it needs a value.
func classify(name string) (use flagUse, needsValue bool) {
	switch name {
	case "buildvcs", "linkshared", "trimpath":
		return forBuild, false
	case "asmflags", "buildmode", "compiler", "gccgoflags", "gcflags", "installsuffix", "ldflags", "p", "pgo",
		"pkgdir", "toolexec":
		return forBuild, true
	case "short", "fullpath":
		return forBenchmarks, false
	case "benchtime", "count", "cpu", "exec", "skip", "timeout":
		return forBenchmarks, true
	case "a", "artifacts", "asan", "benchmem", "failfast", "modcacherw", "msan", "race", "v", "work", "x":
		return forTestsOnly, false
	case "bench", "blockprofile", "blockprofilerate", "cpuprofile", "fuzzminimizetime", "fuzztime", "memprofile",
		"memprofilerate", "mutexprofile", "mutexprofilefraction", "o", "outputdir", "parallel", "run", "shuffle",
		"tags", "trace", "vet": // both sides already have the tags
		return forTestsOnly, true
	}
	return forUser, false
}

// A goTestFlag is one flag among the arguments of go test, or an argument that is no flag.
type goTestFlag struct {
	use         flagUse
	name, value string
	// typed has the one or two arguments that it consists of.
	typed []string
}

// splitFlags takes the arguments of go test apart. rest is -args with all that follows it.
func splitFlags(args []string) (flags []goTestFlag, rest []string) {
	for len(args) > 0 {
		f := goTestFlag{typed: args[:1]}
		if strings.HasPrefix(args[0], "-") {
			name, value, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
			if name == "args" {
				break
			}
			f.name = strings.TrimPrefix(name, "test.")
			use, needsValue := classify(f.name)
			f.use = use
			switch {
			case hasValue:
				f.value = value
			case !needsValue:
				f.value = "true"
			case len(args) > 1:
				f.value = args[1]
				f.typed = args[:2]
			}
		}
		flags = append(flags, f)
		args = args[len(f.typed):]
	}
	return flags, args
}

// CutBenchFlag returns the value of -bench among the arguments of go test, and the other arguments.
func CutBenchFlag(args []string) (pattern string, others []string, found bool) {
	flags, rest := splitFlags(args)
	for _, f := range flags {
		if f.name == "bench" {
			pattern = f.value
			found = true
		} else {
			others = append(others, f.typed...)
		}
	}
	return pattern, append(others, rest...), found
}

// ParseArgs reads the flags in GOFLAGS, and the user's arguments for go test, which override them.
func ParseArgs(goflags, args []string) (Args, error) {
	defaults, _ := splitFlags(goflags)
	// The go command reads the other flags in GOFLAGS itself.
	defaults = lists.Filter(defaults, func(f goTestFlag) bool { return f.use == forBenchmarks })
	flags, rest := splitFlags(args)

	a := Args{benchtime: defaultBenchtime, timeout: defaultTimeout}
	var userArgs []string
	for _, f := range slices.Concat(defaults, flags) {
		switch f.use {
		case forUser:
			userArgs = append(userArgs, f.typed...)
		case forBuild:
			a.BuildFlags = append(a.BuildFlags, "-"+f.name+"="+f.value)
		case forBenchmarks:
			if err := a.set(f.name, f.value); err != nil {
				return Args{}, fmt.Errorf("%s: %w", strings.Join(f.typed, " "), err)
			}
		}
	}
	// These come last, since the binary stops reading flags at the first argument that is none.
	a.binaryArgs = append(a.binaryArgs, userArgs...)
	if len(rest) > 0 {
		a.binaryArgs = append(a.binaryArgs, rest[1:]...)
	}
	return a, nil
}

func (a *Args) set(name, value string) error {
	switch name {
	case "benchtime":
		if !isBenchtime(value) {
			return errors.New("give a time or a number of iterations, such as 200ms or 100x")
		}
		a.benchtime = value
	case "count":
		count, err := strconv.Atoi(value)
		if err != nil || count < 1 {
			return errors.New("give the number of runs on each side, such as 10")
		}
		// -count=1 is typed to turn off the test cache, and one run would give no interval.
		a.forks = 0
		if count >= stats.MinForks {
			a.forks = count
		}
	case "timeout":
		timeout, err := time.ParseDuration(value)
		if err != nil {
			return errors.New("give a time, such as 10m")
		}
		a.timeout = max(timeout, 0)
	case "skip":
		a.skip = value
	case "exec":
		return errors.New("--bench starts the test binaries itself; leave out one of the two")
	default:
		a.binaryArgs = append(a.binaryArgs, "-test."+name+"="+value)
	}
	return nil
}

func isBenchtime(value string) bool {
	if digits, ok := strings.CutSuffix(value, "x"); ok {
		iterations, err := strconv.Atoi(digits)
		return err == nil && iterations > 0
	}
	duration, err := time.ParseDuration(value)
	return err == nil && duration > 0
}

// forBinary returns the arguments with which a test binary runs what a pattern selects, except some benchmarks.
func (a Args) forBinary(pattern string, except []string) []string {
	skip := lists.NonEmpty(append(lists.Map(except, exactly), a.skip))
	return append([]string{
		"-test.v=test2json", // marks the lines of package testing, and names each benchmark as it starts
		"-test.paniconexit0",
		"-test.run=^$",
		"-test.bench=" + pattern,
		"-test.skip=" + strings.Join(skip, "|"),
		"-test.benchmem",
		"-test.benchtime=" + a.benchtime,
		"-test.count=" + strconv.Itoa(runsPerProcess),
	}, a.binaryArgs...)
}

// hangLimit returns how long a test binary may go without progress, or 0 if there is no limit.
func (a Args) hangLimit() time.Duration {
	if a.timeout == 0 {
		return 0
	}
	// A benchmark overshoots its time while it looks for the number of iterations.
	benchtime, _ := time.ParseDuration(a.benchtime) // zero for a number of iterations
	return a.timeout + 3*benchtime
}
