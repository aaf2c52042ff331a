package terminal

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width is the number of columns that output keeps within.
const Width = 100

// Columns returns the number of columns that text takes. A character such as 長
// takes two, and a combining accent none.
func Columns(text string) int { return uniseg.StringWidth(text) }

// Cut splits text after the last character that fits into a number of columns.
func Cut(text string, columns int) (fits, rest string) {
	used := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		used += characters.Width()
		if used > columns {
			start, _ := characters.Positions()
			return text[:start], text[start:]
		}
	}
	return text, ""
}

// Wrap breaks one line of text into lines of at most [Width] columns. The first
// starts with prefix, and the others are indented to match. It breaks at spaces,
// so flags and paths stay whole, and within a word only if that fills a line.
func Wrap(prefix, text string) string {
	const leastRoom = 20
	indent := Columns(prefix)
	room := max(Width-indent, leastRoom)

	var lines []string
	for {
		line, rest := cutAtSpace(text, room)
		lines = append(lines, line)
		if rest == "" {
			return prefix + strings.Join(lines, "\n"+strings.Repeat(" ", indent))
		}
		text = rest
	}
}

// cutAtSpace is like [Cut], but prefers to split at spaces, which it drops.
func cutAtSpace(text string, columns int) (line, rest string) {
	line, rest = Cut(text, columns)
	if rest == "" {
		return line, ""
	}
	if space := strings.LastIndexByte(line, ' '); space > 0 && rest[0] != ' ' {
		line, rest = text[:space], text[space:]
	}
	return strings.TrimRight(line, " "), strings.TrimLeft(rest, " ")
}

// Bar draws a fraction of a number of columns, in eighths of a column and at least one of them.
func Bar(fraction float64, columns int) string {
	partial := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighths := max(int(fraction*float64(8*columns)+0.5), 1)
	return strings.Repeat("█", eighths/8) + partial[eighths%8]
}
