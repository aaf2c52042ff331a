// Package terminal keeps text safe and readable on a terminal.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"
)

// Width is the number of columns that output keeps within.
const Width = 100

// Is reports whether w is a terminal that can move its cursor.
func Is(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// HasColor reports whether w is a terminal whose user wants colour.
func HasColor(w io.Writer) bool {
	if !Is(w) || os.Getenv("NO_COLOR") != "" {
		return false
	}
	lipgloss.EnableLegacyWindowsANSI(w.(*os.File))
	return true
}

// Same reports whether two writers lead to the same place.
func Same(a, b io.Writer) bool {
	var infos []os.FileInfo
	for _, w := range []io.Writer{a, b} {
		if f, ok := w.(*os.File); ok {
			if info, err := f.Stat(); err == nil {
				infos = append(infos, info)
			}
		}
	}
	return len(infos) == 2 && os.SameFile(infos[0], infos[1])
}

// Escape spells out whatever a terminal would obey or hide, so that text from
// a user's data stays one line of text.
func Escape(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// EscapeLines is like [Escape], but keeps line breaks and indentation.
func EscapeLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = Escape(line)
	}
	return strings.Join(lines, "\n")
}

// Wrap breaks text at spaces into lines of at most [Width] columns. The first
// starts with prefix, and the others are indented to match.
func Wrap(prefix, text string) string {
	indent := lipgloss.Width(prefix)
	// Wrap always breaks at hyphens, which would split flags and paths.
	const hyphen = "\U0010FFFD"
	wrapped := lipgloss.Wrap(strings.ReplaceAll(text, "-", hyphen), max(Width-indent, 20), "")
	return prefix + strings.NewReplacer(hyphen, "-", "\n", "\n"+strings.Repeat(" ", indent)).Replace(wrapped)
}
