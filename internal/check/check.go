// Package check compares what each candidate makes of the documents with what
// the baseline makes of them, and gives the verdicts.
//
// It would rather report a harmless difference than miss one, so nothing is
// normalised. The one excuse is that the baseline differs from itself.
package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/wording"
)

const (
	// A batch bounds how many observations are in memory at once.
	batchDocuments = 512
	batchBytes     = 1 << 20

	// Small inputs are encoded many times, to see whether the output varies.
	repeatBytes            = 1 << 20
	minRepeats, maxRepeats = 2, 128

	// A search for the place of a failure gets fewer tries if each costs a process.
	searchTries, fatalSearchTries = 300, 12
)

// A Subject is a candidate that has been built.
type Subject struct {
	ID      candidate.ID
	Class   result.Class
	Program process.Program
	// Siblings are the library's other configurations.
	Siblings []Subject
}

// A Job is a workload to check.
type Job struct {
	// Subjects starts with the baseline.
	Subjects  []Subject
	Documents []sample.Document
	Ops       []result.Op
	// Probe adds the probes for Seed.
	Probe bool
	Seed  uint64
	// Probing is told how many probes there are as they start, and Done how many
	// more documents or probes have been checked in one operation.
	Probing, Done func(int)
}

// An Outcome is what was learnt about one subject.
type Outcome struct {
	Check  result.Check
	Engine string
	// WritesInput is set if decoding changes the bytes that it is given.
	WritesInput bool
	// Sizes has the bytes that each operation reads or writes for all documents.
	Sizes map[result.Op]int64
}

// A Report is what was learnt about a workload.
type Report struct {
	// Outcomes has one for each subject.
	Outcomes []Outcome
	Warnings []result.Warning
	Probing  *result.Probing
}

// Run checks the samples and then the probes. A document that the baseline cannot
// handle is an error. If ctx ends, what was finished is returned with its error.
func Run(ctx context.Context, job Job) (Report, error) {
	c := &checker{
		Job: job, base: newBaseline(job.Subjects[0].Program),
		repeats: repeatsFor(int(sample.Set{Documents: job.Documents}.Bytes())),
	}
	defer c.close()

	err := c.start(ctx)
	for _, op := range job.Ops {
		if err == nil {
			err = c.checkOp(ctx, op)
		}
	}
	// What varies only on a probe is no news about the user's data.
	report := Report{Warnings: c.base.warnings()}
	if err == nil && job.Probe {
		report.Probing, err = c.probeAll(ctx)
	}
	for _, e := range c.entrants {
		e.Check.Uncompared = listed(e.uncompared)
		report.Outcomes = append(report.Outcomes, e.Outcome)
	}
	return report, err
}

func repeatsFor(bytes int) int { return min(max(repeatBytes/bytes, minRepeats), maxRepeats) }

type checker struct {
	Job
	base *baseline
	// entrants has one for each subject. The baseline's only holds its outcome.
	entrants []*entrant
	repeats  int
}

// An entrant is a subject while it is being checked.
type entrant struct {
	Outcome
	session
	siblings     []Subject
	buildsValues bool
	// unordered is set once it has written keys in an order that varies.
	unordered bool
	// active is set while it takes part in the current operation.
	active   bool
	findings findings
	// uncompared has the patterns at which the baseline's own variation excused
	// it, and blind is set if that took in a whole result in this operation.
	uncompared map[string]bool
	blind      bool
}

func (c *checker) close() {
	c.base.close()
	for _, e := range c.entrants {
		e.close()
	}
}

func (c *checker) start(ctx context.Context) error {
	for _, s := range c.Subjects {
		c.entrants = append(c.entrants, &entrant{
			Outcome: Outcome{Check: result.NewCheck(s.ID, s.Class, c.Ops, result.Skipped), Sizes: map[result.Op]int64{}},
			session: session{program: s.Program}, siblings: s.Siblings, uncompared: map[string]bool{},
		})
	}
	if err := c.base.open(ctx); err != nil {
		return err
	}
	c.entrants[0].Engine = c.base.worker.Hello.Engine
	return parallel.Each(c.entrants[1:], func(e *entrant) error {
		err := e.start(ctx)
		if fault := process.AsFault(err); fault != nil {
			for _, op := range c.Ops {
				e.Check.Add(FindingOf(op, fault, "as it starts"))
			}
			return nil
		} else if err != nil {
			return err
		}
		e.greet(e.worker.Hello, c.Ops)
		e.buildsValues = e.worker.Hello.Probes
		return nil
	})
}

// greet records what a worker says of itself.
func (o *Outcome) greet(hello wire.Hello, ops []result.Op) {
	o.Engine, o.Check.Reason = hello.Engine, hello.Unavailable
	for _, op := range ops {
		if hello.Unavailable != "" {
			o.Check.SetVerdict(op, result.Unavailable)
		} else if !slices.Contains(hello.Ops, op) {
			o.Check.SetVerdict(op, result.NotOffered)
		}
	}
}

// FindingOf returns the finding for a fault that no one document is known to cause.
func FindingOf(op result.Op, fault *process.Fault, when string) result.Finding {
	return result.Finding{
		Source: result.FromSample, Op: op, Kind: fault.Kind,
		Want: noError, Got: diff.Display(fault.Detail), Explanation: wording.Fault(fault.Cause) + " " + when,
	}
}
