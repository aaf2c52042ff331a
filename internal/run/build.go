package run

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A builtCandidate is a candidate with its worker.
type builtCandidate struct {
	plannedCandidate
	// binary is nil if there is no worker, and unavailable then says why.
	binary  *build.Binary
	program process.Program
	// builtAs is what the binary was built for. In an audit, the deep form's serves the outer one too.
	builtAs plannedCandidate
	// handover is set for the baseline of one workload.
	handover *check.Handover
}

// forCheck returns the candidate as package check takes it.
func (c builtCandidate) forCheck() check.Candidate {
	return check.Candidate{ID: c.id, Class: c.class, Program: c.program, Handover: c.handover}
}

// A binaryCache has what came of each build in a run.
type binaryCache map[binaryKey]buildResult

// A binaryKey is the same for recipes that make the same binary.
type binaryKey struct {
	library  string
	targets  string
	tailored bool
	// code tells apart the changes to the user's code.
	code string
	// samples is a hash of the documents that a schema is fitted to.
	samples [sha256.Size]byte
}

type buildResult struct {
	binary *build.Binary
	err    error
}

func keyOf(r build.Recipe) binaryKey {
	key := binaryKey{library: r.Key(), tailored: r.Tailored, samples: sha256.Sum256(bytes.Join(r.Samples, []byte("\n")))}
	if r.Switch != nil {
		key.code = r.Switch.Key()
	}
	for _, t := range r.Targets {
		key.targets += t.ID() + "\n"
		for _, related := range t.Related {
			key.targets += "\t" + related.ID() + "\n"
		}
	}
	return key
}

// withBinary returns a candidate whose worker is asked about one target.
func (s stages) withBinary(c plannedCandidate, t target.Symbol, binary *build.Binary) builtCandidate {
	return builtCandidate{plannedCandidate: c, builtAs: c, binary: binary, program: process.Program{
		Path: binary.Path, Config: c.recipe.Candidate.WorkerConfig(), Target: t.ID(), Dir: s.Dir, Limits: s.Limits,
	}}
}

// startDownloads begins to download the libraries of a plan's candidates, while the stages before their builds run.
func (s stages) startDownloads(ctx context.Context, p plan) {
	var libraries []catalog.Candidate
	for _, c := range append([]plannedCandidate{p.baseline}, p.candidates...) {
		if c.unavailable == "" {
			libraries = append(libraries, c.recipe.Candidate)
		}
	}
	s.builder.StartDownloads(ctx, libraries, s.Progress.Working)
}

// buildBaseline builds the baseline for all the targets. If that fails it builds
// it for the plan's own target alone, so that one target cannot fail another.
func (s stages) buildBaseline(ctx context.Context, p plan, targets []target.Symbol) (builtCandidate, error) {
	baseline := p.baseline
	if baseline.unavailable != "" {
		return builtCandidate{}, fmt.Errorf("the baseline %s %s; choose another with --baseline", baseline.id, baseline.unavailable)
	}
	s.begin("building the baseline", 1)
	baseline.recipe.Targets = targets
	binary, err := s.buildOnce(ctx, baseline.recipe)
	if err != nil && len(targets) > 1 {
		baseline.recipe.Targets = []target.Symbol{p.target}
		binary, err = s.buildOnce(ctx, baseline.recipe)
	}
	if err != nil {
		return builtCandidate{}, baselineBuildError(err, baseline.id, p.target)
	}
	return s.withBinary(baseline, p.target, binary), nil
}

// baselineBuildError names the baseline, unless that is encoding/json, with which only the target can be at fault.
func baselineBuildError(err error, baseline candidate.ID, t target.Symbol) error {
	failure, isCompileError := errors.AsType[*build.CompileError](err)
	switch {
	case baseline == candidate.Std() && isCompileError:
		return fmt.Errorf("%s does not build:\n%s", t.Name, failure.Output)
	case baseline == candidate.Std():
		return err
	case isCompileError:
		return fmt.Errorf("%s does not build with the baseline %s:\n%s", t.Name, baseline, failure.Output)
	}
	return fmt.Errorf("the baseline %s cannot be built: %w", baseline, err)
}

func (s stages) buildOnce(ctx context.Context, r build.Recipe) (*build.Binary, error) {
	built, ok := s.binaries[keyOf(r)]
	if !ok {
		built.binary, built.err = s.builder.Worker(ctx, r)
		s.binaries[keyOf(r)] = built
	}
	return built.binary, built.err
}

