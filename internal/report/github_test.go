package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/github"
)

// annotatedLines returns the level and the place of each annotation, as in "error file=a.go,line=3".
func annotatedLines(output string) []string { return captures(`(?m)^::(.*?)[ ,]title=`, output) }

func TestAnnotationsAreRelativeToTheRepository(t *testing.T) {
	r := shopAudit(t)
	r.Audit.Dir = "services/shop"
	r.Audit.Causes = r.Audit.Causes[:2]
	added, embedded := r.Audit.Causes[0].Places, r.Audit.Causes[1].Places
	added[0].File = "../../../elsewhere/order.go"
	added[1].File = "../common/a,b:c.go"
	added[2].Accepted = true
	embedded[0].File = "/go/pkg/mod/event.go"

	got := annotatedLines(render(t, "github", r))
	want := []string{"error", "error", "warning", "warning", "warning", "warning file=services/common/a%2Cb%3Ac.go,line=15", "notice"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAcceptedCausesAreNotAnnotated(t *testing.T) {
	r := shopAudit(t)
	r.Audit.Causes[0].Accepted = true
	r.Audit.Causes[1].Accepted = true
	expectNoPhrases(t, render(t, "github", r), "::error", "jsonv2")
}

func TestAnnotationsAreBoundedAndSpreadOverCauses(t *testing.T) {
	got := render(t, "github", largeAudit())
	for _, level := range []string{"error", "warning", "notice"} {
		n := strings.Count(got, "::"+level+" ")
		if n != github.MostPerLevel {
			t.Errorf("got %d of the level %s", n, level)
		}
	}
	causes := captures(`(?m)^::error .*title=(.*%0Atype)`, got)
	if len(lists.Distinct(causes)) != github.MostPerLevel {
		t.Errorf("a cause is there twice while others are left out: %q", causes)
	}
	expectPhrases(t, got, "GitHub shows only 10", "Stay with encoding/json")
}

func TestUsersTextIsNoWorkflowCommand(t *testing.T) {
	const planted = "a\n::add-mask::b\r::stop-commands::c,line=1::%0A::error::d ##[error]e"
	r := shopAudit(t)
	c := &r.Audit.Causes[0]
	c.Explanation = planted
	c.Example.Input = planted + strings.Repeat("😀", 5000)
	c.Places[0].File = planted
	c.Places[0].Field = planted
	r.Audit.Candidate(id("easyjson")).Uncompared[0].Reason = planted

	got := render(t, "github", r)
	command := regexp.MustCompile(`^::(error|warning|notice) (file=[^,:\r]+,line=\d+,)?title=[^,:\r]+::[^\r]*\n$`)
	for line := range strings.Lines(got) {
		if !command.MatchString(line) || strings.Count(line, "😀") > 2000 {
			t.Errorf("not one annotation that GitHub shows whole: %.300q", line)
		}
	}
	if len(annotatedLines(got)) != len(annotatedLines(render(t, "github", shopAudit(t)))) {
		t.Errorf("the text adds or hides an annotation:\n%.3000s", got)
	}
	expectPhrases(t, got, "%250A")
}

func TestACheckIsAnnotatedWithoutLines(t *testing.T) {
	got := render(t, "github", fixture(t, "check"))
	expectPhrases(t, got, "::error title=jsonv2 breaks on your data%3A orders.Order::encode writes a key", "1 unavailable")
	expectNoPhrases(t, got, "file=")
}

func TestAFileWithoutAnExtensionHasNoFormat(t *testing.T) {
	f, err := ForFile("report")
	if err == nil || !strings.HasSuffix(err.Error(), ".html, .bench") {
		t.Errorf("got %q, %v", f.Name, err)
	}
}
