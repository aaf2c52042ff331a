package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// confidential returns a result that has the word secret wherever the samples' content can be.
func confidential() *result.Result {
	own := result.Workload{
		Baseline: candidate.Std(),
		Keys:     []string{"a/b", "users", "name"},
		Warnings: []result.Warning{
			{
				Code: result.IgnoredKeys, Message: "secret", Paths: []string{"/users/secret1", "/users/secret2", "/secret3"},
				Args: &result.WarningArgs{Target: "T", Count: 3, Share: 0.25},
			},
			{Code: result.OtherType, Message: "secret", Args: &result.WarningArgs{Samples: []string{"a.json:1"}, At: "/users/secret"}},
			{Code: result.SwapDidNotRun, Message: "secret", Args: &result.WarningArgs{Error: "out.secret undefined"}},
			{Code: result.OpaqueValues, Message: "secret", Paths: []string{"/secret"}},
			{Code: "from-a-later-release", Message: "secret", Args: &result.WarningArgs{}},
		},
		Probing: &result.Probing{Unreached: []string{"/users/secret"}},
		Checks: []result.Check{
			{Verdicts: result.Verdicts{Samples: result.Unavailable}, Reason: "out.secret undefined"},
			{Uncompared: []string{"/secret"}, Findings: []result.Finding{{
				Path: "/users/secret/a~1b", Paths: []string{"/users/secret2/a~1b", "/users/7/name"},
				Input: "secret", Want: "secret", Got: "secret",
			}}},
		},
	}
	inferred := result.Workload{
		Inferred: true,
		Checks:   []result.Check{{Verdicts: result.Verdicts{Samples: result.Unavailable}, Reason: "out.secret undefined"}},
		Profiles: []result.Profile{{Top: []result.Hotspot{{Function: "encode_*inferred.secret"}, {Function: "runtime.memmove"}}}},
	}
	return &result.Result{
		Workloads: []result.Workload{own, inferred},
		Failures:  []result.Failure{{Workload: "T", Message: "cannot decode /secret"}},
	}
}

// wantRedacted redacts a result twice, and expects the texts and no secret in it.
func wantRedacted(t *testing.T, r *result.Result, texts ...string) {
	t.Helper()
	redacted := func() string {
		Result(r)
		data, err := json.Marshal(r)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	once := redacted()
	if strings.Contains(once, "secret") {
		t.Errorf("a secret is left in %s", once)
	}
	for _, text := range texts {
		if !strings.Contains(once, text) {
			t.Errorf("%s is missing from %s", text, once)
		}
	}
	if twice := redacted(); twice != once {
		t.Errorf("a second redaction gives %s", twice)
	}
}

func TestOnlyWhatTheTypeDeclaresIsKept(t *testing.T) {
	wantRedacted(t, confidential(),
		`"path":"/users/*/a~1b","paths":["/users/*/name"]`,
		"T ignores 3 keys in the samples (25% of their bytes): /users/*, /*",
		"a.json:1 holds the type in an envelope: add --at /users/*",
		"runtime.memmove")
}

func TestWarningsWithoutArgumentsAreRedactedToo(t *testing.T) {
	r := &result.Result{Workloads: []result.Workload{{Keys: []string{"users"}, Warnings: []result.Warning{
		{Code: result.IgnoredKeys, Message: "T ignores 1 key: /users/secret", Paths: []string{"/users/secret"}},
		{Code: result.UnfilledFields, Message: "no sample fills /secret", Paths: []string{"/secret"}},
		{Code: result.OtherType, Message: "a.json:1 holds the type in an envelope: add --at /secret"},
		{Code: result.SwapDidNotRun, Message: "not all call sites could be counted: it panics: secret"},
		{Code: result.Noisy, Message: "this machine is noisy"},
	}}}}
	wantRedacted(t, r, "ignores keys in the samples: /users/*", "need --at", "this machine is noisy")
}

func TestAnAuditKeepsItsPlacesAndNothingThatWasRecorded(t *testing.T) {
	example := func(typeName string) result.Example {
		return result.Example{Type: typeName, Path: "/users/secret/name", Input: "secret", Want: "secret", Got: "secret"}
	}
	place := result.Place{Type: "shop.User", Field: "Name", File: "user.go", Line: 7}
	r := &result.Result{
		Workloads: []result.Workload{
			{Target: "shop.Team", Keys: []string{"users", "name"}},
			{Target: "shop.Index", Keys: []string{"name"}},
		},
		Audit: &result.Audit{
			Causes: []result.AuditCause{
				{ID: "a1", Example: example("shop.Team"), Places: []result.Place{place}},
				{Example: example("shop.Index")},
			},
			Types: []result.AuditType{
				{Skip: &result.Skip{Code: result.BaselineFails, Detail: "panic: secret"}, Reason: "it fails: panic: secret"},
				{Skip: &result.Skip{Code: result.DoesNotBuild, Detail: "undefined: missing"}},
			},
		},
	}
	wantRedacted(t, r,
		`"id":"a1"`,
		`"type":"shop.Team","path":"/users/*/name"`,
		`"type":"shop.Index","path":"/*/*/name"`,
		`"field":"Name","file":"user.go","line":7`,
		"the baseline itself fails on it",
		"undefined: missing")
}
