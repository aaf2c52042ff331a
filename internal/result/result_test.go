package result

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

func TestBaselineOf(t *testing.T) {
	tests := []struct{ baseline, id, want string }{
		{"std", "goccy", "std"},
		{"std", "goccy+deep", "std"},
		{"std", "std", "std"},
		{"std", "control", "std"},
		{"jsoniter/compat", "std", "jsoniter/compat"},

		// In a gate, each candidate is compared with itself at the revision.
		{"std@base", "std", "std@base"},
		{"std@base", "goccy", "goccy@base"},
		{"std@base", "goccy@base", "goccy@base"},
		{"std@base", "control", "std@base"},
	}
	for _, test := range tests {
		w := Workload{Baseline: candidate.Parse(test.baseline)}
		id := candidate.Parse(test.id)
		if got := w.BaselineOf(id); got.String() != test.want {
			t.Errorf("with the baseline %s, BaselineOf(%s) = %s, want %s", test.baseline, id, got, test.want)
		}
		wantIsBaseline := test.id == test.want
		if got := w.IsBaseline(id); got != wantIsBaseline {
			t.Errorf("with the baseline %s, IsBaseline(%s) = %t, want %t", test.baseline, id, got, wantIsBaseline)
		}
	}
}
