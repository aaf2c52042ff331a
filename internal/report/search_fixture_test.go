package report

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// The searches here are invented. All that --redact must remove from them has the word secret.

func fasterOption() result.ChosenOption {
	return result.ChosenOption{
		Option: candidate.Option{Name: "DecodeNoCopyString"},
		Faster: &result.OptionSpeedup{Op: wire.Decode, Speedup: around(1.2)},
	}
}

// orderSearch takes the Type of its findings.
func orderSearch(typeName string) *result.Search {
	search := &result.Search{Options: []result.ChosenOption{{
		Option: candidate.Option{Name: "Deterministic"},
		Needed: &result.Finding{
			Source: result.FromSample, Op: wire.Encode, Kind: result.Bytes, Cause: cause.KeyOrderVaries, Type: typeName,
			Path: "/secret", Input: `{"secret":{"a":1,"b":2}}`, Want: `{"a":1,"b":2}`, Got: `{"b":2,"a":1}`,
		},
	}, {
		Option: candidate.Option{Name: "FormatNilSliceAsNull"},
		Needed: &result.Finding{
			Source: result.FromProbe, Op: wire.Encode, Kind: result.Value, Cause: cause.OtherJSONType, Type: typeName,
			Details: cause.Details{WantType: cause.Null, GotType: cause.EmptyArray},
			Path:    "/items", Input: "the zero value", Want: "null", Got: "[]",
		},
	}}}
	wording.ExplainSearch(search, candidate.Std())
	return search
}

func moduleSearch() *result.Search {
	search := orderSearch(shop + "/api.Order")
	search.Options = append(search.Options, result.ChosenOption{
		Option: candidate.Option{Name: "ReportErrorsWithLegacySemantics"}, NeededByTest: "TestErrors/secret",
	})
	search.TagEdits = []result.TagEdit{
		{Place: place("store.Event", "header", 11), Kind: result.FieldSkipped, New: "-"},
		{Place: place("api.Order", "Gift", 14), Kind: result.OmitEmptyToOmitZero, Old: "gift,omitempty", New: "gift,omitzero"},
		{Place: place("api.Order", "Count", 15), Kind: result.OmitEmptyToOmitZero, Old: "count,omitempty", New: "count,omitzero"},
	}
	return search
}

// remainingHazards has one or more of each kind that the summary of a search tells apart.
func remainingHazards() []result.Finding {
	hazard := func(op result.Op, kind result.Kind, code cause.Code, input family.Code, fixes ...string) result.Finding {
		return result.Finding{
			Source: result.FromProbe, Op: op, Kind: kind, Cause: code, Details: cause.Details{Probe: input.Plain()},
			Path: "/note", Input: "a secret", Want: "one", Got: "another", Exotic: !input.Plain().IsOrdinary(),
			TriedFixes: result.TriedFixes{FixOptions: options(fixes...), NoOptionFixes: len(fixes) == 0},
		}
	}
	return []result.Finding{
		hazard(wire.Decode, result.Value, cause.OtherValueRead, family.Null),
		hazard(wire.Encode, result.Bytes, cause.StringEscaping, family.LineSeparator, "EscapeForJS"),
		hazard(wire.Decode, result.Rejects, cause.Refuses, family.RepeatedKey, "AllowDuplicateNames"),
		hazard(wire.Decode, result.Rejects, cause.Refuses, family.UnknownKeyRepeated, "AllowDuplicateNames"),
		hazard(wire.Decode, result.Rejects, cause.Refuses, family.MalformedTime),
		hazard(wire.Decode, result.Accepts, cause.Accepts, family.MalformedNumber),
	}
}

