package compose

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/report/text"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestAPatchListsEveryPlace(t *testing.T) {
	const places = 3 * mostListed
	var trial result.Trial
	for line := 1; line <= places; line++ {
		trial.Stayed = append(trial.Stayed, result.Site{File: "stayed.go", Line: line, Reason: "it stays"})
		risky := result.Site{File: "risky.go", Line: line, Reason: "it differs"}
		trial.Risks = append(trial.Risks, result.Risk{Kind: result.OtherBehavior, Site: risky})
	}
	var out strings.Builder
	if err := text.Write(&out, Patch(&trial, result.PatchCheck{Root: "."}), text.Options{}); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"stayed.go", "risky.go"} {
		if got := strings.Count(out.String(), file); got != places {
			t.Errorf("%d places of %s are shown, want %d:\n%s", got, file, places, &out)
		}
	}
}
