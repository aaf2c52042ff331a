package result

import (
	"encoding/json"
	"strings"
	"testing"
)

func confidential() *Result {
	return &Result{Workloads: []Workload{{
		Keys: []string{"a/b", "users", "name"},
		Warnings: []Warning{
			{Code: IgnoredKeys, Message: "T ignores 2 keys: /users/secret1, /secret2; look", Paths: []string{"/users/secret1", "/secret2"}},
			{Code: OtherType, Message: "a.json:1 holds the type in an envelope: add --at /users/secret"},
			{Code: SwapDidNotRun, Message: "not all call sites of goccy+deep could be counted: it panics: secret"},
			{Code: OpaqueValues, Message: "in words of a later release, secret", Paths: []string{"/secret"}},
		},
		Probing: &Probing{Unreached: []string{"/users/secret"}},
		Checks: []Check{{Candidate: "goccy", Uncompared: []string{"/secret"}, Findings: []Finding{
			{Source: FromSample, Path: "/users/secret/a~1b", Paths: []string{"/users/secret2/a~1b", "/users/7/name"}, Input: "secret", Want: "secret", Got: "secret"},
			{Source: FromProbe, Path: "/users/7/name", Input: "secret", Got: "error: secret"},
		}}},
	}, {
		Name:     "inferred.Document",
		Checks:   []Check{{Candidate: "easyjson", Verdicts: Verdicts{Samples: Unavailable}, Reason: "out.secret undefined"}},
		Profiles: []Profile{{Top: []Hotspot{{Function: "encode_*inferred.secret"}, {Function: "runtime.memmove"}}}},
	}}}
}

func TestRedactKeepsOnlyWhatTheTypeDeclares(t *testing.T) {
	r := confidential()
	r.Redact()
	once, _ := json.Marshal(r)
	for _, want := range []string{`"path":"/users/*/a~1b","paths":["/users/*/name"]`, "T ignores 2 keys: /users/*, /*; look", "add --at /users/*", "runtime.memmove"} {
		if !strings.Contains(string(once), want) || strings.Contains(string(once), "secret") {
			t.Errorf("want %s and no secret in %s", want, once)
		}
	}
	r.Redact()
	if twice, _ := json.Marshal(r); string(twice) != string(once) {
		t.Errorf("a second redaction gives %s", twice)
	}
}

func TestARedactedReviewAcceptsOnlyPlacesThatItStillNames(t *testing.T) {
	r, reviewed := confidential(), confidential()
	reviewed.Redact()
	r.Accept(reviewed)
	if findings := r.Workloads[0].Checks[0].Findings; findings[0].Accepted || !findings[1].Accepted {
		t.Errorf("got %+v", findings)
	}
}
