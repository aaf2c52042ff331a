package record

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// outcomes is written the output of go test -json, and notes how each package's tests end.
type outcomes struct {
	// unpassed has the packages with tests that have not been seen to pass.
	unpassed map[string]bool
	// unbuilt has those whose tests did not compile.
	unbuilt []string
	done    func()
	// anyEnded is set if go test reported on any package, and anyRan if a test binary is known to have run.
	anyEnded, anyRan bool
	// overlaid has the packages that the overlay changes or adds.
	overlaid []string
	// overlayError has the compiler's messages if one of them did not build.
	overlayError string
	// jsonBuildOutput has the compiler's messages for those packages, whether they built or not.
	jsonBuildOutput string
	// pending is the start of a line whose end has not been written yet.
	pending []byte
}

func newOutcomes(tests Tests, done func()) *outcomes {
	o := &outcomes{unpassed: map[string]bool{}, done: done}
	o.overlaid = append([]string{"encoding/json", recorderPath}, tests.Patched...)
	for _, path := range tests.Packages {
		o.unpassed[path] = true
	}
	return o
}

// An event is one line of the output. See go doc test2json and go help buildjson.
type event struct {
	Action, Package, Test, Output string
	ImportPath, FailedBuild       string
}

func (o *outcomes) Write(p []byte) (int, error) {
	o.pending = append(o.pending, p...)
	end := bytes.LastIndexByte(o.pending, '\n') + 1
	for line := range bytes.Lines(o.pending[:end]) {
		var e event
		if err := json.Unmarshal(line, &e); err == nil {
			o.handle(e)
		}
	}
	o.pending = o.pending[end:]
	return len(p), nil
}

func (o *outcomes) handle(e event) {
	if o.isOverlaid(e.ImportPath) {
		o.jsonBuildOutput += e.Output
	}
	if o.isOverlaid(e.FailedBuild) {
		o.overlayError = o.jsonBuildOutput + "\n"
	}
	if e.Test != "" {
		o.anyRan = true
		return
	}
	if e.Action != "pass" && e.Action != "fail" && e.Action != "skip" {
		return
	}
	o.anyEnded = true
	if !o.unpassed[e.Package] {
		return
	}
	if e.FailedBuild != "" {
		o.unbuilt = append(o.unbuilt, e.Package)
	}
	if e.Action != "fail" {
		o.anyRan = true
		delete(o.unpassed, e.Package)
	}
	if o.done != nil {
		o.done()
	}
}

// isOverlaid reports whether the overlay changes a package, as go test names it.
func (o *outcomes) isOverlaid(id string) bool {
	path, _, _ := strings.Cut(id, " ")
	return slices.Contains(o.overlaid, path)
}

// notPassed includes the packages that go test did not get to, as with -failfast.
func (o *outcomes) notPassed() []string { return slices.Sorted(maps.Keys(o.unpassed)) }
