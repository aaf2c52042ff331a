package process_test

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestOneProcessAnswersForSeveralTargets(t *testing.T) {
	w := start(t, newProgram(t))
	expectOps := func(want ...wire.Op) {
		t.Helper()
		if !slices.Equal(w.Hello.Ops, want) {
			t.Errorf("offers %v, want %v", w.Hello.Ops, want)
		}
	}
	expectOps(wire.Decode)
	must(t, w.SetTarget(t.Context(), "idle"))
	expectOps(wire.Decode, wire.Encode)

	err := w.SetTarget(t.Context(), "other")
	if _, ok := errors.AsType[*process.RefusedError](err); !ok || !strings.Contains(err.Error(), `target "other"`) {
		t.Errorf("an unknown target gives the error %v", err)
	}
	shape, err := w.Describe(t.Context())
	must(t, err)
	if shape[0].Len == nil || *shape[0].Len != 4 {
		t.Errorf("after the refusal, the target is %+v, want the array still", shape[0])
	}

	must(t, w.SetTarget(t.Context(), "script"))
	answers, err := ask(t.Context(), w, "print one", "two")
	if err != nil || !slices.Equal(answers, []string{"one", "two"}) {
		t.Errorf("got %q, %v", answers, err)
	}
}

func TestAMistakeOfTheHostIsNoFault(t *testing.T) {
	missing := newProgram(t)
	missing.Path = filepath.Join(t.TempDir(), "missing")
	_, missingErr := missing.Start(t.Context())
	unknown := newProgram(t)
	unknown.Target = "other"
	_, unknownErr := unknown.Start(t.Context())
	_, unloadedErr := start(t, newProgram(t)).Run(t.Context(), wire.Turn{Calls: 1}, 0)

	for want, err := range map[string]error{
		"starting a worker":       missingErr,
		`the target "other"`:      unknownErr,
		"no documents are loaded": unloadedErr,
	} {
		if err == nil || process.AsFault(err) != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %#v, want a plain error with %q", err, want)
		}
	}
}

func TestAWorkerThatEndsIsAFaultOfItsLastDocument(t *testing.T) {
	for script, detail := range map[string]string{
		"exit":       "exit status 3",
		"print exit": "exit status 3, after printing: last words",
		"crash":      "panic: in a goroutine",
	} {
		answers, err := ask(t.Context(), start(t, newProgram(t)), "one", "two", script, "never")
		fault := expectFault(t, err, cause.Exits, detail)
		if fault.Kind != result.Crash || fault.Limit || !slices.Equal(answers, []string{"one", "two"}) {
			t.Errorf("%s: got %+v after the answers %q", script, fault, answers)
		}
	}
}

func TestAnExitInAnInitFunctionIsAFault(t *testing.T) {
	t.Setenv(envInit, "exit")
	_, err := newProgram(t).Start(t.Context())
	expectFault(t, err, cause.Exits, "exit status 3")
}

func TestAFailedCallWhileTimingIsAFault(t *testing.T) {
	run := func(script string) error {
		w := start(t, newProgram(t))
		err := w.Load(t.Context(), wire.Decode, documents(script))
		must(t, err)
		_, err = w.Run(t.Context(), wire.Turn{Calls: 1}, 0)
		return err
	}
	expectFault(t, run("error"), cause.ReturnsError, "refused")
	expectFault(t, run("panic"), cause.Panics, "panic: boom")
	expectFault(t, run("exit"), cause.Exits, "exit status 3")
}

func TestAHangEndsAtTheTimeout(t *testing.T) {
	program := newProgram(t)
	program.Limits.Timeout = 50 * time.Millisecond
	_, err := ask(t.Context(), start(t, program), "hang")
	fault := expectFault(t, err, cause.Hangs, "no answer within 50ms (--timeout)")
	if fault.Kind != result.Hang || !fault.Limit {
		t.Errorf("got %+v", fault)
	}
}

func TestTheTimeoutIsForOneCall(t *testing.T) {
	t.Parallel()
	program := newProgram(t)
	program.Limits.Timeout = time.Second
	// This request has one reply, after 75 calls of 20 ms. Only heartbeats come before it.
	_, err := start(t, program).Sites(t.Context(), wire.Decode, documents(slices.Repeat([]string{"pause"}, 75)...))
	must(t, err)
}

func TestALeakEndsAtTheMemoryLimit(t *testing.T) {
	program := newProgram(t)
	program.Limits.Memory = 100e6
	_, err := ask(t.Context(), start(t, program), "leak")
	fault := expectFault(t, err, cause.OutOfMemory, "more than 100 MB of memory (--memory-limit)")
	if fault.Kind != result.Crash || !fault.Limit {
		t.Errorf("got %+v", fault)
	}
}

func TestAWorkerRunsUnderTheStatedSettings(t *testing.T) {
	// Neither the user's shell nor an init function may change them.
	t.Setenv("GOGC", "off")
	t.Setenv("GOMEMLIMIT", "1GiB")
	t.Setenv("GOMAXPROCS", "5")
	for actions, changed := range map[string][]string{
		"":                             nil,
		"set-gogc":                     {"GOGC"},
		"set-limit":                    {"GOMEMLIMIT"},
		"set-procs":                    {"GOMAXPROCS"},
		"set-procs set-limit set-gogc": {"GOGC", "GOMEMLIMIT", "GOMAXPROCS"},
	} {
		t.Setenv(envInit, actions)
		program := newProgram(t)
		program.CPU = 3
		w := start(t, program)
		if !slices.Equal(w.Hello.InitChanged, changed) {
			t.Errorf("%q: the worker says that %q were changed, want %q", actions, w.Hello.InitChanged, changed)
		}
		answers, err := ask(t.Context(), w, "settings")
		must(t, err)
		if want := fmt.Sprint(100, int64(math.MaxInt64), 3); answers[0] != want {
			t.Errorf("%q: the settings are %s, want %s", actions, answers[0], want)
		}
	}
}

// A worker with several targets must charge a library for nothing but the value that it decodes into.
func TestTurnsAllocateNothingOfTheirOwn(t *testing.T) {
	const turns, callsEach = 200, 5
	w := start(t, newProgram(t))
	must(t, w.SetTarget(t.Context(), "idle"))
	for op, perCall := range map[wire.Op]uint64{wire.Decode: 1, wire.Encode: 0} {
		err := w.Load(t.Context(), op, documents("[1,2,3,4]"))
		must(t, err)
		var slice wire.Slice
		for i := range turns {
			slice, err = w.Run(t.Context(), wire.Turn{Calls: callsEach, Last: i == turns-1}, 0)
			must(t, err)
		}
		// The runtime allocates a few times on its own, but far less than once in a turn.
		want := perCall * turns * callsEach
		if slice.Allocs < want || slice.Allocs > want+turns/4 {
			t.Errorf("%s: %d allocations, want %d", op, slice.Allocs, want)
		}
	}
}
