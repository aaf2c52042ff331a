package run

import (
	"runtime"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A draft is a workload's part of the result, while a driver fills it with what the stages return.
type draft struct {
	result.Workload
	// candidates has the baseline too.
	candidates []checkedCandidate
	// show tells the user of a warning at once, so that they can stop a run that is of no use.
	show func(result.Warning)
}

// A candidateFinding is a finding that a stage after the check has made.
type candidateFinding struct {
	id candidate.ID
	result.Finding
}

func (s stages) newDraft(p plan) *draft {
	d := &draft{Workload: result.Workload{
		Name: p.target.Name, Target: p.target.ID(), Inferred: p.isInferred(), Baseline: p.baseline.id, Ops: p.Ops,
		// These are lists in JSON, even if they stay empty.
		Warnings: []result.Warning{}, Checks: []result.Check{}, Timings: []result.Timing{},
	}}
	if p.BuiltIn != nil {
		d.Name = p.BuiltIn.Name
	}
	d.show = func(w result.Warning) {
		if s.Redact {
			w = redact.Warning(w, &d.Workload)
		}
		s.Progress.Warn(s.label + w.Message)
	}
	return d
}

// warn words the warnings, stores them and shows them.
func (d *draft) warn(warnings ...result.Warning) {
	for _, w := range warnings {
		w.Message = wording.Warning(w, d.Baseline)
		d.Warnings = append(d.Warnings, w)
		d.show(w)
	}
}

func (d *draft) describeSamples(p plan, samples sample.Set) {
	d.Documents = len(samples.Documents)
	d.Bytes = samples.Bytes()
	d.Digest = samples.Digest()
	if p.isGenerated() {
		d.Params = p.BuiltIn.Values
	}
}

func (d *draft) addChecked(c checked) {
	d.candidates = c.candidates
	d.Checks = c.checks
	d.Probing = c.probing
	d.Unsampled = c.unsampled
	d.warn(c.warnings...)
}

func (d *draft) addFindings(findings []candidateFinding) {
	for _, f := range findings {
		d.Check(f.id).Add(f.Finding)
	}
}

func (d *draft) addCosts(c costs) {
	d.Startup = c.startup
	d.Binaries = c.binaries
	d.Memory = c.memory
	d.Streams = c.streams
	d.Profiles = c.profiles
	d.addFindings(c.findings)
	d.warn(c.warnings...)
}

// record adds a finished draft to a result, with what ran and the recommendation.
func (s stages) record(r *result.Result, d *draft) {
	recordWorkload(r, d, s.builder.Moved)
	// Ranking comes last, since any stage may still find a fault.
	decide.Rank(r, &r.Workloads[len(r.Workloads)-1])
}

// recordWorkload adds a draft to a result, with what ran. moved returns the user's
// dependencies that a worker has at another version than the baseline's.
func recordWorkload(r *result.Result, d *draft, moved func(baseline, worker *build.Binary) []result.Move) {
	wording.ExplainFindings(&d.Workload)
	r.Workloads = append(r.Workloads, d.Workload)
	recordWhatRan(r, d, moved)
}

// recordWhatRan adds the machine to a result, and the versions of a draft's candidates.
func recordWhatRan(r *result.Result, d *draft, moved func(baseline, worker *build.Binary) []result.Move) {
	baseline := find(d.candidates, d.Baseline).binary
	// Another baseline may have moved dependencies itself, so then only go.mod says what the user has.
	usersVersions := baseline
	if !d.Baseline.IsStandard() {
		usersVersions = new(build.Binary)
	}
	r.Environment = machineWith(baseline.Library.Go)
	r.Environment.Build = baseline.Settings
	r.Environment.PGO = baseline.PGO
	for _, c := range d.candidates {
		// Without a binary nothing ran, so there is no version to name.
		ran := result.Candidate{Module: c.recipe.Candidate.Library.Module}
		if c.binary != nil {
			ran = c.binary.Library
			ran.Engine = c.Engine
			ran.Moved = moved(usersVersions, c.binary)
		}
		ran.ID = c.id
		ran.Options = c.recipe.Candidate.ExtraOptions()
		mergeCandidate(r, ran)
	}
	if len(d.Timings) > 0 {
		control := r.Candidate(d.Baseline)
		control.ID = candidate.Control()
		mergeCandidate(r, control)
	}
}

// mergeCandidate adds what one workload knows of a candidate to what earlier ones did.
func mergeCandidate(r *result.Result, c result.Candidate) {
	i := slices.IndexFunc(r.Candidates, func(known result.Candidate) bool { return known.ID == c.ID })
	switch {
	case i < 0:
		r.Candidates = append(r.Candidates, c)
	case r.Candidates[i].Version == "":
		r.Candidates[i] = c // it had not run until now
	case !strings.Contains(r.Candidates[i].Engine, c.Engine):
		r.Candidates[i].Engine += "; " + c.Engine
	}
}

// machineWith describes this machine with a version of Go, and nothing about a build.
func machineWith(goVersion string) result.Environment {
	return result.Environment{Go: goVersion, OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: processorName(), Cores: parallel.Cores()}
}

func processorName() string {
	if info, err := cpu.Info(); err == nil && len(info) > 0 && info[0].ModelName != "" {
		return strings.TrimSpace(info[0].ModelName)
	}
	return "unknown"
}
