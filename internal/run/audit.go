package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/jsonshare"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// AuditOptions say what to audit.
type AuditOptions struct {
	// Packages are patterns, as for go test.
	Packages []string
	// Baseline is what the Candidates are compared with. They may include it. If it is nil, the audit chooses.
	Baseline *catalog.Candidate
	// InUseAtReview is set if Baseline is that of a reviewed result, and is what the code used most then.
	InUseAtReview candidate.ID
	// ReviewRecordedOnlyStd is set if there are reviewed results, and they know no documents of other libraries.
	ReviewRecordedOnlyStd bool
	Candidates            []catalog.Candidate
	// UsesDefaultCandidates is set if the user has named no candidates.
	UsesDefaultCandidates bool
	Ops                   []result.Op
	// Record runs the tests, with TestArgs, to learn their types and documents.
	Record   bool
	TestArgs []string
	// TestPackages are the patterns of those tests, if they are not Packages.
	TestPackages []string
	// Saver and Profile may be nil.
	Saver   *audit.Saver
	Profile *jsonshare.Profile
}

// An auditor holds the state of one audit. Its stages are:
//
//	readCode           the types that the code shows                    audit.go
//	findTypes          those, and the types that the tests handle       audit.go
//	chooseBaseline     what the candidates are compared with            audit_baseline.go
//	buildGroups        the workers, each for many types                 audit_build.go
//	addAutoCandidates  the tags and options of the configuration auto   audit_auto.go
//	checkTypes         a workload for each type                         audit_check.go
//	tryFixes           the options and tags that remove findings        fixes.go
//	compareErrorTexts  how another version of Go words errors           audit_errors.go
//	timeBusiest        timings for a few types                          audit_time.go
//	summarize          the causes, the coverage and the recommendation  audit_summary.go
type auditor struct {
	stages
	options AuditOptions

	module *discover.Module
	code   *build.Code
	// sharedOptions has the packages for json/v2 that earlier patches have added.
	sharedOptions []swap.SharedOptions
	// plan has the baseline and the candidates for all types.
	plan plan
	// callsInOtherConfigurations has the calls of the baseline's library that the baseline does not stand for.
	callsInOtherConfigurations []discover.ConfiguredCall
	// summary is the part of the result that is about the whole module. Each stage adds to it.
	summary result.Audit
	// brokenPackages has the paths for [result.Audit.BrokenPackages], in any order.
	brokenPackages []string
	// errorTexts has an entry for each candidate that is another version of Go.
	errorTexts map[candidate.ID]*result.ErrorTexts
	// types is sorted by name.
	types  []*auditedType
	groups []*workerGroup
	// written has the recorded documents that the tests encoded.
	written record.Written
	// selection is set in a migration. It has the code that the patch changes.
	selection *swap.Selection
}

// An auditedType is a type with what the stages have added to it.
type auditedType struct {
	*discover.Type
	// usage is nil if the tests did not meet it.
	usage *audit.Usage
	// relations has the implementations of its interfaces. Its Symbol has those that its workers do.
	relations discover.Relations
	// changesWithSwitch is set if a switch of library rewrites its marshalers, or the types of its fields.
	changesWithSwitch bool
	// saveAs is the name of its file, if the documents are saved.
	saveAs string
	// group has its workers, and skip says why it has none or was not checked.
	group   *workerGroup
	skip    *result.Skip
	leftOut result.LeftOut
	// isLeft is set if a migration leaves its calls on the old library.
	isLeft bool
	// screened has its documents, once isScreened is set.
	screened   check.Screened
	isScreened bool
	// draft is set once it has been checked.
	draft *draft
}

