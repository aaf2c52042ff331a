package run

import (
	"os"
	"path"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Options say what to run.
type Options struct {
	// Run is recorded in the result. If its Time is zero, nothing is timed.
	result.Run
	// Dir is the absolute path of the directory that the user stands in.
	Dir       string
	Workloads []Workload
	Codecs    []target.Spec
	// BaselineCodec names the one of the Codecs that is the baseline, if any is.
	// The library in a workload's Baseline is then an ordinary candidate, if Candidates has it.
	BaselineCodec *target.Spec
	// Probes adds the probes to the check of the samples.
	Probes bool
	Swap   Swap
	// Reviewed are the results after --accept.
	Reviewed []*result.Result
	// Conditions starts with the one that the recommendation goes by.
	Conditions []measure.Condition
	// Latency and Memory add those measurements.
	Latency, Memory bool
	// Profile is the directory for profiles as the user typed it, if they are wanted.
	Profile string
	// Redact keeps the samples' keys out of the warnings that are shown on the way.
	Redact bool
	// Repro is the directory for a test of each finding, if they are wanted.
	Repro    string
	Tags     string
	Limits   process.Limits
	Pins     build.Pins
	Progress *progress.Meter
}

// A Workload is a target with documents, and what to run on them.
type Workload struct {
	Target target.Spec
	// Source declares the target, if that was inferred from the samples.
	Source string
	// Samples has the documents, unless they are to be generated.
	Samples sample.Set
	// BuiltIn is nil for a user's own type.
	BuiltIn *catalog.Workload
	// Baseline is what the Candidates are compared with. They may include it.
	Baseline   catalog.Candidate
	Candidates []catalog.Candidate
	// UsesDefaultCandidates is set if the user has named no candidates.
	UsesDefaultCandidates bool
	// ForMessage takes the place of Baseline and Candidates if the target is a generated
	// message, whose documents are then protojson. If it is nil, a message counts as a Go struct.
	ForMessage *Lineup
	Ops        []result.Op
}

// A Lineup is a baseline with its candidates.
type Lineup struct {
	Baseline   catalog.Candidate
	Candidates []catalog.Candidate
}

func (w Workload) isInferred() bool { return w.Source != "" }

// name returns what messages call the workload, before its target is resolved.
func (w Workload) name() string {
	switch {
	case w.BuiltIn != nil:
		return w.BuiltIn.Name
	case w.isInferred():
		return path.Base(w.Target.Package) + "." + w.Target.Expr
	}
	return w.Target.Expr
}

// moduleDir returns where to look for go.mod. It is empty for a run that needs none of the user's code.
func moduleDir(o Options) string {
	if len(o.Workloads) == 0 {
		return o.Dir // an audit finds its own
	}
	first := o.Workloads[0]
	// The suite gives the same results wherever it runs, unless it needs the user's code.
	if first.BuiltIn != nil {
		if len(o.Codecs) == 0 {
			return ""
		}
		return o.Dir
	}
	// A target that is named by its directory may be in another module.
	dir := first.Target.Dir(o.Dir)
	if info, err := os.Stat(dir); err == nil && info.IsDir() && !build.SameModule(o.Dir, dir) {
		return dir
	}
	return o.Dir
}
