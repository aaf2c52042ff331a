// Package check compares what each candidate makes of the documents with what
// the baseline makes of them, and gives the verdicts.
//
// It would rather report a harmless difference than miss one, so nothing is
// normalised. The one excuse is that the baseline differs from itself.
package check

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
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
	ID      string
	Class   result.Class
	Program process.Program
}

// A Job is a workload to check.
type Job struct {
	// Subjects starts with the baseline.
	Subjects  []Subject
	Documents []sample.Document
	Ops       []result.Op
	// Done is told how many more documents have been checked in one operation.
	Done func(documents int)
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

// Run returns an outcome for each subject. A document that the baseline cannot
// handle is an error. If ctx ends, what was finished is returned with its error.
func Run(ctx context.Context, job Job) ([]Outcome, []result.Warning, error) {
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
	outcomes := make([]Outcome, len(c.entrants))
	for i, e := range c.entrants {
		outcomes[i] = e.Outcome
		outcomes[i].Check.Uncompared = listed(e.uncompared)
	}
	return outcomes, c.base.warnings(), err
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
			session: session{program: s.Program}, uncompared: map[string]bool{},
		})
	}
	if err := c.base.open(ctx); err != nil {
		return err
	}
	c.entrants[0].Engine = c.base.worker.Hello.Engine
	return c.each(func(e *entrant) error {
		err := e.start(ctx)
		if fault := process.AsFault(err); fault != nil {
			for _, op := range c.Ops {
				e.Check.Add(FindingOf(op, fault, "as it starts"))
			}
			return nil
		} else if err != nil {
			return err
		}
		hello := e.worker.Hello
		e.Engine, e.Check.Reason = hello.Engine, hello.Unavailable
		for _, op := range c.Ops {
			if hello.Unavailable != "" {
				e.Check.SetVerdict(op, result.Unavailable)
			} else if !slices.Contains(hello.Ops, op) {
				e.Check.SetVerdict(op, result.NotOffered)
			}
		}
		return nil
	})
}

// FindingOf returns the finding for a fault that no one document is known to cause.
func FindingOf(op result.Op, fault *process.Fault, when string) result.Finding {
	return result.Finding{
		Source: result.FromSample, Op: op, Kind: fault.Kind,
		Want: noError, Got: diff.Display(fault.Detail), Explanation: fault.What + " " + when,
	}
}

// each calls f for all entrants but the baseline, a few at a time.
func (c *checker) each(f func(*entrant) error) error {
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for _, e := range c.entrants[1:] {
		group.Go(func() error { return f(e) })
	}
	return group.Wait()
}

func (c *checker) checkOp(ctx context.Context, op result.Op) error {
	for _, e := range c.entrants {
		e.active, e.findings, e.blind = e.Check.Ops[op].Samples == result.Skipped, findings{}, false
	}
	for first := 0; first < len(c.Documents); {
		size := batchSize(c.Documents[first:])
		if err := c.checkBatch(ctx, op, first, c.Documents[first:first+size]); err != nil {
			return err
		}
		first += size
		c.Done(size)
	}
	for _, e := range c.entrants {
		switch {
		case e.Check.Ops[op].Samples != result.Skipped:
		case e.blind:
			e.Check.Reason = "encoding/json's own result varies from call to call, so there is nothing to compare with"
		case e.Check.Class == result.Binary:
			e.Check.SetVerdict(op, result.Equivalent)
		default:
			e.Check.SetVerdict(op, result.Identical)
		}
		for _, g := range e.findings.groups {
			e.Check.Add(g.Finding)
		}
	}
	return nil
}

func batchSize(documents []sample.Document) int {
	n := 0
	for bytes := 0; n < min(len(documents), batchDocuments) && bytes < batchBytes; n++ {
		bytes += len(documents[n].Data)
	}
	return n
}

func (c *checker) checkBatch(ctx context.Context, op result.Op, first int, batch []sample.Document) error {
	want, err := c.base.expect(ctx, op, batch, c.repeats)
	if err != nil {
		return err
	}
	c.entrants[0].Sizes[op] += size(batch, want)

	judge := judge{base: c.base, op: op, first: first, batch: batch, want: want, doubts: map[int]*doubt{}}
	for _, o := range want {
		c.entrants[0].WritesInput = c.entrants[0].WritesInput || len(o.all(wire.InputChanged)) > 0
	}
	return c.each(func(e *entrant) error {
		if !e.active {
			return nil
		}
		got, err := e.observe(ctx, op, sample.Contents(batch), c.repeats)
		fault := process.AsFault(err)
		if err != nil && fault == nil {
			return err
		}
		e.Sizes[op] += size(batch, got)
		// One dead worker settles the verdict, and more could take very long.
		e.active = fault == nil
		return judge.rule(ctx, e, got, fault)
	})
}

func size(batch []sample.Document, observed []observation) (total int64) {
	for i, o := range observed {
		data := batch[i].Data
		if own := slices.Concat(o.all(wire.Transcoded), o.all(wire.ByPointer)); len(own) > 0 {
			data = own[0].Data
		}
		total += int64(len(data))
	}
	return total
}
