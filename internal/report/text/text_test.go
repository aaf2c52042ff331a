package text

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/report/outline"
)

// expectText compares what follows the title.
func expectText(t *testing.T, want string, blocks ...outline.Block) {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, outline.Report{Title: "title", Sections: []outline.Section{{Blocks: blocks}}}, Options{}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff("title\n"+want, b.String()); diff != "" {
		t.Error(diff)
	}
}

func row(texts ...string) outline.Row {
	var r outline.Row
	for _, text := range texts {
		r.Cells = append(r.Cells, outline.Cell{Text: text})
	}
	return r
}

func TestDetailIsLeftOutAndShortTextsArePreferred(t *testing.T) {
	table := outline.Table{Columns: []outline.Column{
		{Title: "name"}, {Title: "hidden", Detail: true}, {Title: "empty"}, {Title: "a long title", Short: "short"},
	}}
	r := row("長い", "x", "", "2 documents")
	r.Cells[3].Short = "2 docs"
	table.AddRows(r)
	list := outline.List{Title: "Places:", Items: []outline.Item{
		{Text: "shown", Items: []outline.Item{{Text: "a"}, {Text: "b", Detail: true}}},
		{Text: "hidden", Detail: true, Items: []outline.Item{{Text: "c"}, {Text: "d"}}},
	}}
	expectText(t, `
name  short
長い  2 docs

Places:
  shown
    a
  and 3 more, which --format json has
`, outline.Detail{outline.Paragraph{Text: "hidden"}}, table, list)
}

func TestAWideTableGoesOnBelow(t *testing.T) {
	wide := strings.Repeat("x", 60)
	table := outline.Table{Columns: []outline.Column{{Title: "name"}, {Title: "one"}, {Title: "two"}}}
	table.AddRows(row("a", wide, wide))
	expectText(t, "\nname  one\na     "+wide+"\n\nname  two\na     "+wide+"\n", table)
}

func TestAMismatchIsMarkedUnlessItsGroupSaysSo(t *testing.T) {
	differs := row("a", "1")
	differs.Mismatch = "differs"
	columns := []outline.Column{{Title: "name"}, {Title: "n"}}
	expectText(t, `
name  n
a *   1
* does not match your samples

name  n
Not ranked:
a     1
`,
		outline.Table{Columns: columns, Groups: []outline.Group{{Rows: []outline.Row{differs}}}},
		outline.Table{Columns: columns, Groups: []outline.Group{
			{Title: "Not ranked:", Unranked: true, Rows: []outline.Row{differs}},
		}},
	)
}

func TestBriefFindingsAreTheWorstOfAllOperations(t *testing.T) {
	expectText(t, `
lib: differs
  encode crashes
  and 1 more; see the JSON
  1 finding that you have accepted
`, outline.Findings{Title: "lib", Gist: "differs", Brief: 1, WhereAll: "see the JSON", Lists: []outline.FindingList{
		{Items: []outline.Finding{{Rank: 0, Accepted: true}, {Rank: 2, Op: "decode", Text: "accepts more"}}},
		{Items: []outline.Finding{{Rank: 1, Op: "encode", Text: "crashes"}}},
	}})
}

func TestCodeIsEscapedAndNeverWrapped(t *testing.T) {
	long := strings.Repeat("x ", 70) + "y"
	expectText(t, "  f(\n      "+long+"\n\n  \\x1b)\n", outline.Code("f(\n\t"+long+"\n\n\x1b)\n"))
}
