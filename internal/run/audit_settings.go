package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// whyBaselineIsNotTheProgram returns the reason that the baseline may not do with a type what the user's
// program does, or "". A candidate that equals the baseline may then still change the program's results.
func (a *auditor) whyBaselineIsNotTheProgram(t *auditedType, id candidate.ID) string {
	var callers []record.Caller
	if t.usage != nil {
		callers = t.usage.Callers
	}
	call := lists.Find(a.callsInOtherConfigurations, func(c discover.ConfiguredCall) bool {
		return a.checksOp(c.Op) && c.Handles(t.Type, callers)
	})
	switch {
	case call != nil && call.Custom:
		return wording.HandledWithOwnSettings(call.ID.Name)
	case call != nil:
		return wording.HandledByConfiguration(call.ID)
	}

	library := a.summary.Baseline.Name
	if a.BaselineCodec != nil {
		library = a.summary.InUse().Name // which the user's codec is likely to call
	}
	registrations := a.module.RegistrationsFor(t.Type, library)
	isMissing := func(r result.Registration) bool { return !r.InWorkers }
	switch {
	case id.Name == library || len(registrations) == 0:
		return ""
	case a.BaselineCodec == nil && slices.ContainsFunc(registrations, isMissing):
		return wording.RegistrationNotRun(library)
	case t.leftOut.Lossy > 0:
		return wording.WrittenByRegisteredCodec
	}
	return ""
}

// checksOp takes decode, encode, or "" for either.
func (a *auditor) checksOp(op result.Op) bool {
	return op == "" || slices.ContainsFunc(a.options.Ops, func(checked result.Op) bool { return checked.Decodes() == op.Decodes() })
}
