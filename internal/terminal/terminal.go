// Package terminal keeps text safe and readable on a terminal.
//
// Text that may come from a user's data or code goes through [Escape] before it
// is printed. It is then laid out in at most [Width] columns, whatever the size
// of the window, so that output reads the same in a log or a file.
package terminal

import (
	"io"
	"os"

	"golang.org/x/term"
)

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
	return enableColor(w.(*os.File))
}

// WindowWidth returns the number of columns in the window that w leads to, or [Width] if it has none.
func WindowWidth(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			return columns
		}
	}
	return Width
}

// Same reports whether two writers lead to the same file, pipe or terminal.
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
