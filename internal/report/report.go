// Package report renders a result. A renderer reads nothing but the result, so
// a stored one gives the same report later and elsewhere.
//
// The files text_*.go lay a result out for a terminal, outline_*.go for HTML and
// Markdown, and compare_*.go set several side by side. What more than one format
// says is worded once, in a file without such a prefix.
package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// Options say what the place that a report goes to can show, or has shown.
type Options struct {
	Color bool
	// OmitWarnings is for a reader who has just seen them on standard error.
	OmitWarnings bool
}

// A Format is one way to render a result.
type Format struct {
	Name      string
	Extension string
	Write     func(io.Writer, *result.Result, Options) error
	// Compare sets several results side by side. It is nil if the format holds only one.
	Compare func(io.Writer, []Stored, Options) error
}

// A Stored is a result with the name of the file that it was read from.
type Stored struct {
	Name string
	*result.Result
}

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{
		{"text", ".txt", writeText, compareText},
		{"json", ".json", writeJSON, nil},
		{"markdown", ".md", writeMarkdown, compareMarkdown},
		{"csv", ".csv", writeCSV, compareCSV},
		{"html", ".html", writeHTML, compareHTML},
		{"gobench", ".bench", writeGobench, compareGobench},
	}
}

// Named returns the format with the given name.
func Named(name string) (Format, error) {
	var names []string
	for _, f := range Formats() {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Format{}, fmt.Errorf("unknown format %q%s", name, suggest.HintOr(name, names, "use one of "+strings.Join(names, ", ")))
}

// ForFile returns the format that a file's extension stands for.
func ForFile(path string) (Format, error) {
	var extensions []string
	for _, f := range Formats() {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f, nil
		}
		extensions = append(extensions, f.Extension)
	}
	return Format{}, fmt.Errorf("the extension picks the format; use one of %s", strings.Join(extensions, ", "))
}
