package repro

import (
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A Baseline is what a case's tests compare the candidate with.
type Baseline struct {
	ID     candidate.ID
	Recipe build.Recipe
}

// baseline returns the case's baseline, which is encoding/json unless it names another.
func (c Case) baseline() Baseline {
	if c.Baseline != nil {
		return *c.Baseline
	}
	return Baseline{ID: candidate.Std(), Recipe: build.Recipe{Candidate: catalog.Baseline()}}
}

// baselineObstacle returns the reason why the baseline cannot be in the candidate's tests, if there is one.
func (c Case) baselineObstacle() (reason string, ok bool) {
	baseline := c.baseline().Recipe
	own, other := c.Recipe.Candidate, baseline.Candidate
	switch {
	case other.Library.Kind == catalog.Generated:
		return "a test cannot hold the baseline's generated code", true
	case baseline.Codec != nil && !isImportable(*baseline.Codec) && !c.isInTargetPackage(*baseline.Codec):
		return "another package cannot import the baseline", true
	case own.Library.Module != "" && own.Library.Module == other.Library.Module && own.Version != other.Version:
		return "it is another version of the baseline's module, and a test can have only one", true
	}
	return "", false
}
