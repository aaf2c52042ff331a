package cli

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
)

// settleBaseline gives the options the baseline after --baseline, or else that of the reviewed
// results. Those list differences from their own baseline, and would accept nothing with another.
func (f *auditFlags) settleBaseline(o *run.AuditOptions, reviewed []*result.Result) error {
	for i, r := range reviewed {
		if first := reviewed[0].Audit.Baseline; r.Audit.Baseline.Outer() != first.Outer() {
			return fmt.Errorf("--accept: %s compares with %s, and %s with %s; use them in separate audits",
				f.accept[0], first, f.accept[i], r.Audit.Baseline)
		}
	}
	if f.baseline == "" && len(reviewed) == 0 {
		return nil
	}
	recordedMore := func(r *result.Result) bool { return !r.Audit.RecordedOnlyStd() }
	o.ReviewRecordedOnlyStd = len(reviewed) > 0 && !slices.ContainsFunc(reviewed, recordedMore)
	isFromReview := f.baseline == ""
	if isFromReview {
		f.baseline = reviewed[0].Audit.Baseline.String()
		o.InUseAtReview = reviewed[0].Audit.InUse()
	}
	choice, err := f.parseBaseline()
	switch {
	case err != nil && isFromReview:
		return fmt.Errorf("--accept %s compares with %s, which needs the same --codec as then: %w", f.accept[0], f.baseline, err)
	case err != nil:
		return err
	case choice.codec != nil && f.pprof != "":
		return fmt.Errorf("--pprof finds the time of libraries, and the baseline %s is a codec of yours; leave it out", f.baseline)
	case choice.codec == nil && len(reviewed) > 0 && choice.library.ID().Outer() != reviewed[0].Audit.Baseline.Outer():
		return fmt.Errorf("--accept %s lists differences from %s, and so accepts none from %s; "+
			"leave out --baseline, or review an audit with it", f.accept[0], reviewed[0].Audit.Baseline, f.baseline)
	}
	o.Baseline = &choice.library
	return nil
}
