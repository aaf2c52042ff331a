package run

import (
	"context"
	"errors"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/tune"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A worker builds the value to encode by decoding its document. That cannot give back a struct that was
// in a field of the type any, nor a type that only a test declares. So a migration also records the
// tests on the switched code, and looks for each document that they wrote before.

// writtenChanges are the ways in which the tests' documents differ on the switched code.
type writtenChanges struct {
	// missing has the documents that were not written again, and varying
	// those that a second run of the untouched code did not write either.
	missing, varying record.Written
	// findings has one for each of those that the switch is to blame for.
	findings []result.Finding
}

// compareWritten adds the options that it takes for the tests to write the same documents.
func (m *migration) compareWritten(ctx context.Context) error {
	if len(m.written) == 0 {
		return nil
	}
	runs := &switchedRuns{migration: m, byConfig: map[string]record.Report{}}
	missing, err := runs.missingWith(ctx, m.chosen.recipe.Candidate)
	m.writtenChanges = writtenChanges{missing: missing}
	if err != nil || len(missing) == 0 {
		return err
	}
	// A document with the time in it is missing whatever the library.
	runs.untouched, err = m.recordTests(ctx, "recording your tests again, to see which documents vary", nil)
	if err != nil {
		return err
	}
	second := record.WrittenIn(runs.untouched.Uses)
	m.writtenChanges.varying = m.written.Without(second)

	search := tune.Continue(m.chosen.recipe.Candidate, m.summary.Baseline, m.chosen.search.Options)
	for _, document := range missing.Without(m.writtenChanges.varying) {
		isRepeatable := m.written.IsRepeatable(document.Type, second)
		unfixable, err := addIfChanged(ctx, search, runs.exampleOf(document, isRepeatable))
		if err != nil {
			return err
		}
		if unfixable != nil && isRepeatable {
			m.writtenChanges.findings = append(m.writtenChanges.findings, *unfixable)
		}
	}

	m.chosen = m.replanned(ctx, m.chosen, search.Candidate())
	m.chosen.search.Options = search.Chosen()
	wording.ExplainSearch(m.chosen.search, m.summary.Baseline)
	m.writtenChanges.missing, err = runs.missingWith(ctx, search.Candidate())
	return err
}

// addIfChanged gives a search the example of a document. It returns the finding on that if no option removes it.
func addIfChanged(ctx context.Context, search *tune.Search, example tune.Example) (*result.Finding, error) {
	shown, err := example.Run(ctx, search.Candidate())
	if errors.Is(err, check.ErrNotRun) {
		return nil, nil
	}
	if err != nil || len(shown) == 0 {
		return nil, err
	}
	example.Finding = shown[0]
	if _, err := search.Add(ctx, example); err != nil {
		return nil, err
	}
	shown, err = example.Run(ctx, search.Candidate())
	if len(shown) == 0 {
		return nil, unlessNotRun(err)
	}
	return &shown[0], nil
}

// recordTests runs the tests, on the switched code unless change is nil.
func (m *migration) recordTests(ctx context.Context, title string, change *build.Switch) (record.Report, error) {
	job := record.Job{
		Packages: m.options.TestPackages, Args: m.options.TestArgs,
		Begin: func(packages int) { m.begin(title, packages) },
		Done:  func() { m.Progress.Advance(1) },
	}
	return m.builder.RecordSwitched(ctx, job, change)
}

// switchedRuns records the tests on the switched code, once for each set of options.
type switchedRuns struct {
	*migration
	byConfig map[string]record.Report
	// untouched is a run without the switch.
	untouched record.Report
}

func (r *switchedRuns) runWith(ctx context.Context, options catalog.Candidate) (record.Report, error) {
	if known, ok := r.byConfig[options.WorkerConfig()]; ok {
		return known, nil
	}
	change, err := r.builder.Switch(ctx, r.code, options, r.switchedCode())
	if err != nil {
		return record.Report{}, err
	}
	report, err := r.recordTests(ctx, "recording your tests on the switched code", change)
	r.byConfig[options.WorkerConfig()] = report
	return report, err
}

func (r *switchedRuns) missingWith(ctx context.Context, options catalog.Candidate) (record.Written, error) {
	report, err := r.runWith(ctx, options)
	return r.written.Without(record.WrittenIn(report.Uses)), err
}

// exampleOf returns an example that shows a finding unless the tests write a document again.
// It cannot be run if the document is missing for a reason that may not be the library.
func (r *switchedRuns) exampleOf(document record.WrittenDocument, isRepeatable bool) tune.Example {
	return tune.Example{Run: func(ctx context.Context, options catalog.Candidate) ([]result.Finding, error) {
		report, err := r.runWith(ctx, options)
		after := record.WrittenIn(report.Uses)
		if err != nil || slices.Contains(after, document) {
			return nil, err
		}
		differences := r.written.ChangesTo(document, after)
		if len(differences) > 0 {
			return lists.Map(differences, func(d diff.Difference) result.Finding { return changedDocument(document, d) }), nil
		}
		// A test that fails may end before it gets to the document. The trial reports that test.
		breaksTests := len(lists.Without(report.Failed, r.untouched.Failed)) > 0
		if breaksTests || !isRepeatable || !slices.Contains(report.Libraries, options.Library.Name) {
			return nil, check.ErrNotRun
		}
		return []result.Finding{unwrittenDocument(document)}, nil
	}}
}

func unwrittenDocument(document record.WrittenDocument) result.Finding {
	return result.Finding{
		Source: result.FromSample, Op: wire.Encode, Kind: result.Value, Cause: cause.NotWritten,
		Type: document.Type, Want: diff.Excerpt(document.JSON), Got: diff.Absent,
	}
}

func changedDocument(document record.WrittenDocument, d diff.Difference) result.Finding {
	f := result.Finding{
		Source: result.FromSample, Op: wire.Encode, Kind: result.Value, Cause: d.Cause.Code, Details: d.Cause.Details,
		Type: document.Type, Path: diff.EscapeInvalidUTF8(d.Path), Input: diff.Excerpt(document.JSON), Want: d.Want, Got: d.Got,
	}
	if d.BytesOnly() {
		f.Kind = result.Bytes
	}
	return f
}

// uncomparedWritten counts the documents that were neither written again nor checked in a worker.
func (m *migration) uncomparedWritten() int {
	isChecked := map[string]bool{}
	for _, t := range lists.Filter(m.types, func(t *auditedType) bool { return t.draft != nil }) {
		for _, document := range t.screened.Encoded {
			isChecked[string(document.Data)] = true
		}
	}
	return len(lists.Filter(m.writtenChanges.missing, func(d record.WrittenDocument) bool { return !isChecked[d.JSON] }))
}
