// Package report writes a result or a trial in each of the formats. A format reads nothing
// but the result, so a stored one gives the same report later and elsewhere.
//
// Reports for people are built once and then written in one of three ways:
//
//	result → compose → outline → text, markdown or html
//
// The folders are:
//
//	compose   decides what a report says: its sections, tables and sentences
//	outline   is the model of a report, which compose fills
//	chart     lays out an outline's charts
//	text      writes an outline for a terminal
//	markdown  writes an outline for a comment on GitHub
//	html      writes an outline as a web page, with its charts
//	github    writes annotations, which compose also makes, for GitHub Actions
//	data      writes the formats for programs, straight from the result: JSON, CSV, Go benchmarks
//	lookup    finds things in a result, for compose and data
//
// A new format is one file, which writes either an outline or a result, and an entry in [Formats].
package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/report/data"
	"github.com/marshalbench/marshalbench/internal/report/github"
	"github.com/marshalbench/marshalbench/internal/report/html"
	"github.com/marshalbench/marshalbench/internal/report/markdown"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/report/text"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// Options say what a terminal can show, or has shown already. Only text heeds them.
type Options = text.Options

// A Stored is a result with the name of the file that it was read from.
type Stored = compose.Stored

// A Format is one way to write a result.
type Format struct {
	Name string
	// Extension is empty for a format that is only written to standard output.
	Extension string
	Write     func(io.Writer, *result.Result, Options) error
	// Compare sets several results side by side. It is nil if the format holds only one.
	Compare func(io.Writer, []Stored, Options) error
	// WriteTrial writes what the command try found.
	WriteTrial func(io.Writer, *result.Trial, Options) error
}

// Formats returns every format, the default first.
func Formats() []Format {
	return []Format{
		outlineFormat("text", ".txt", text.Write),
		{
			Name: "json", Extension: ".json",
			Write:      withoutOptions(data.WriteJSON[*result.Result]),
			WriteTrial: withoutOptions(data.WriteJSON[*result.Trial]),
		},
		outlineFormat("markdown", ".md", withoutOptions(markdown.Write)),
		dataFormat("csv", ".csv", data.WriteCSV, data.WriteTrialCSV),
		outlineFormat("html", ".html", withoutOptions(html.Write)),
		dataFormat("gobench", ".bench", data.WriteGobench, data.WriteTrialGobench),
		{Name: "github", Write: withoutOptions(writeAnnotations), WriteTrial: withoutOptions(writeTrialAnnotations)},
	}
}

func writeAnnotations(out io.Writer, r *result.Result) error {
	return github.Write(out, compose.Annotations(r))
}

func writeTrialAnnotations(out io.Writer, t *result.Trial) error {
	return github.Write(out, compose.TrialAnnotations(t))
}

// outlineFormat makes a format of a function that writes outlines.
func outlineFormat(name, extension string, write func(io.Writer, outline.Report, Options) error) Format {
	return Format{
		Name:      name,
		Extension: extension,
		Write: func(out io.Writer, r *result.Result, o Options) error {
			return write(out, compose.Result(r), o)
		},
		Compare: func(out io.Writer, all []Stored, o Options) error {
			return write(out, compose.Comparison(all), o)
		},
		WriteTrial: func(out io.Writer, t *result.Trial, o Options) error {
			return write(out, compose.Trial(t), o)
		},
	}
}

// dataFormat makes a format of two functions that write figures: those of any number of results, and those of a trial.
func dataFormat(
	name, extension string, write func(io.Writer, []Stored) error, writeTrial func(io.Writer, *result.Trial) error,
) Format {
	return Format{
		Name:      name,
		Extension: extension,
		Write: func(out io.Writer, r *result.Result, _ Options) error {
			return write(out, []Stored{{Result: r}})
		},
		Compare:    withoutOptions(write),
		WriteTrial: withoutOptions(writeTrial),
	}
}

func withoutOptions[T any](write func(io.Writer, T) error) func(io.Writer, T, Options) error {
	return func(out io.Writer, content T, _ Options) error { return write(out, content) }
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
	hint := suggest.HintOr(name, names, "use one of "+strings.Join(names, ", "))
	return Format{}, fmt.Errorf("unknown format %q%s", name, hint)
}

// ForFile returns the format that a file's extension stands for.
func ForFile(path string) (Format, error) {
	var extensions []string
	for _, f := range Formats() {
		if f.Extension == "" {
			continue
		}
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			return f, nil
		}
		extensions = append(extensions, f.Extension)
	}
	return Format{}, fmt.Errorf("the extension picks the format; use one of %s", strings.Join(extensions, ", "))
}
