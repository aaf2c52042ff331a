package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// outputFlags are the flags of every command that ends in a report.
type outputFlags struct {
	format string
	files  []string
	redact bool
}

func (f *outputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "format", "text", "`NAME`: text, json, markdown, csv, html, gobench, github")
	cmd.Flags().StringArrayVarP(&f.files, "output", "o", nil,
		"also write `FILE`, in the format of its extension; repeatable")
	cmd.Flags().BoolVar(&f.redact, "redact", false, "leave every excerpt of the samples out of reports and results")
}

// outputs are the places that a report is written to: standard output, and the files of -o.
type outputs struct {
	stdout        io.Writer
	stdoutFormat  report.Format
	stdoutOptions report.Options
	files         []outputFile
	redact        bool
}

// A renderFunc writes a report in the given format.
type renderFunc func(report.Format, io.Writer, report.Options) error

// prepareOutputs validates the output flags. It makes sure now that every file can be
// written, so that a long run is not lost at its end. Relative paths start at dir.
// inputs are the files that the command reads, which must not be overwritten.
func (a App) prepareOutputs(flags outputFlags, dir string, inputs []string) (outputs, error) {
	format, err := report.Named(flags.format)
	if err != nil {
		return outputs{}, err
	}
	out := outputs{
		stdout:       a.Stdout,
		stdoutFormat: format,
		stdoutOptions: report.Options{
			Color: terminal.HasColor(a.Stdout),
			// A run prints its warnings on standard error. Do not show them twice in one place.
			OmitWarnings: terminal.Same(a.Stdout, a.Stderr),
		},
		redact: flags.redact,
	}
	for _, name := range flags.files {
		file, err := prepareOutputFile(dir, name, inputs)
		if err != nil {
			return outputs{}, fmt.Errorf("-o %s: %w", name, err)
		}
		out.files = append(out.files, file)
	}
	return out, nil
}

// writeResult reports one result. With --redact it changes r in place.
func (o outputs) writeResult(r *result.Result) error {
	if o.redact {
		redact.Result(r)
	}
	return o.writeAll(func(format report.Format, w io.Writer, options report.Options) error {
		return format.Write(w, r, options)
	})
}

// writeTrial is like writeResult, for what try has found.
func (o outputs) writeTrial(t *result.Trial) error {
	if o.redact {
		redact.Trial(t)
	}
	return o.writeAll(func(format report.Format, w io.Writer, options report.Options) error {
		return format.WriteTrial(w, t, options)
	})
}

// writeComparison is like writeResult, for several results side by side.
func (o outputs) writeComparison(results []report.Stored) error {
	if o.stdoutFormat.Name == "github" {
		return errors.New("annotations are made from one result; give one, or use another --format")
	}
	if slices.ContainsFunc(o.formats(), func(f report.Format) bool { return f.Compare == nil }) {
		return errors.New("a JSON file holds one result; give one, or for the figures of several use csv")
	}
	if o.redact {
		for _, stored := range results {
			redact.Result(stored.Result)
		}
	}
	return o.writeAll(func(format report.Format, w io.Writer, options report.Options) error {
		return format.Compare(w, results, options)
	})
}

// formats returns the format of each output.
func (o outputs) formats() []report.Format {
	return append(lists.Map(o.files, func(f outputFile) report.Format { return f.format }), o.stdoutFormat)
}

// writeAll writes every output, even if some fail. Files come first, because
// writing to a closed pipe on standard output ends the process.
func (o outputs) writeAll(render renderFunc) error {
	var errs []error
	for _, file := range o.files {
		if err := file.write(render); err != nil {
			errs = append(errs, fmt.Errorf("writing %s: %w", file.path, err))
		}
	}
	if err := render(o.stdoutFormat, o.stdout, o.stdoutOptions); err != nil {
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// writeIndentedJSON writes the JSON output of list, which is not a result.
func writeIndentedJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
