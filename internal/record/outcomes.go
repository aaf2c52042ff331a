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
	// overlayError has the compiler's messages if a JSON library or the recorder did not build.
	overlayError string
	// jsonBuildOutput has the compiler's messages for those packages, whether they built or not.
	jsonBuildOutput string
	// pending is the start of a line whose end has not been written yet.
	pending []byte
}

func newOutcomes(packages []string, done func()) *outcomes {
	o := &outcomes{unpassed: map[string]bool{}, done: done}
	for _, path := range packages {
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
	if isOverlaid(e.ImportPath) {
		o.jsonBuildOutput += e.Output
	}
	if isOverlaid(e.FailedBuild) {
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
func isOverlaid(id string) bool {
	path, _, _ := strings.Cut(id, " ")
	return path == "encoding/json" || path == recorderPath || LibraryOf(path) != ""
}

// notPassed includes the packages that go test did not get to, as with -failfast.
func (o *outcomes) notPassed() []string { return slices.Sorted(maps.Keys(o.unpassed)) }
