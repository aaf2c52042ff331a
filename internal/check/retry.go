package check

import (
	"context"
	"errors"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// ErrNotRun is for an example that a candidate's worker cannot run, as with an option that its version lacks.
var ErrNotRun = errors.New("the candidate cannot run this input")

// mostRetryWorkers bounds the processes that a [Retrier] keeps.
const mostRetryWorkers = 10

// A Retrier runs the inputs of findings again, with other options or in other workers.
// It has workers of its own, so what it tries cannot disturb a check. The zero Retrier
// is ready to use, by one goroutine at a time.
type Retrier struct {
	// sessions has the one that was used last at its end.
	sessions []*retrySession
	// shapes has the targets that have been described, by the baseline's program.
	shapes map[process.Program]shape.Shape
}

// A retrySession is a session with what it has in common with all the candidates that it can serve.
type retrySession struct {
	session
	key retryKey
}

type retryKey struct {
	// program has no target. It has a configuration only for a deep candidate,
	// in which the user's code reads its options once, as the process starts.
	program process.Program
	deep    bool
}

// Close ends the workers. The Retrier starts new ones if it is used again.
func (r *Retrier) Close() {
	for _, s := range r.sessions {
		s.close()
	}
	r.sessions = nil
}

// An Example is the input of a finding, with the baseline's result on it.
type Example struct {
	finding result.Finding
	want    observation
	// asSample is set if the input is observed as closely as a sample is, and not as a probe.
	asSample bool
	// comparer has what it takes to compare results on a probe.
	comparer *probeRun
}

// Example returns the input of a finding, or nil if one call cannot show the finding again.
func (r *Retrier) Example(ctx context.Context, baseline Candidate, f result.Finding) (*Example, error) {
	if !canRetry(f) {
		return nil, nil
	}
	e := &Example{finding: f, asSample: f.Source == result.FromSample}
	target, err := r.shapeOf(ctx, baseline)
	if err != nil {
		return nil, unlessWorkerFailed(err)
	}
	e.comparer = &probeRun{API: probe.API{Op: f.Op}, checker: &checker{Job: Job{Baseline: baseline}, target: target}}

	want, err := r.observe(ctx, e, baseline)
	if err == nil && e.asSample && want.failure() != nil {
		// It is recorded input that the baseline refuses.
		e.asSample = false
		want, err = r.observe(ctx, e, baseline)
	}
	if err != nil || !want.isUsable() {
		return nil, unlessWorkerFailed(err)
	}
	e.want = want.observation
	return e, nil
}

// canRetry leaves out the findings that take many calls to show, and those for which each try would run into a limit.
func canRetry(f result.Finding) bool {
	if f.Recipe == nil || f.Recipe.Documents != nil || f.Details.During != "" || f.Kind == result.Slow {
		return false
	}
	overflowsStack := f.Kind == result.Crash && f.Recipe.Family.Code == family.Cycle
	return f.Kind != result.Hang && f.Cause != cause.OutOfMemory && !overflowsStack
}

// unlessWorkerFailed returns nil for an error that only says that a worker gave no result.
func unlessWorkerFailed(err error) error {
	if process.AsFault(err) != nil || errors.Is(err, ErrNotRun) {
		return nil
	}
	return err
}

// Size returns the bytes of the input.
func (e *Example) Size() int { return len(e.finding.Recipe.Input) + len(e.finding.Recipe.Base) }

// Run gives an example to a candidate. It returns the example's finding if that shows
// again, and anything at least as bad in its place. The error may be [ErrNotRun].
func (r *Retrier) Run(ctx context.Context, e *Example, c Candidate) ([]result.Finding, error) {
	got, err := r.observe(ctx, e, c)
	if err != nil {
		return nil, err
	}
	var found []mismatch
	switch {
	case got.fault == nil && !got.isApplicable():
		return nil, ErrNotRun
	case got.fault == nil && e.asSample:
		found = compare(e.finding.Op, e.document(), e.want, got.observation)
	default:
		found = e.comparer.compareProbe(*e.finding.Recipe, e.want, got)
	}
	standing := lists.Filter(found, func(m mismatch) bool { return showsFinding([]mismatch{m}, e.finding) })
	return lists.Map(standing, e.findingFor), nil
}

// document returns the JSON of an example that is a sample.
func (e *Example) document() []byte {
	if e.finding.Op.Decodes() {
		return e.finding.Recipe.Input
	}
	return e.finding.Recipe.Base
}

// findingFor returns the example's finding, changed as far as a mismatch on its input is another one.
func (e *Example) findingFor(m mismatch) result.Finding {
	f := e.finding
	f.Want = m.Want
	f.Got = m.Got
	// Only the document has shown that a dropped value is one whose key has another case.
	isSameCause := m.Cause.Code == f.Cause || m.Cause.Code == cause.ValueDropped && f.Cause == cause.KeyCaseNotMatched
	if m.kind == f.Kind && isSameCause {
		return f
	}
	f.Kind = m.kind
	f.Cause = m.Cause.Code
	f.Details = m.Cause.Details
	f.Details.Probe = f.Recipe.Family
	f.Details.Option = e.finding.Details.Option
	f.Details.Layout = e.finding.Details.Layout
	f.Paths = nil
	f.ReliedOn = nil // those places rely on what the other cause changes
	return f
}

// observe returns what a candidate makes of an example's input.
func (r *Retrier) observe(ctx context.Context, e *Example, c Candidate) (probeResult, error) {
	s, err := r.sessionFor(ctx, c)
	if err != nil {
		return probeResult{}, err
	}
	if !e.asSample {
		return s.probeOne(ctx, e.finding.Op, *e.finding.Recipe)
	}
	repeats := 1
	if e.finding.Cause.IsAboutOrder() {
		repeats = trialsAfterVariation(e.Size())
	}
	observed, err := s.observe(ctx, e.finding.Op, [][]byte{e.document()}, repeats, e.want)
	if fault := process.AsFault(err); fault != nil {
		return probeResult{fault: fault}, nil
	}
	if err != nil {
		return probeResult{}, err
	}
	return probeResult{observation: observed[0]}, nil
}

func (r *Retrier) shapeOf(ctx context.Context, baseline Candidate) (shape.Shape, error) {
	if known, ok := r.shapes[baseline.Program]; ok {
		return known, nil
	}
	s, err := r.sessionFor(ctx, baseline)
	if err != nil {
		return nil, err
	}
	target, err := s.worker.Describe(ctx)
	if err != nil {
		s.close()
		return nil, err
	}
	if r.shapes == nil {
		r.shapes = map[process.Program]shape.Shape{}
	}
	r.shapes[baseline.Program] = target
	return target, nil
}

// Offers reports whether a candidate's worker can serve its configuration.
func (r *Retrier) Offers(ctx context.Context, c Candidate) bool {
	_, err := r.sessionFor(ctx, c)
	return err == nil
}

// sessionFor returns a session whose worker is ready for a candidate's target and configuration.
func (r *Retrier) sessionFor(ctx context.Context, c Candidate) (*session, error) {
	s := r.takeSession(c)
	if s.panicked {
		s.close()
	}
	if s.worker != nil && s.program.Target != c.Program.Target && s.worker.SetTarget(ctx, c.Program.Target) != nil {
		s.close()
	}
	if s.worker != nil && s.program.Config != c.Program.Config && s.worker.SetConfig(ctx, c.Program.Config) != nil {
		s.close()
	}
	s.program = c.Program

	err := s.start(ctx)
	switch {
	case process.AsFault(err) != nil:
		return nil, ErrNotRun
	case err != nil:
		return nil, err
	case s.worker.Hello.Unavailable != "":
		return nil, ErrNotRun
	}
	return s, nil
}

// takeSession returns the session that can serve a candidate, and marks it as the one used last.
func (r *Retrier) takeSession(c Candidate) *session {
	key := retryKey{program: withoutTarget(c.Program), deep: c.ID.Deep}
	if !key.deep {
		key.program.Config = ""
	}
	i := slices.IndexFunc(r.sessions, func(s *retrySession) bool { return s.key == key })
	s := &retrySession{key: key}
	switch {
	case i >= 0:
		s = r.sessions[i]
		r.sessions = slices.Delete(r.sessions, i, i+1)
	case len(r.sessions) == mostRetryWorkers:
		r.sessions[0].close()
		r.sessions = r.sessions[1:]
	}
	r.sessions = append(r.sessions, s)
	return &s.session
}
