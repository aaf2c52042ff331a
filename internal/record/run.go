package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Job says which tests to record.
type Job struct {
	// Packages has patterns for go test.
	Packages []string
	// Args are the user's own arguments for go test. See [ParseArgs].
	Args []string
	// OnlyStd leaves the other JSON libraries as they are, so that only encoding/json records.
	OnlyStd bool
	// Begin, if set, is called before the tests are built, with the number of packages that have any.
	Begin func(packagesWithTests int)
	// Done, if set, is called each time the tests of one of those packages end.
	Done func()
}

// A Report is all that was recorded.
type Report struct {
	// Uses is sorted by type, operation and kind of caller.
	Uses []Use
	// Packages counts the packages that have tests.
	Packages int
	// Failed has the sorted import paths of those whose tests failed, timed out or did not build.
	Failed []string
	// Unbuilt has those of them whose tests did not build.
	Unbuilt []string
	// Libraries names those that were recorded besides encoding/json.
	Libraries []string
	// Unrecorded has the libraries that the tests are built with, and that could not be made to record.
	Unrecorded []result.UnrecordedLibrary
}

// Tests are a job's tests, ready to be built with the [Overlay].
type Tests struct {
	// GoTest runs go test with further environment variables, and writes its output
	// to out. It may return an error when a test fails.
	GoTest func(ctx context.Context, env []string, out io.Writer, args ...string) error
	// Packages has the import paths of the job's packages that have tests.
	Packages []string
	// Patched has the import paths of the packages that [PatchLibrary] has changed.
	Patched []string
	// Modules tells the user's code from that of dependencies.
	Modules []recorder.Module
	// Scratch is a directory in which the logs can be kept until they are read.
	Scratch string
}

// Run runs the tests once, and returns what they did with JSON. Tests that fail are no error.
func Run(ctx context.Context, job Job, tests Tests) (report Report, err error) {
	if _, err := ParseArgs(job.Args); err != nil {
		return Report{}, err
	}
	if job.Begin != nil {
		job.Begin(len(tests.Packages))
	}
	if len(tests.Packages) == 0 {
		return Report{}, nil
	}
	// Only this user can read a directory that MkdirTemp makes.
	dir, err := os.MkdirTemp(tests.Scratch, "record")
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	env := []string{recorder.EnvDir + "=" + dir, recorder.EnvModules + "=" + recorder.FormatModules(tests.Modules)}
	// Any -count turns off the test cache, with which the tests would not run.
	args := slices.Concat([]string{"-json", "-count=1", "-vet=off"}, job.Packages, job.Args)
	outcomes := newOutcomes(tests, job.Done)
	testErr := tests.GoTest(ctx, env, outcomes, args...)
	switch {
	case ctx.Err() != nil:
		return Report{}, ctx.Err()
	case outcomes.overlayError != "":
		return Report{}, fmt.Errorf("a JSON library does not build with the recorder:\n%s\n"+
			"Leave it and the standard library out of any -coverpkg, upgrade marshalbench, or %s",
			strings.TrimSpace(outcomes.overlayError), withoutRecording)
	case testErr != nil && !outcomes.anyEnded:
		return Report{}, fmt.Errorf("go test: %w", testErr)
	}

	logs, err := os.ReadDir(dir)
	if err != nil {
		return Report{}, err
	}
	// Every test binary links encoding/json, by way of the testing package's support for fuzzing.
	if len(logs) == 0 && outcomes.anyRan {
		return Report{}, fmt.Errorf("the tests ran without the recorder, as they do when -exec hides "+
			"the environment or the directory %s from them; run them directly, or %s", tests.Scratch, withoutRecording)
	}
	uses, err := readLogs(ctx, dir, logs)
	if err != nil {
		return Report{}, err
	}
	return Report{
		Uses: uses, Packages: len(tests.Packages), Failed: outcomes.notPassed(), Unbuilt: outcomes.unbuilt,
		Libraries: lists.Distinct(lists.Map(tests.Patched, LibraryOf)),
	}, nil
}
