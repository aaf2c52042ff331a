package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// An event is a line of go test -json.
type event struct {
	Action, Package, Test, Output string
	// ImportPath names what is compiled, and FailedBuild what did not compile.
	ImportPath, FailedBuild string
}

// A recorder reads the output of one go test.
type recorder struct {
	packages outcomes
	// builds has the compiler's output by import path.
	builds map[string]string
	// done is called for each package that ends.
	done    func()
	partial []byte
}

func (r *recorder) Write(p []byte) (int, error) {
	r.partial = append(r.partial, p...)
	for {
		line, rest, complete := bytes.Cut(r.partial, []byte("\n"))
		if !complete {
			return len(p), nil
		}
		var e event
		if r.partial = rest; json.Unmarshal(line, &e) == nil {
			r.record(e)
		}
	}
}

func (r *recorder) record(e event) {
	if e.Package == "" {
		if !strings.HasPrefix(e.Output, "# ") {
			r.builds[e.ImportPath] += e.Output
		}
		return
	}
	if r.packages[e.Package] == nil {
		r.packages[e.Package] = &outcome{tests: map[string]*test{"": {status: running}}}
	}
	o := r.packages[e.Package]
	switch s := status(e.Action); {
	case e.Action == "output":
		o.output(e.Test, e.Output)
	case e.Action == "cont":
		o.set(e.Test, running)
	case e.Test == "" && s.ended():
		if e.FailedBuild != "" {
			o.buildError = cmp.Or(strings.TrimSpace(r.builds[e.FailedBuild]), e.FailedBuild+" does not build")
		}
		o.end(s)
		r.done()
	case s == running || s == paused || s.ended():
		o.set(e.Test, s)
	}
}
