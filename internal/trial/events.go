package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// An event is one line of the output of go test -json.
// See go doc test2json and go help buildjson.
type event struct {
	Action  string
	Package string
	Test    string
	Output  string
	// ImportPath is set instead of Package on an event from the compiler.
	ImportPath string
	// FailedBuild is the import path of what did not compile, on a package's last event.
	FailedBuild string
}

// An eventReader is written the output of one go test command, and builds its results.
type eventReader struct {
	results runResult
	// buildOutput has the compiler's messages by import path.
	buildOutput  map[string]string
	onPackageEnd func()
	// pending is the start of a line whose end has not been written yet.
	pending []byte
}

func newEventReader(onPackageEnd func()) *eventReader {
	return &eventReader{results: runResult{}, buildOutput: map[string]string{}, onPackageEnd: onPackageEnd}
}

// Write handles each complete line. It ignores lines that are not JSON.
func (r *eventReader) Write(p []byte) (int, error) {
	r.pending = append(r.pending, p...)
	for {
		line, rest, isComplete := bytes.Cut(r.pending, []byte("\n"))
		if !isComplete {
			return len(p), nil
		}
		r.pending = rest
		var e event
		if err := json.Unmarshal(line, &e); err == nil {
			r.handle(e)
		}
	}
}

func (r *eventReader) handle(e event) {
	if e.Package == "" {
		// The line "# path" is only a heading for the messages.
		if !strings.HasPrefix(e.Output, "# ") {
			r.buildOutput[e.ImportPath] += e.Output
		}
		return
	}
	if r.results[e.Package] == nil {
		r.results[e.Package] = newPackageResult()
	}
	pkg := r.results[e.Package]

	newStatus := status(e.Action)
	switch {
	case e.Action == "output":
		pkg.recordOutput(e.Test, e.Output)
	case e.Action == "cont":
		pkg.recordStatus(e.Test, running)
	case e.Test == wholePackage && newStatus.hasEnded():
		if e.FailedBuild != "" {
			pkg.buildError = cmp.Or(strings.TrimSpace(r.buildOutput[e.FailedBuild]), e.FailedBuild+" does not build")
		}
		pkg.recordEnd(newStatus)
		r.onPackageEnd()
	case newStatus == running || newStatus == paused || newStatus.hasEnded():
		pkg.recordStatus(e.Test, newStatus)
	}
}
