package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

func confidential() *result.Result {
	return &result.Result{Workloads: []result.Workload{{
		Keys: []string{"a/b", "users", "name"},
		Warnings: []result.Warning{
			{Code: result.IgnoredKeys, Message: "T ignores 2 keys: /users/secret1, /secret2; look", Paths: []string{"/users/secret1", "/secret2"}},
			{Code: result.OtherType, Message: "a.json:1 holds the type in an envelope: add --at /users/secret"},
			{Code: result.SwapDidNotRun, Message: "not all call sites of goccy+deep could be counted: it panics: secret"},
			{Code: result.OpaqueValues, Message: "in words of a later release, secret", Paths: []string{"/secret"}},
		},
		Probing: &result.Probing{Unreached: []string{"/users/secret"}},
		Checks: []result.Check{{Candidate: candidate.Parse("goccy"), Uncompared: []string{"/secret"}, Findings: []result.Finding{
			{Source: result.FromSample, Path: "/users/secret/a~1b", Paths: []string{"/users/secret2/a~1b", "/users/7/name"}, Input: "secret", Want: "secret", Got: "secret"},
			{Source: result.FromProbe, Path: "/users/7/name", Input: "secret", Got: "error: secret"},
		}}},
	}, {
		Name:     "inferred.Document",
		Checks:   []result.Check{{Candidate: candidate.Parse("easyjson"), Verdicts: result.Verdicts{Samples: result.Unavailable}, Reason: "out.secret undefined"}},
		Profiles: []result.Profile{{Top: []result.Hotspot{{Function: "encode_*inferred.secret"}, {Function: "runtime.memmove"}}}},
	}}}
}

func TestRedactKeepsOnlyWhatTheTypeDeclares(t *testing.T) {
	r := confidential()
	Result(r)
	once, _ := json.Marshal(r)
	for _, want := range []string{`"path":"/users/*/a~1b","paths":["/users/*/name"]`, "T ignores 2 keys: /users/*, /*; look", "add --at /users/*", "runtime.memmove"} {
		if !strings.Contains(string(once), want) || strings.Contains(string(once), "secret") {
			t.Errorf("want %s and no secret in %s", want, once)
		}
	}
	Result(r)
	if twice, _ := json.Marshal(r); string(twice) != string(once) {
		t.Errorf("a second redaction gives %s", twice)
	}
}

func TestARedactedReviewAcceptsOnlyPlacesThatItStillNames(t *testing.T) {
	r, reviewed := confidential(), confidential()
	Result(reviewed)
	r.Accept(reviewed)
	if findings := r.Workloads[0].Checks[0].Findings; findings[0].Accepted || !findings[1].Accepted {
		t.Errorf("got %+v", findings)
	}
}
