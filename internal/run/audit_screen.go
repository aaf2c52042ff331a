package run

import (
	"bytes"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// screenOnce gives a type its documents, unless it has them.
func (a *auditor) screenOnce(ctx context.Context, checks *check.Module, t *auditedType) error {
	if t.isScreened {
		return nil
	}
	recorded, leftOut := t.usage.Recorded()
	screened, err := a.screen(ctx, checks, a.workersFor(t), recorded)
	if err != nil {
		return err
	}
	screened.Lossy += leftOut.Lossy
	t.leftOut = result.LeftOut{TooLarge: leftOut.TooLarge, Undecodable: screened.Undecodable, Lossy: screened.Lossy}
	t.screened = screened
	t.isScreened = true
	return nil
}

// screen sorts out the recorded documents that a type can be checked on. all starts with the baseline.
func (a *auditor) screen(
	ctx context.Context, checks *check.Module, all []builtCandidate, recorded check.Recorded,
) (check.Screened, error) {
	recorded.OtherWriters = a.mayHaveOtherWriters()
	screened, err := checks.Screen(ctx, all[0].forCheck(), recorded)
	inUse := lists.Find(all[1:], func(c builtCandidate) bool { return c.configuration().Outer() == a.summary.InUse() && c.binary != nil })
	if err != nil || screened.Lossy == 0 || inUse == nil {
		return screened, err
	}
	// The library in use has written the documents. That the baseline writes one differently is what the check is to find.
	others := lists.Filter(recorded.Encoded, func(data []byte) bool {
		return !slices.ContainsFunc(screened.Encoded, func(d sample.Document) bool { return bytes.Equal(d.Data, data) })
	})
	again, err := checks.Screen(ctx, inUse.forCheck(), check.Recorded{Encoded: others, OtherWriters: true})
	if err == nil {
		screened.Encoded = append(screened.Encoded, again.Encoded...)
		screened.Lossy -= len(again.Encoded)
	}
	return screened, ctx.Err()
}

// mayHaveOtherWriters reports whether a recorded document may differ in its bytes from
// what the baseline writes for the same value, because another library wrote it.
func (a *auditor) mayHaveOtherWriters() bool {
	isOther := func(use result.LibraryCalls) bool { return use.ID != candidate.Std() }
	return a.summary.Baseline != candidate.Std() || slices.ContainsFunc(a.summary.Libraries, isOther)
}
