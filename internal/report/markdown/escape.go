package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

// Backslashes would stop markup, but not the links, @mentions and #references
// that GitHub finds in any text outside code. So whatever word is not known to
// be harmless is written as code.
var (
	harmless = regexp.MustCompile(`^[-+=\pL\pM\pN.,;?'"()/%±×·→…–≈★█▏▎▍▌▋▊▉]*$`)
	linked   = regexp.MustCompile(`(?i)www\.|gh-\d`)
	// listMarker matches the start of a line that would be a list's item or a rule.
	listMarker = regexp.MustCompile(`^([-+=]+|\d+[.)])$`)
)

// eachWord escapes invisible characters, and then passes each word through plain
// if it is harmless, and through code if not.
func eachWord(text string, plain, code func(string) string) []string {
	words := strings.Fields(terminal.Escape(text))
	for i, word := range words {
		core := strings.TrimRight(word, ".,;:")
		if harmless.MatchString(core) && !linked.MatchString(word) {
			words[i] = plain(word)
		} else {
			words[i] = code(core) + word[len(core):]
		}
	}
	return words
}

// inline returns Markdown for text within a line.
func inline(text string) string {
	return strings.Join(eachWord(text, func(word string) string { return word }, codeSpan), " ")
}

// prose is like [inline], for text that may start a line.
func prose(text string) string {
	source := inline(text)
	if start, _, _ := strings.Cut(source, " "); listMarker.MatchString(start) {
		return codeSpan(start) + source[len(start):]
	}
	return source
}

// inTag returns HTML for text within a tag, where Markdown is not read.
func inTag(text string) string {
	code := func(word string) string { return "<code>" + html.EscapeString(word) + "</code>" }
	return strings.Join(eachWord(text, html.EscapeString, code), " ")
}

// codeSpan writes a word as code. It leaves a | outside, since even within code it ends a table's cell.
func codeSpan(word string) string {
	parts := strings.Split(word, "|")
	for i, part := range parts {
		if strings.Contains(part, "`") {
			part = " " + part + " "
		}
		if part != "" {
			parts[i] = fence(part, "`") + part + fence(part, "`")
		}
	}
	return strings.Join(parts, "&#124;")
}

// fenced returns a code block that no line of the text can end.
func fenced(language, text string) string {
	return fence(text, "```") + language + "\n" + text + "\n" + fence(text, "```")
}

// fence returns more backticks than the text has in a row.
func fence(text, least string) string {
	for strings.Contains(text, least) {
		least += "`"
	}
	return least
}
