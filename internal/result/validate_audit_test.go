package result

import (
	"strings"
	"testing"
)

// validAudit has one type that was checked on probes alone, and one that was skipped.
const validAudit = `{"format": 1,
	"workloads": [{"name": "T", "target": "m.T", "baseline": "std", "ops": ["decode"], "unsampled": ["decode"],
		"checks": [
			{"candidate": "std", "class": "typed", "samples": "skipped", "probes": "identical",
				"ops": {"decode": {"samples": "skipped", "probes": "identical"}}},
			{"candidate": "goccy+deep", "class": "typed", "samples": "skipped", "probes": "differs",
				"ops": {"decode": {"samples":"skipped", "probes": "differs"}}}]}],
	"audit": {"baseline":"std", "recording": {"packages": 1},
		"types": [{"name": "m.T", "checked": true}, {"name": "m.U", "skip": {"code": "does-not-build"}}],
		"candidates": [{"id": "goccy", "compared": 1, "timed_share": 0.5,
			"speedups": {"decode": {"value": 2, "low": 1.5, "high": 3}},
			"program_saving": {"value": -0.1, "low": -0.2, "high": 0.1}}],
		"causes": [{"candidate":"goccy", "op": "decode", "kind": "value", "source": "probe", "places": [{"line": 3}]}],
		"recommendation": {"candidate":  "goccy", "speedup": {"value": 2, "low": 2, "high": 2}},
		"profile": {"shares": {"decode": 0.25}}}}`

func TestParseAcceptsAudits(t *testing.T) {
	const allSkipped = `{"format": 1, "audit": {"baseline": "std", "types": [{"name": "m.T", "skip": {"code": "new"}}]}}`
	for _, stored := range []string{validAudit, allSkipped} {
		if _, err := Parse([]byte(stored)); err != nil {
			t.Error(err)
		}
	}
}

func TestParseNamesWhatIsWrongWithAnAudit(t *testing.T) {
	tests := []struct{ old, replacement, want string }{
		{`"unsampled": ["decode"]`, `"unsampled": []`, "there are no documents"},
		{`"unsampled": ["decode"]`, `"unsampled": ["encode"]`, `"encode" is unsampled, but did not run`},
		{`"name": "T"`, `"timings": [{}]`, "there are timings, but no documents"},
		{`"samples":"skipped"`, `"samples": "identical"`, `says identical for "decode", which had no documents`},
		{`"baseline":"std"`, `"baseline": ""`, "in the audit, there is no baseline"},
		{`"name": "m.U"`, `"name": "m.T"`, "type 2 has no name of its own"},
		{`"target": "m.T"`, `"target": "m.V"`, `"m.T" is checked, but has no workload`},
		{`"checked": true`, `"checked": false`, "must be either checked or skipped"},
		{`"id": "goccy"`, `"id": "std"`, "candidate 1 has no id of its own"},
		{`"compared": 1`, `"compared": 2`, "accounts for 2 types, but 1 were checked"},
		{`"compared": 1`, `"uncompared": [{"type": "m.U"}]`, "which is not a checked type"},
		{`"timed_share": 0.5`, `"timed_share": 2`, "impossible count or share"},
		{`"low": 1.5`, `"low": 0`, "impossible speedup"},
		{`"high": 0.1`, `"high": 1.1`, "impossible saving"},
		{`"candidate":"goccy"`, `"candidate": "sonic"`, `cause 1 is of "sonic", which is not a candidate`},
		{`"kind": "value"`, `"kind": "odd"`, "unknown source, kind or operation"},
		{`"line": 3`, `"recorded": true`, "comes from a probe, but"},
		{`"source": "probe"`, `"source": "sample"`, "is recommended, but does not match the recorded documents"},
		{`"candidate":  "goccy"`, `"candidate": "sonic"`, "is recommended, but is not a candidate"},
		{`"decode": 0.25`, `"decode": 0.75, "encode": 0.75`, "the profile has an impossible figure"},
	}
	for _, test := range tests {
		_, err := Parse([]byte(strings.Replace(validAudit, test.old, test.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: got %v, want %q", test.replacement, err, test.want)
		}
	}
}
