package outline

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

// everywhere returns a report with one text in each place that Markdown shows.
func everywhere(text string) Report {
	table := Table{Title: text, Columns: []Column{{Title: text}, {Title: "b"}}}
	table.Add(text, Row{Cells: []Cell{{Text: text, Aside: text}, {Text: text, Strong: true}}})
	return Report{
		Title: text, Facts: []string{text}, Answer: Answer{Sentences: []string{text, text}, Warnings: []string{text}},
		Sections: []Section{{Title: text, Blocks: []Block{
			Paragraph{Text: text}, Command(text), Terms{{text, text}}, table,
			Findings{Candidate: text, Gist: text, Reason: text, Lists: []FindingList{
				{Title: text, Items: []Finding{{Label: text, Text: text, Note: text, Evidence: Terms{{"want", text}}}}},
			}},
		}}},
	}
}

func markdownOf(t *testing.T, r Report) string {
	t.Helper()
	var b strings.Builder
	if err := r.WriteMarkdown(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestMarkdownShowsAnyTextAsText(t *testing.T) {
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	tag, code := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`(?s)<code.*?</code>`)
	shown := func(text string) (structure, words, outsideCode string) {
		var page strings.Builder
		if err := github.Convert([]byte(markdownOf(t, everywhere(text))), &page); err != nil {
			t.Fatal(err)
		}
		bare := code.ReplaceAllString(page.String(), "")
		return strings.Join(tag.FindAllString(bare, -1), ""), html.UnescapeString(tag.ReplaceAllString(page.String(), "")), html.UnescapeString(bare)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	wantStructure, plainWords, _ := shown("WORD")

	pieces := append(strings.Fields("a 1 1. 1) - -- + = * ** _ ~~ ` `` ``` | \\ # @x #1 $ : :x: , . ( ) ' \" ! [a](b) [ ] < > <b> </details> <!-- &lt; "+
		"www.a.com http://a.com a@b.com 長 ×"), " ", " ", "    ", "\t", "\x1b", "\u202e", "\u00a0", "\xff")
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := ""
		for n := 1 + random.IntN(5); n > 0 || strings.TrimSpace(text) == ""; n-- {
			text += pieces[random.IntN(len(pieces))]
		}
		structure, words, outsideCode := shown(text)
		// A reason keeps its indentation, and so shows a tab as spaces.
		lost := !strings.Contains(text, "\t") && squeeze(words) != squeeze(strings.ReplaceAll(plainWords, "WORD", terminal.Escape(text)))
		if structure != wantStructure || lost || strings.ContainsAny(outsideCode, "@#$") {
			t.Fatalf("%q is not shown as it is:\n%s", text, markdownOf(t, everywhere(text)))
		}
	}
}

func TestLinesOfAReasonCannotEndItsBlock(t *testing.T) {
	got := markdownOf(t, Report{Answer: Answer{Sentences: []string{"a"}}, Sections: []Section{{Blocks: []Block{Findings{Reason: "x\n```\n<b>"}}}}})
	if !strings.Contains(got, "````text\nx\n```\n<b>\n````\n") {
		t.Error(got)
	}
}

func TestMarkdownFitsWhateverItIsGiven(t *testing.T) {
	for _, size := range []int{3_000, 10_000, 100_000} {
		got := markdownOf(t, everywhere(strings.Repeat("長 ", size/4)))
		if len(got) > MarkdownLimit || !strings.Contains(got, "Shortened to fit") || strings.Count(got, "<details") != strings.Count(got, "</details>") {
			t.Errorf("with texts of %d bytes, got %d that end in %q", size, len(got), got[max(len(got)-100, 0):])
		}
	}
}
