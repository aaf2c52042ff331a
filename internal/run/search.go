package run

import (
	"context"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/tune"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A searchTarget is a type on which the options of the configuration auto have to be right.
type searchTarget struct {
	// candidate has a worker that takes any options.
	baseline, candidate builtCandidate
	// check returns the findings of a check with the candidate's options. The module
	// is the same for all targets that are checked with those options.
	check func(ctx context.Context, module *check.Module, candidate builtCandidate) ([]result.Finding, error)
	// timed has the documents for each operation in which options are timed on this type.
	timed map[result.Op][]sample.Document

	// checkedWith is the configuration of its last check, and unfixable what that showed and no option is known to remove.
	checkedWith *string
	unfixable   []result.Finding
}

// An optionSearch chooses the options of one candidate, for some types. Package tune says how.
type optionSearch struct {
	stages
	*tune.Search
	rule    decide.AutoRule
	targets []*searchTarget
	retrier check.Retrier
}

// searchOptions returns a candidate in the configuration auto with its chosen options, and the reasons for them.
//
// The search's checks keep only one core busy, so meanwhile runs beside them, unless it is nil.
// Before any option is timed, the search cancels meanwhile's context and waits for it to return.
func (s stages) searchOptions(
	ctx context.Context, c catalog.Candidate, targets []*searchTarget, rule decide.AutoRule, meanwhile func(context.Context),
) (catalog.Candidate, []result.ChosenOption, error) {
	if len(targets) == 0 {
		return c, []result.ChosenOption{}, nil
	}
	s.beginQuietly("choosing the options of "+c.ID().String(), 1, 0)
	o := &optionSearch{stages: s.silent(), rule: rule, targets: targets}
	defer o.retrier.Close()
	first := targets[0]
	o.Search = tune.NewSearch(c, rule, first.baseline.id, func(options catalog.Candidate) bool {
		return o.retrier.Offers(ctx, first.candidate.withOptions(options).forCheck())
	})

	stop := startBeside(ctx, meanwhile)
	err := o.checkUntilSettled(ctx)
	stop()
	if err != nil {
		return c, nil, err
	}
	if err := o.keepFaster(ctx); err != nil {
		return c, nil, err
	}
	// An option that was dropped as no faster has made the library more like encoding/json.
	// Only with another baseline can that make a difference.
	if !first.baseline.id.IsStandard() {
		if err := o.checkUntilSettled(ctx); err != nil {
			return c, nil, err
		}
	}
	if err := o.Prune(ctx); err != nil {
		return c, nil, err
	}
	chosen := o.Chosen()
	for _, option := range chosen {
		if option.Needed != nil {
			restoreTypeNames(option.Needed)
		}
	}
	wording.ExplainSearch(&result.Search{Options: chosen}, first.baseline.id)
	return o.Candidate(), chosen, nil
}

// startBeside starts work in a goroutine, if there is any and a core to spare. stop ends its context and waits for it.
func startBeside(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	if work != nil && parallel.Cores() > 1 {
		running.Go(func() { work(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// checkUntilSettled checks the targets in turn, and adds what their findings
// need, until all of them have been checked with the same options.
func (o *optionSearch) checkUntilSettled(ctx context.Context) error {
	var tried []string
	next := 0
	for {
		config := o.Candidate().WorkerConfig()
		// Results that vary by chance could lead back to an earlier set for ever.
		if slices.Contains(tried, config) {
			return nil
		}
		tried = append(tried, config)
		var err error
		next, err = o.checkUntilChanged(ctx, next)
		if err != nil {
			return err
		}
		if err := o.Prune(ctx); err != nil {
			return err
		}
	}
}

// checkUntilChanged checks the targets with the present options, from the index first on and round to it again.
// It stops at the first target that changes the options, and returns its index.
func (o *optionSearch) checkUntilChanged(ctx context.Context, first int) (int, error) {
	var module check.Module
	defer module.StopWorkers()
	options := o.Candidate()
	config := options.WorkerConfig()
	for step := range o.targets {
		i := (first + step) % len(o.targets)
		t := o.targets[i]
		if t.checkedWith != nil && *t.checkedWith == config {
			continue
		}
		findings, err := t.check(ctx, &module, t.candidate.withOptions(options))
		if err != nil {
			return i, err
		}
		t.checkedWith = &config
		if err := o.addFindings(ctx, t, lists.Filter(findings, o.rule.Counts)); err != nil {
			return i, err
		}
		if o.Candidate().WorkerConfig() != config {
			return i, nil
		}
	}
	return first, nil
}

func (o *optionSearch) addFindings(ctx context.Context, t *searchTarget, findings []result.Finding) error {
	t.unfixable = nil
	for _, f := range findings {
		input, err := o.retrier.Example(ctx, t.baseline.forFinding(f), f)
		if err != nil {
			return err
		}
		if input != nil {
			f.NoOptionFixes, err = o.Add(ctx, exampleOn(&o.retrier, input, f, t.candidate))
		}
		if err != nil {
			return err
		}
		if input == nil || f.NoOptionFixes {
			t.unfixable = append(t.unfixable, f)
		}
	}
	return nil
}