// Audit finds a module's JSON types, checks them all, and times the busiest. If ctx ends
// once types have been checked, the result has those, and an error is returned too.
func Audit(ctx context.Context, o Options, options AuditOptions) (*result.Result, error) {
	defer o.Progress.End()
	s, err := openStages(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.builder.Close()
	s.manyTargets = true
	a := &auditor{stages: s, options: options}

	if err := a.readCode(ctx); err != nil {
		return nil, err
	}
	a.startDownloads(ctx, newPlan(Workload{Candidates: options.Candidates}, target.Symbol{}, nil, a.Limits))
	if err := a.findTypes(ctx); err != nil {
		return nil, err
	}
	if err := a.chooseBaseline(ctx); err != nil {
		return nil, err
	}
	if err := a.buildGroups(ctx); err != nil {
		return nil, err
	}
	if err := a.addAutoCandidates(ctx); err != nil {
		return nil, err
	}
	err = a.checkTypes(ctx)
	if err == nil {
		err = a.tryFixes(ctx, a.plan, a.checksToFix())
	}
	if err == nil {
		err = a.compareErrorTexts(ctx)
	}
	if err == nil && a.Time > 0 {
		err = a.timeBusiest(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}

	r, causes := a.summarize(ctx)
	if err != nil {
		r.Interrupted = true
		return unlessEmpty(r), err
	}
	if a.Repro != "" {
		err = a.writeCauseRepros(ctx, causes, len(r.Audit.Causes))
	}
	if len(r.Workloads) == 0 && !r.Audit.HasOnlyMessages() {
		err = errors.New("no type could be checked; the report says why")
	}
	return r, err
}

// readCode finds the types that the code shows.
func (a *auditor) readCode(ctx context.Context) error {
	a.begin("reading your code", 1)
	var err error
	a.module, a.code, err = a.builder.Discover(ctx, a.options.Packages)
	if err != nil {
		return err
	}
	a.reliance = a.code.Reliance()
	a.sharedOptions = a.builder.SharedOptions()
	a.summary.Libraries = audit.RankLibraries(a.module.CountCalls())
	a.brokenPackages, err = a.builder.NotCompiling(ctx, a.module.PackagesWithErrors())
	return err
}

// findTypes adds the types that the tests handle, if those are to run.
func (a *auditor) findTypes(ctx context.Context) error {
	var uses []record.Use
	if a.options.Record {
		var err error
		uses, err = a.record(ctx)
		if err != nil {
			return err
		}
	}

	a.written = record.WrittenIn(uses)
	usages := audit.Gather(a.module, uses)
	// Options that are chosen for the whole module apply to every call, whatever its type.
	if slices.ContainsFunc(a.options.Candidates, func(c catalog.Candidate) bool { return c.ID().IsAuto() }) {
		a.module.AddUndeclaredTypes(a.options.Ops)
	}
	for _, t := range a.module.Types() {
		audited := &auditedType{Type: t, usage: usages[t]}
		if t.Skip != "" {
			audited.skip = &result.Skip{Code: t.Skip}
		} else if a.Probes {
			audited.relations = a.module.Implementations(t)
			audited.Symbol.Related = audited.relations.Types
		}
		audited.changesWithSwitch = a.module.MarshalersCallJSON(t) || a.module.HoldsJsoniterTypes(t)
		if a.options.Saver != nil && audited.usage != nil {
			audited.saveAs = a.options.Saver.NewFileName(t.Symbol.Name)
		}
		a.types = append(a.types, audited)
	}
	if len(a.types) == 0 && len(a.brokenPackages) > 0 {
		return fmt.Errorf("no JSON type was found, and %s or its tests do not compile; go vet says why", a.brokenPackages[0])
	}
	if len(a.types) == 0 && len(a.module.OtherMessages()) == 0 {
		return fmt.Errorf("no type in %s has json tags or marshalers, or reaches a JSON call; "+
			"for one that you know of, use marshalbench check TYPE", strings.Join(a.options.Packages, " "))
	}
	return nil
}

func (a *auditor) record(ctx context.Context) ([]record.Use, error) {
	// Documents that a review never saw would fail code that has not changed. After
	// a switch, though, it is the new library that handles the reviewed documents.
	onlyStd := a.options.ReviewRecordedOnlyStd && a.summary.InUse() == candidate.Std()
	packages := a.options.Packages
	if a.options.TestPackages != nil {
		packages = a.options.TestPackages
	}
	report, err := a.builder.Record(ctx, record.Job{
		OnlyStd:  onlyStd,
		Packages: packages,
		Args:     a.options.TestArgs,
		Begin: func(packages int) {
			if packages == 0 {
				return
			}
			note := fmt.Sprintf("Your tests will now run once (%s), to record the JSON that they handle.", units.Count(packages, "package"))
			if a.selection == nil { // try has no such flag
				note += " With --record=false, none runs."
			}
			a.Progress.Note(note)
			a.begin("compiling and running your tests", packages)
		},
		Done: func() { a.Progress.Advance(1) },
	})
	if err != nil {
		return nil, err
	}
	a.summary.Recording = &result.Recording{
		Packages: report.Packages, Failed: report.Failed, OnlyStd: onlyStd, Unrecorded: report.Unrecorded,
	}
	a.brokenPackages = append(a.brokenPackages, report.Unbuilt...)
	if a.options.Saver != nil {
		a.summary.Recording.Saved = a.options.Saver.Shown
	}
	return report.Uses, nil
}
