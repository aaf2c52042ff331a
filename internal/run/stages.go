package run

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// stages holds what every stage may read. The stages are its methods. Only its cache
// of binaries changes during a run, and that only saves builds.
type stages struct {
	Options
	builder *build.Builder
	// binaries has the workers that this run has built, so that none is built twice.
	binaries binaryCache
	codecs   []target.Symbol
	// baselineCodec is the id of the codec that [Options.BaselineCodec] names.
	baselineCodec candidate.ID
	// manyTargets is set in an audit, where every worker serves all the types of its group.
	manyTargets bool
	// reliance has the places where the user's code relies on encoding/json, once that has been read.
	reliance reliance.Places
	// memo is shared by the checks of the present workload. It is nil in an audit.
	memo *check.Memo
	// layouts is the number of layouts in which each worker is timed, unless it is 0 for the default.
	layouts int
	// label goes before every message.
	label string
	// measuring is how long the timing will take at least, for the progress of the stages before it.
	measuring time.Duration
}

// openStages prepares to build in the user's module. The caller closes the builder.
func openStages(ctx context.Context, o Options) (stages, error) {
	builder, err := build.Open(ctx, moduleDir(o), o.Tags, o.Pins)
	if err != nil {
		return stages{}, err
	}
	codecs, err := resolveCodecs(ctx, builder.Resolver(o.Dir), o.Codecs)
	if err != nil {
		return stages{}, errors.Join(err, builder.Close())
	}
	s := stages{Options: o, builder: builder, binaries: binaryCache{}, codecs: codecs}
	if o.BaselineCodec != nil {
		s.baselineCodec, err = findBaselineCodec(ctx, builder.Resolver(o.Dir), *o.BaselineCodec, codecs)
		if err != nil {
			return stages{}, errors.Join(err, builder.Close())
		}
	}
	return s, nil
}

// labelled returns stages whose messages start with a label.
func (s stages) labelled(label string) stages {
	s.label = label
	return s
}

// silent returns stages that show no progress and no warnings, for work within another stage.
func (s stages) silent() stages {
	s.Progress = progress.New(io.Discard)
	return s
}

// beforeTiming returns stages whose progress announces the timing of some candidates.
func (s stages) beforeTiming(candidates int, ops []result.Op) stages {
	const baselineAndControl = 2
	s.measuring = s.budget().LeastTime() * time.Duration((candidates+baselineAndControl)*len(ops)*len(s.Conditions))
	return s
}

// begin shows that a stage with some steps has started.
func (s stages) begin(title string, steps int) {
	s.Progress.Begin(progress.Stage{Title: s.label + title, Total: int64(steps), Then: s.measuring})
}

// beginQuietly is like begin, for a stage that drawing the progress could disturb.
func (s stages) beginQuietly(title string, total int64, expected time.Duration) {
	s.Progress.Begin(progress.Stage{Title: s.label + title, Total: total, Expected: expected, Quiet: true})
}
