package build

import (
	"context"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Survey is what the probes of a target need to know about the user's code.
type Survey struct {
	Relations discover.Relations
	// Reliance is as from [Code.Reliance], and Unsearched names the files in which it may miss a call.
	Reliance   reliance.Places
	Unsearched []string
}

// Survey searches the code that was read for a target. variants is as for [discover.Relate].
func (b *Builder) Survey(ctx context.Context, code *Code, t target.Symbol, variants bool) (Survey, error) {
	return answer(ctx, b, code, fmt.Sprint("survey ", variants, t.ID()), func() Survey {
		return Survey{
			Relations:  discover.Relate(discover.Scope{Program: code.program, FileName: b.fileName}, t, variants),
			Reliance:   code.program.Reliance(),
			Unsearched: code.program.UnsearchedFiles(),
		}
	})
}

// CountCalls counts the user's calls of each JSON library in some code, as [discover.CountCalls] does.
func (b *Builder) CountCalls(ctx context.Context, code *Code) ([]result.LibraryCalls, error) {
	return answer(ctx, b, code, "calls", func() []result.LibraryCalls {
		return discover.CountCalls(discover.Scope{Program: code.program, FileName: b.fileName})
	})
}
