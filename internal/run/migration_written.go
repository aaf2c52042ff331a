package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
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

// A writtenAgain is what came of that.
type writtenAgain struct {
	// missing has the documents that the switched tests did not write.
	missing record.Written
	// changed has a finding for each of those that the switch is to blame for.
	changed []result.Finding
}

// compareWritten adds the options that it takes for the tests to write the same documents.
func (m *migration) compareWritten(ctx context.Context) error {
	if len(m.written) == 0 {
		return nil
	}
	runs := &switchedRuns{migration: m, byConfig: map[string]record.Written{}}
	after, err := runs.written(ctx, m.chosen.recipe.Candidate)
	if err != nil {
		return err
	}
	m.again.missing = m.written.Without(after)
	if len(m.again.missing) == 0 {
		return nil
	}
	// A document with the time in it is missing whatever the library.
	untouched, err := m.recordWritten(ctx, "recording your tests again, to see which documents vary", nil)
	if err != nil {
		return err
	}
	steady := m.again.missing.Without(m.again.missing.Without(untouched))

	search := tune.Continue(m.chosen.recipe.Candidate, m.summary.Baseline, m.chosen.search.Options)
	for _, document := range steady {
		example := runs.exampleOf(document)
		shown, err := example.Run(ctx, search.Candidate())
		if err != nil {
			return err
		}
		if len(shown) == 0 {
			continue
		}
		example.Finding = shown[0]
		isUnfixable, err := search.Add(ctx, example)
		if err != nil {
			return err
		}
		if isUnfixable && m.written.HasAllOf(document.Type) {
			m.again.changed = append(m.again.changed, shown[0])
		}
	}
	return m.takeOptions(ctx, search, runs)
}

func (m *migration) takeOptions(ctx context.Context, search *tune.Search, runs *switchedRuns) error {
	m.chosen = m.replanned(ctx, m.chosen, search.Candidate())
	m.chosen.search.Options = search.Chosen()
	wording.ExplainSearch(m.chosen.search, m.summary.Baseline)
	after, err := runs.written(ctx, search.Candidate())
	m.again.missing = m.written.Without(after)
	return err
}

// recordWritten runs the tests, on the switched code unless change is nil.
func (m *migration) recordWritten(ctx context.Context, title string, change *build.Switch) (record.Written, error) {
	job := record.Job{
		Packages: m.options.TestPackages, Args: m.options.TestArgs,
		Begin: func(packages int) { m.begin(title, packages) },
		Done:  func() { m.Progress.Advance(1) },
	}
	report, err := m.builder.RecordSwitched(ctx, job, change)
	return record.WrittenIn(report.Uses), err
}

// switchedRuns records the tests on the switched code, once for each set of options.
type switchedRuns struct {
	*migration
	byConfig map[string]record.Written
}

func (r *switchedRuns) written(ctx context.Context, options catalog.Candidate) (record.Written, error) {
	if known, ok := r.byConfig[options.WorkerConfig()]; ok {
		return known, nil
	}
	change, err := r.builder.Switch(ctx, r.code, options, r.switchedCode())
	if err != nil {
		return nil, err
	}
	written, err := r.recordWritten(ctx, "recording your tests on the switched code", change)
	r.byConfig[options.WorkerConfig()] = written
	return written, err
}

// exampleOf returns an example that shows a finding if the tests write another document in place of this one.
func (r *switchedRuns) exampleOf(document record.WrittenDocument) tune.Example {
	return tune.Example{Run: func(ctx context.Context, options catalog.Candidate) ([]result.Finding, error) {
		after, err := r.written(ctx, options)
		if err != nil || len(record.Written{document}.Without(after)) == 0 {
			return nil, err
		}
		differences := after.Without(r.migration.written).Nearest(document)
		return lists.Map(differences, func(d diff.Difference) result.Finding { return findingOnWritten(document, d) }), nil
	}}
}

func findingOnWritten(document record.WrittenDocument, d diff.Difference) result.Finding {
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
	var checked record.Written
	for _, t := range lists.Filter(m.types, func(t *auditedType) bool { return t.draft != nil }) {
		for _, document := range t.screened.Encoded {
			checked = append(checked, record.WrittenDocument{JSON: string(document.Data)})
		}
	}
	return len(m.again.missing.Without(checked))
}
