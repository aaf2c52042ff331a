// Package github writes annotations as workflow commands, which GitHub Actions
// reads from a step's output and shows on the lines of a pull request.
//
// Every line that it writes is one such command. On any other line, the runner would also
// look for the older form of a command, ##[name], which a user's text may contain.
package github

import (
	"fmt"
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// MostPerLevel is how many annotations of each level GitHub shows for one step.
const MostPerLevel = 10

// The most characters of a title and of a message. The runner cuts a message after
// 4,096 UTF-16 units, and a character takes one or two.
const (
	longestTitle   = 200
	longestMessage = 2000
)

// Write writes as many notes as GitHub shows, the errors first, and ends with the summary.
func Write(out io.Writer, all outline.Annotations) error {
	var b strings.Builder
	leftOut := false
	for _, level := range []outline.Level{outline.Error, outline.Warning, outline.Notice} {
		room := MostPerLevel
		if level == outline.Notice {
			room-- // for the summary
		}
		notes := lists.Filter(all.Notes, func(a outline.Annotation) bool { return a.Level == level })
		leftOut = leftOut || len(notes) > room
		for _, a := range notes[:min(len(notes), room)] {
			b.WriteString(command(a))
		}
	}
	summary := outline.Annotation{Level: outline.Notice, Title: "marshalbench", Lines: all.Summary}
	if leftOut {
		summary.Title += fmt.Sprintf(" (GitHub shows only %d notes of a kind; -o FILE.html has all)", MostPerLevel)
	}
	b.WriteString(command(summary))
	_, err := io.WriteString(out, b.String())
	return err
}

// command returns a line such as "::error file=a.go,line=3,title=T::message".
func command(a outline.Annotation) string {
	var properties []string
	if a.File != "" {
		properties = append(properties, "file="+escapeProperty(terminal.Escape(a.File)))
	}
	if a.File != "" && a.Line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d", a.Line))
	}
	properties = append(properties, "title="+escapeProperty(cut(terminal.Escape(a.Title), longestTitle)))
	message := cut(strings.Join(lists.Map(a.Lines, terminal.Escape), "\n"), longestMessage)
	return fmt.Sprintf("::%s %s::%s\n", a.Level, strings.Join(properties, ","), escapeMessage(message))
}

func escapeMessage(text string) string {
	return strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text)
}

func escapeProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeMessage(text))
}

func cut(text string, most int) string {
	characters := []rune(text)
	if len(characters) <= most {
		return text
	}
	return string(characters[:most]) + "…"
}
