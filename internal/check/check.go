package check

import (
	"context"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/fit"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Candidate is a candidate whose worker has been built.
type Candidate struct {
	ID      candidate.ID
	Class   result.Class
	Program process.Program
	// OtherConfigs are the library's other configurations. A finding lists those that do not have it.
	OtherConfigs []Candidate
	// Handover is for a baseline, and may be nil.
	Handover *Handover
}

// A Job is a workload to check.
type Job struct {
	Baseline   Candidate
	Candidates []Candidate
	// Documents serve all operations. If there are none, only probes are run.
	Documents []sample.Document
	Ops       []result.Op
	// Module is set in an audit. Recorded then takes the place of Documents.
	Module   *Module
	Recorded Screened
	// Probe adds the probes for Seed.
	Probe bool
	Seed  uint64
	// Compress measures how well each candidate's bytes compress.
	Compress bool
	// Reliance says which findings on other calls than the Ops count.
	Reliance reliance.Places
	// Quick leaves out endurance, growth and the probes of the other calls that Reliance has no place for.
	Quick bool
	// Memo shares work with other jobs on the same workload. It may be nil.
	Memo *Memo
	// Probing is told how many probes there are as they start, and Done how many
	// more documents or probes have been checked in one operation.
	Probing, Done func(int)

	// isVariant is set if the target is only met behind a marshaler. See variants.go.
	isVariant bool
}

// documentsFor returns the documents on which an operation is checked.
func (j Job) documentsFor(op result.Op) []sample.Document {
	if j.Module != nil {
		return j.Recorded.For(op)
	}
	return j.Documents
}

// Unsampled returns the operations for which there is nothing to check but probes.
func (j Job) Unsampled() []result.Op {
	var ops []result.Op
	for _, op := range j.Ops {
		hasRefused := op.Decodes() && len(j.Recorded.Refused) > 0
		if len(j.documentsFor(op)) == 0 && !hasRefused {
			ops = append(ops, op)
		}
	}
	return ops
}

// An Outcome is what was learnt about one candidate.
type Outcome struct {
	Check result.Check
	Traits
}

// Traits are what a check shows about a worker, besides its results. The timing needs them.
type Traits struct {
	// Engine says which of the library's implementations runs, if it has several.
	Engine string
	// InitChanged names the runtime settings, such as GOGC, that an init function changes.
	InitChanged []string
	// WritesInput is set if decoding changes the bytes that it is given.
	WritesInput bool
	// Target is the shape of the type that was checked.
	Target shape.Shape
	// Sizes has the bytes that each operation reads or writes for all documents.
	Sizes map[result.Op]int64
	// GzipSizes is like Sizes, with each document compressed. It is empty unless the job has Compress.
	GzipSizes map[result.Op]int64
}

// newOutcome returns an outcome in which every operation has the same verdict.
func newOutcome(c Candidate, ops []result.Op, verdict result.Verdict) Outcome {
	return Outcome{
		Check:  result.NewCheck(c.ID, c.Class, ops, verdict),
		Traits: Traits{Sizes: map[result.Op]int64{}, GzipSizes: map[result.Op]int64{}},
	}
}

// recordHello records what a worker says of itself when it has started.
func (o *Outcome) recordHello(hello wire.Hello, ops []result.Op) {
	o.Engine = hello.Engine
	o.InitChanged = hello.InitChanged
	o.Check.Reason = hello.Unavailable
	for _, op := range ops {
		switch {
		case hello.Unavailable != "":
			o.Check.SetSampleVerdict(op, result.Unavailable)
		case !slices.Contains(hello.Ops, op):
			o.Check.SetSampleVerdict(op, result.NotOffered)
		}
	}
}

// A Report is what was learnt about a workload.
type Report struct {
	// Outcomes has one for the baseline and one for each candidate.
	Outcomes map[candidate.ID]Outcome
	Warnings []result.Warning
	Probing  *result.Probing
	// Keys are those that the target declares.
	Keys []string
}

// Run checks the samples and then the probes. A document that the baseline cannot
// handle is an error. If ctx ends, what was finished is returned with its error.
func Run(ctx context.Context, job Job) (Report, error) {
	c := newChecker(job)
	defer c.release()

	err := c.checkSamples(ctx)
	// The warnings are taken now, since what varies only on a probe says nothing about the user's data.
	report := Report{Warnings: c.baseline.warnings(), Keys: fit.Keys(c.target)}
	report.Warnings = append(report.Warnings, protojsonWarnings(c.target, job.Ops)...)
	if err == nil && job.Probe {
		report.Probing, err = c.checkProbes(ctx)
	}

	c.baselineOutcome.Target = c.target
	report.Outcomes = map[candidate.ID]Outcome{job.Baseline.ID: c.baselineOutcome}
	for _, cand := range c.candidates {
		cand.Target = c.target
		cand.Check.Uncompared = listPatterns(cand.uncompared)
		report.Outcomes[cand.Check.Candidate] = cand.Outcome
	}
	return report, err
}

// A checker holds the workers of one job, and what is known so far.
type checker struct {
	Job
	// target is known once the workers have started.
	target    shape.Shape
	valueSize int
	baseline  *baseline
	// baselineMu lets candidates take turns with the baseline's workers.
	baselineMu      sync.Mutex
	baselineOutcome Outcome
	candidates      []*runningCandidate
	// otherConfigs has the workers of the configurations that are not candidates themselves.
	otherConfigs   map[process.Program]*session
	otherConfigsMu sync.Mutex
	// endured has the operations in which endurance was checked, or need not be.
	endured map[result.Op]bool
	// enduringWorkers keeps the workers for that, unless a module does.
	enduringWorkers workerPool
}

// A runningCandidate is a candidate with its worker and its outcome so far.
type runningCandidate struct {
	Outcome
	session
	otherConfigs []Candidate
	history      *history
	// inherited has the verdicts that it takes over from the shared probes that it is spared.
	inherited map[result.Op]result.Verdict
	// offered are the operations that its library has.
	offered []result.Op
	// dependsOnCallCount has the operations in which its results change after many calls.
	dependsOnCallCount map[result.Op]bool
	// shownOn has what it showed on each of the plan's probes that it has run in a simple way.
	shownOn map[plainProbe][]symptomAt
	// endedBy has the plan's probes that have ended its worker, or were skipped as like one that has.
	endedBy map[plainProbe]bool
	// buildsValues is set if its worker can build the value of a probe. A C++ worker cannot.
	buildsValues bool
	// orderVaries is set once it has written the same keys in two different orders.
	orderVaries bool
	// uncompared has the patterns at which it was excused, because the baseline varies there.
	uncompared map[string]bool
}

func newChecker(job Job) *checker {
	c := &checker{
		Job:             job,
		baseline:        newBaseline(job.Baseline, job.Module.pool()),
		baselineOutcome: newOutcome(job.Baseline, job.Ops, result.Skipped),
		otherConfigs:    map[process.Program]*session{},
		endured:         map[result.Op]bool{},
	}
	c.baseline.answers = job.Memo.baselineAnswers()
	for _, cand := range job.Candidates {
		c.candidates = append(c.candidates, &runningCandidate{
			Outcome:            newOutcome(cand, job.Ops, result.Skipped),
			session:            session{program: cand.Program, pool: job.Module.pool()},
			history:            job.Module.historyOf(cand.ID),
			otherConfigs:       cand.OtherConfigs,
			inherited:          map[result.Op]result.Verdict{},
			dependsOnCallCount: map[result.Op]bool{},
			shownOn:            map[plainProbe][]symptomAt{},
			endedBy:            map[plainProbe]bool{},
			uncompared:         map[string]bool{},
		})
	}
	return c
}

func (c *checker) release() {
	c.baseline.release()
	c.enduringWorkers.close()
	for _, cand := range c.candidates {
		cand.release()
	}
	for _, s := range c.otherConfigs {
		s.release()
	}
}

// startWorkers starts a worker for everyone. A candidate that cannot start fails in every operation.
func (c *checker) startWorkers(ctx context.Context) error {
	if err := c.baseline.serves(ctx, c.Ops); err != nil {
		return err
	}
	c.baselineOutcome.recordHello(c.baseline.worker.Hello, c.Ops)
	var err error
	c.target, err = c.baseline.describe(ctx)
	if err != nil {
		return err
	}
	c.valueSize = c.baseline.worker.Hello.ValueSize
	if c.Quick || !c.Module.needsEndurance(c.target) {
		for _, op := range c.Ops {
			c.endured[op] = true
		}
	}
	return parallel.Each(c.candidates, func(cand *runningCandidate) error {
		err := cand.start(ctx)
		if fault := process.AsFault(err); fault != nil {
			for _, op := range c.Ops {
				cand.Check.Add(FindingOf(op, fault, cause.Details{During: cause.Startup}))
			}
			return nil
		}
		if err != nil {
			return err
		}
		cand.recordHello(cand.worker.Hello, c.Ops)
		cand.offered = cand.worker.Hello.Ops
		cand.buildsValues = cand.worker.Hello.Probes
		return nil
	})
}

// bestVerdict returns the verdict of a candidate that has no findings. Another
// format can keep the values, and never the bytes.
func bestVerdict(class result.Class) result.Verdict {
	if class.IsOtherFormat() {
		return result.Equivalent
	}
	return result.Identical
}

// FindingOf returns the finding for a fault that no single document is known to
// cause. when says in which phase it occurred.
func FindingOf(op result.Op, fault *process.Fault, when cause.Details) result.Finding {
	return result.Finding{
		Source: result.FromSample, Op: op, Kind: fault.Kind,
		Cause: fault.Cause, Details: when,
		Want: noError, Got: diff.EscapeInvalidUTF8(fault.Detail),
	}
}
