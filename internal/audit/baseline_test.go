package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestWhichLibraryIsUsedMost(t *testing.T) {
	use := func(id string, calls, inMarshalers int) result.LibraryCalls {
		return result.LibraryCalls{ID: candidate.Parse(id), Calls: calls, InMarshalers: inMarshalers}
	}
	for _, test := range []struct {
		name string
		uses []result.LibraryCalls
		want string
	}{
		{"configurations add up", []result.LibraryCalls{use("std", 4, 0), use("jsoniter", 2, 0), use("jsoniter/compat", 3, 0)},
			"jsoniter/compat jsoniter std"},
		{"marshalers do not outvote the outer calls", []result.LibraryCalls{use("std", 0, 40), use("goccy", 1, 0)}, "goccy std"},
		{"marshalers break a tie", []result.LibraryCalls{use("std", 0, 1), use("sonic", 0, 2)}, "sonic std"},
		{"encoding/json wins a tie", []result.LibraryCalls{use("goccy", 2, 0), use("std", 2, 0), use("sonic", 2, 0)}, "std goccy sonic"},
		{"a library that only encodes", []result.LibraryCalls{use("jettison", 9, 0), use("jsonv2", 1, 0)}, "jsonv2"},
	} {
		for range 2 {
			ids := lists.Map(audit.RankLibraries(test.uses), func(u result.LibraryCalls) string { return u.ID.String() })
			if got := strings.Join(ids, " "); got != test.want {
				t.Errorf("%s: got %s, want %s", test.name, got, test.want)
			}
			slices.Reverse(test.uses)
		}
	}
}

func TestChoiceOfTheBaseline(t *testing.T) {
	for _, test := range []struct {
		name, inUse, libs, named, inUseAtReview string
		want                                    string
		reason                                  result.BaselineReason
	}{
		{"encoding/json", "std", "goccy", "", "", "std", result.MostUsed},
		{"only encoding/json", "std", "std", "", "", "std", result.MostUsed},
		{"another library", "goccy", "goccy sonic", "", "", "goccy", result.MostUsed},
		{"another version of it", "goccy", "goccy@v0.10.5", "", "", "goccy", result.MostUsed},
		{"only that library", "goccy", "goccy", "", "", "std+deep", result.OnlyCandidateInUse},
		{"only auto, after its patch", "jsonv2:Deterministic", "jsonv2/auto", "", "", "std+deep", result.OnlyCandidateInUse},
		{"named", "goccy", "goccy", "std", "", "std", result.Named},
		{"reviewed, before the switch", "std", "goccy", "std", "std", "std", result.Reviewed},
		{"reviewed, after the switch", "goccy", "goccy", "std", "std", "std+deep", result.Reviewed},
		{"reviewed again after it", "goccy", "goccy", "std+deep", "goccy", "std+deep", result.Reviewed},
		{"reviewed on jsoniter", "goccy", "goccy", "jsoniter/compat", "jsoniter/compat", "jsoniter/compat+deep", result.Reviewed},
		{"reviewed against a library that the code was never on", "goccy", "goccy", "sonic", "std", "sonic", result.Reviewed},
	} {
		request := audit.BaselineRequest{
			Named:         candidate.Parse(test.named),
			InUseAtReview: candidate.Parse(test.inUseAtReview),
			Candidates:    lists.Map(strings.Fields(test.libs), candidate.Parse),
		}
		got, reason := request.Choose(candidate.Parse(test.inUse))
		if got.String() != test.want || reason != test.reason {
			t.Errorf("%s: got %s (%s), want %s (%s)", test.name, got, reason, test.want, test.reason)
		}
	}
}

func TestTheReviewedBaselineIsDeepAfterAMigrationOfSomeCalls(t *testing.T) {
	std := candidate.Std()
	request := audit.BaselineRequest{Named: std, InUseAtReview: std, MigratedSinceReview: true}
	if got, _ := request.Choose(std); got.String() != "std+deep" {
		t.Errorf("got %s, want std+deep", got)
	}
}
