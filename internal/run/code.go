package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// readCode analyses the code of a user's target. Probes and a recommendation need the rest of the module too.
func (s stages) readCode(ctx context.Context, t target.Symbol) (*build.Code, error) {
	s.begin("reading your code", 1)
	if s.Probes || s.Time > 0 {
		return s.builder.TargetAndModuleCode(ctx, t)
	}
	return s.builder.TargetCode(ctx, t)
}

// libraryInUse returns the library that an audit of the code would take for its baseline. It is zero if the code calls none.
func (s stages) libraryInUse(ctx context.Context, code *build.Code) (candidate.ID, error) {
	calls, err := s.builder.CountCalls(ctx, code)
	if err != nil {
		return candidate.ID{}, err
	}
	ranked := audit.RankLibraries(calls)
	if len(ranked) == 0 {
		return candidate.ID{}, nil
	}
	return ranked[0].ID, nil
}

func unsearchedCodeWarnings(files []string) []result.Warning {
	if len(files) == 0 {
		return nil
	}
	return []result.Warning{{Code: result.CodeNotSearched, Args: &result.WarningArgs{Files: files}}}
}