// buildCandidates builds a worker for each candidate, for the same targets as the
// baseline's. A library that does not build makes only its own candidates unavailable.
func (s stages) buildCandidates(
	ctx context.Context, t target.Symbol, baseline builtCandidate, planned []plannedCandidate,
) ([]builtCandidate, error) {
	planned = slices.Clone(planned)
	var recipes []build.Recipe
	for i := range planned {
		c := &planned[i]
		c.recipe.Targets = baseline.recipe.Targets
		// A deep candidate's rewrite and a C++ program are made for one target.
		if (c.id.Deep || c.isCPP()) && !s.manyTargets {
			c.recipe.Targets = []target.Symbol{t}
		}
		if c.unavailable == "" {
			recipes = append(recipes, c.recipe)
		}
	}
	if err := s.buildMissing(ctx, baseline, recipes); err != nil {
		return nil, err
	}

	var all []builtCandidate
	for _, c := range planned {
		built := s.binaries[keyOf(c.recipe)]
		switch {
		case c.unavailable != "":
			all = append(all, builtCandidate{plannedCandidate: c})
		case built.err != nil:
			c.unavailable = firstLines(built.err.Error(), reasonLines)
			all = append(all, builtCandidate{plannedCandidate: c})
		default:
			all = append(all, s.withBinary(c, t, built.binary))
		}
	}
	return all, nil
}

// buildMissing adds the recipes that the cache lacks to it, building a few at a time.
func (s stages) buildMissing(ctx context.Context, baseline builtCandidate, recipes []build.Recipe) error {
	var missing []build.Recipe
	seen := map[binaryKey]bool{}
	for _, r := range recipes {
		key := keyOf(r)
		if _, built := s.binaries[key]; !built && !seen[key] {
			missing = append(missing, r)
		}
		seen[key] = true
	}
	if len(missing) == 0 {
		return nil
	}

	// A generated worker takes longest, since it is built twice. Started last, it would leave cores idle.
	isGenerated := func(r build.Recipe) bool {
		return r.Candidate.Library.Kind == catalog.Generated || r.Candidate.Library.Kind == catalog.Schema
	}
	missing = slices.Concat(lists.Filter(missing, isGenerated), slices.DeleteFunc(slices.Clone(missing), isGenerated))

	s.begin("building "+units.Count(len(missing), "worker"), len(missing))
	reuse, err := s.newReuse(baseline)
	if err != nil {
		return err
	}
	building, stop := context.WithCancel(ctx)
	defer stop()
	results, err := parallel.Map(1, missing, func(r build.Recipe) (buildResult, error) {
		defer s.Progress.Advance(1)
		done := s.Progress.Working("compiling " + r.Name())
		defer done()
		r.Reuse = reuse
		binary, err := s.builder.Worker(building, r)
		// A mistake in what the user typed ends the workload, and is not a library's fault.
		if refused, ok := errors.AsType[*build.SymbolError](err); ok && s.endsRun(refused) {
			stop()
			return buildResult{}, err
		}
		return buildResult{binary, err}, ctx.Err()
	})
	if err != nil {
		return err
	}
	for i, r := range missing {
		s.binaries[keyOf(r)] = results[i]
	}
	return s.builder.KeepWorkers(ctx, reuse)
}

// newReuse returns nil if the baseline's binary can stay the same while the other workers
// change: a rewrite may hide an edit, and another toolchain does not show that the user's has changed.
func (s stages) newReuse(baseline builtCandidate) (*build.Reuse, error) {
	if baseline.recipe.Switch != nil || baseline.recipe.Candidate.Toolchain != "" {
		return nil, nil
	}
	return s.builder.NewReuse(baseline.binary)
}

// instrumentationWarnings warns if workers that will be timed were built with flags that distort times.
func instrumentationWarnings(baseline *build.Binary, measuring time.Duration) []result.Warning {
	var flags []string
	for _, flag := range []string{"-race", "-msan", "-asan", "-cover", "-gcflags"} {
		if baseline.Settings[flag] != "" {
			flags = append(flags, flag)
		}
	}
	if len(flags) == 0 || measuring == 0 {
		return nil
	}
	return []result.Warning{{Code: result.Instrumented, Args: &result.WarningArgs{Settings: flags}}}
}

// reasonLines is how much of a build's error is kept as the reason that a candidate is unavailable.
const reasonLines = 6

func firstLines(text string, most int) string {
	if lines := strings.Split(text, "\n"); len(lines) > most {
		return strings.Join(lines[:most], "\n") + "\n…"
	}
	return text
}
