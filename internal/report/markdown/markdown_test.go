package markdown

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// everywhere returns a report with one text in each place that Markdown shows.
func everywhere(text string) outline.Report {
	table := outline.Table{
		Title:   text,
		Columns: []outline.Column{{Title: text}, {Title: "b"}},
		Notes:   []outline.Paragraph{{Label: text, Text: text}},
	}
	table.Add(outline.Group{Title: text, Rows: []outline.Row{
		{Cells: []outline.Cell{{Text: text, Aside: text}, {Text: text, Strong: true}}},
		{Mismatch: text, Cells: []outline.Cell{{Text: text}, {}}},
	}})
	finding := outline.Finding{
		Label: text, Text: text, Code: text, Note: text, Remedy: text,
		Evidence: outline.Terms{{Name: "want", Text: text}},
	}
	blocks := []outline.Block{
		outline.Paragraph{Text: text},
		outline.Detail{outline.Command(text)},
		outline.Terms{{Name: text, Text: text}},
		outline.List{Title: text, Items: []outline.Item{{Text: text, Items: []outline.Item{{Text: text}}}}},
		table,
		outline.Findings{
			Title: text, Gist: text, Reason: text,
			Lists: []outline.FindingList{{Title: text, Items: []outline.Finding{finding}}},
		},
	}
	return outline.Report{
		Title:    text,
		Facts:    []string{text},
		Answer:   outline.Answer{Sentences: []string{text, text}, Warnings: []string{text}},
		Sections: []outline.Section{{Title: text, Blocks: blocks}},
		Parts:    []outline.Part{{Title: text, Facts: []string{text}}},
	}
}

func markdownOf(t *testing.T, r outline.Report) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestMarkdownShowsAnyTextAsText(t *testing.T) {
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	tag := regexp.MustCompile(`<[^>]*>`)
	code := regexp.MustCompile(`(?s)<code.*?</code>`)
	shown := func(text string) (structure, words, outsideCode string) {
		var page strings.Builder
		if err := github.Convert([]byte(markdownOf(t, everywhere(text))), &page); err != nil {
			t.Fatal(err)
		}
		bare := code.ReplaceAllString(page.String(), "")
		structure = strings.Join(tag.FindAllString(bare, -1), "")
		words = html.UnescapeString(tag.ReplaceAllString(page.String(), ""))
		return structure, words, html.UnescapeString(bare)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	wantStructure, plainWords, _ := shown("WORD")

	pieces := strings.Fields("a 1 1. 1) - -- + = * ** _ ~~ ` `` ``` | \\ # @x #1 $ : :x: , . ( ) ' \" ! " +
		"[a](b) [ ] < > <b> </details> <!-- &lt; www.a.com http://a.com a@b.com 長 ×")
	pieces = append(pieces, " ", " ", "    ", "\t", "\x1b", "\u202e", "\u00a0", "\xff")
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := ""
		for n := 1 + random.IntN(5); n > 0 || strings.TrimSpace(text) == ""; n-- {
			text += pieces[random.IntN(len(pieces))]
		}
		structure, words, outsideCode := shown(text)
		// A reason keeps its indentation, and so shows a tab as spaces.
		wantWords := strings.ReplaceAll(plainWords, "WORD", terminal.Escape(text))
		lost := !strings.Contains(text, "\t") && squeeze(words) != squeeze(wantWords)
		if structure != wantStructure || lost || strings.ContainsAny(outsideCode, "@#$") {
			t.Fatalf("%q is not shown as it is:\n%s", text, markdownOf(t, everywhere(text)))
		}
	}
}

func TestLinesOfAReasonCannotEndItsBlock(t *testing.T) {
	blocks := []outline.Block{outline.Findings{Reason: "x\n```\n<b>"}}
	got := markdownOf(t, outline.Report{Sections: []outline.Section{{Blocks: blocks}}})
	if !strings.Contains(got, "````text\nx\n```\n<b>\n````\n") {
		t.Error(got)
	}
}

func TestMarkdownFitsWhateverItIsGiven(t *testing.T) {
	for _, size := range []int{3_000, 10_000, 100_000} {
		got := markdownOf(t, everywhere(strings.Repeat("長 ", size/4)))
		foldsAreClosed := strings.Count(got, "<details") == strings.Count(got, "</details>")
		if len(got) > Limit || !strings.Contains(got, "Shortened to fit") || !foldsAreClosed {
			t.Errorf("with texts of %d bytes, got %d that end in %q", size, len(got), got[max(len(got)-100, 0):])
		}
	}
}