// asCause returns a finding of jsonv2/auto as an audit has it.
func asCause(f result.Finding) result.AuditCause {
	auto := id("jsonv2/auto")
	return result.AuditCause{
		ID: string(f.Cause) + string(f.Details.Probe.Code), Candidate: auto,
		Cause: f.Cause, Details: f.Details, Op: f.Op, Kind: f.Kind, Source: f.Source, Exotic: f.Exotic, TriedFixes: f.TriedFixes,
		Explanation: wording.Explanation(f.FullCause(), candidate.Std()),
		Fix: wording.Fix(wording.Difference{
			Baseline: candidate.Std(), Candidate: auto, Op: f.Op, Cause: f.FullCause(), TriedFixes: f.TriedFixes,
		}),
		Example: result.Example{Type: shop + "/api.Order", Path: f.Path, Input: f.Input, Want: f.Want, Got: f.Got},
		Places:  []result.Place{place("api.Order", "Note", 16)},
	}
}

// autoCheck is a check of jsonv2/auto and goccy/auto.
func autoCheck(t *testing.T) *result.Result {
	t.Helper()
	r := newAudit("jsonv2", "jsonv2/auto", "goccy/auto", "sonic/auto:CopyString")
	w := addType(r, "api.Order", wire.Decode, wire.Encode)
	r.Audit = nil

	search := orderSearch("")
	search.Options[0].Needed.Sample = "orders.jsonl:1"
	unsorted := *search.Options[0].Needed
	unsorted.FixOptions = options("Deterministic")
	w.Check(id("jsonv2")).Add(unsorted)

	auto := w.Check(id("jsonv2/auto"))
	auto.Search = search
	for _, f := range remainingHazards() {
		auto.Add(f)
	}
	w.Check(id("goccy/auto")).Search = &result.Search{Options: []result.ChosenOption{fasterOption()}}
	w.Check(id("sonic/auto:CopyString")).Search = &result.Search{}
	wording.ExplainFindings(w)
	return reread(t, r)
}

func autoAudit(t *testing.T) *result.Result {
	t.Helper()
	r := newAudit("jsonv2/auto")
	addType(r, "api.Order", wire.Decode, wire.Encode)
	r.Audit.Candidates[0].Search = moduleSearch()
	r.Candidates[1].Options = moduleSearch().Chosen()
	r.Audit.Causes = lists.Map(remainingHazards(), asCause)
	return reread(t, r)
}

// autoTrial returns a migration that has passed, after a change to it, which may be nil.
func autoTrial(t *testing.T, change func(*result.Trial)) *result.Trial {
	t.Helper()
	left := asCause(remainingHazards()[0])
	left.Explanation = wording.Refusal(cause.EmbeddedMarshaler)
	left.Fix = "embed a type without the methods"
	left.Places = []result.Place{place("store.Page", "Item", 12)}
	call := result.Site{File: "store/load.go", Line: 30, Name: "json.Unmarshal", Reason: "its type stays"}
	trial := &result.Trial{
		Format: result.Format, Candidate: result.Candidate{ID: id("jsonv2/auto"), Version: "go1.27.3"},
		Sites: 12, Tested: 12, Files: 7, Tests: result.Tests{Passed: 40}, Stayed: []result.Site{call},
		Migration: &result.Migration{
			Search: *moduleSearch(), Types: 96, Documents: 512, Probes: 9000, DocumentsLeftOut: 2,
			Written: 200, WrittenAgain: 197,
			Unchecked: []result.UncomparedType{{Type: shop + "/tools.Job", Reason: "encoding/json fails on a secret"}},
			Left:      []result.LeftType{{Type: shop + "/store.Page", Cause: left, Calls: []result.Site{call}}},
			Causes:    lists.Map(remainingHazards(), asCause),
		},
	}
	if change != nil {
		change(trial)
	}
	trial.Outcome = decide.Trial(trial)
	return parseTrial(t, renderTrial(t, "json", trial))
}

func addFailure(t *result.Trial) {
	failure := asCause(result.Finding{
		Source: result.FromSample, Op: wire.Encode, Kind: result.Bytes, Cause: cause.HTMLNotEscaped,
		Path: "/secret", Input: `{"secret":"<"}`, Want: `"\u003c"`, Got: `"<"`,
		TriedFixes: result.TriedFixes{FixOptions: options("EscapeForHTML")},
	})
	t.Migration.Causes = append(t.Migration.Causes, failure)
	t.Migration.Failures = append(t.Migration.Failures, failure)
}
