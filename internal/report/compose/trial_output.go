package compose

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// This file picks the lines of a test's output that a report shows.

const longestOutputLine = 280

// outputItems returns the first and the last lines that a program printed.
func outputItems(output string) []outline.Item {
	const head, tail, deepestIndent = 12, 6, 16
	lines := strings.Split(output, "\n")
	if hidden := len(lines) - head - tail; hidden > 1 {
		lines = slices.Replace(lines, head, head+hidden, fmt.Sprintf("… %d lines, which --format json has", hidden))
	}
	var items []outline.Item
	for _, line := range lines {
		// go test indents all that a test logs by four spaces.
		line = strings.ReplaceAll(strings.TrimPrefix(line, "    "), "\t", "  ")
		if content := strings.TrimLeft(line, " "); content != "" {
			indent := strings.Repeat(" ", min(len(line)-len(content), deepestIndent))
			items = append(items, outline.Item{Tone: outline.Faint, Output: true, Text: indent + cutEnd(content, longestOutputLine)})
		}
	}
	return items
}

// failureItems returns a test's output from the line on which it reported its failure.
// A terminal shows only the start of that.
func failureItems(t result.Test) []outline.Item {
	const mostLines, mostBytes = 8, 400
	output := t.Output
	if at := strings.Index(output, fmt.Sprintf("%s:%d:", path.Base(t.File), t.Line)); at >= 0 && t.File != "" {
		output = output[strings.LastIndexByte(output[:at], '\n')+1:]
	}
	items := outputItems(output)
	size := 0
	for i := range items {
		size += len(items[i].Text)
		items[i].Detail = i > 0 && (i >= mostLines || size > mostBytes)
	}
	return items
}

// briefFailureItems returns for pages only what [failureItems] shows in a terminal.
func briefFailureItems(t result.Test) []outline.Item {
	items := slices.DeleteFunc(failureItems(t), func(item outline.Item) bool { return item.Detail })
	for i := range items {
		items[i].Detail = true
	}
	return items
}
