package cli

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// tempPrefix starts the names of temporary files and directories in the user's folders.
const tempPrefix = ".marshalbench-"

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

// writeComparison is like writeResult, for several results side by side.
func (o outputs) writeComparison(results []report.Stored) error {
	if o.stdoutFormat.Name == "github" {
		return errors.New("annotations are made from one result; give one, or use another --format")
	}
	if !o.canCompare() {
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

// canCompare reports whether the format of every output can hold several results.
func (o outputs) canCompare() bool {
	for _, file := range o.files {
		if file.format.Compare == nil {
			return false
		}
	}
	return o.stdoutFormat.Compare != nil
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

// An outputFile is a file that -o names.
type outputFile struct {
	path   string
	format report.Format
}

// prepareOutputFile picks a file's format by its extension, and makes sure that it may and can be written.
func prepareOutputFile(dir, name string, inputs []string) (outputFile, error) {
	format, err := report.ForFile(name)
	if err != nil {
		return outputFile{}, err
	}
	file := outputFile{path: sample.Resolve(dir, name), format: format}
	// The file is written by a rename, which would replace a symbolic link and not its target.
	if resolved, err := filepath.EvalSymlinks(file.path); err == nil {
		file.path = resolved
	}
	if err := file.checkReplaceable(inputs); err != nil {
		return outputFile{}, err
	}
	if err := file.checkWritable(); err != nil {
		return outputFile{}, err
	}
	return file, nil
}

// checkReplaceable returns an error if something exists at the path that must not be overwritten.
func (f outputFile) checkReplaceable(inputs []string) error {
	existing, err := os.Stat(f.path)
	if err != nil {
		// There is nothing to replace. If the directory is at fault, checkWritable says so.
		return nil
	}
	if !existing.Mode().IsRegular() {
		return errors.New("that is not a regular file; name one")
	}
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && os.SameFile(existing, input) {
			return errors.New("that is one of the samples or results to be read, and would be overwritten; " +
				"name a file elsewhere")
		}
	}
	return nil
}

// checkWritable tests the file's directory by creating and removing a temporary file.
func (f outputFile) checkWritable() error {
	temp, err := f.createTemp()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w; name a file in a directory that you can write to",
			filepath.Dir(f.path), pathErr.Err)
	}
	closeErr := temp.Close()
	removeErr := os.Remove(temp.Name())
	return errors.Join(closeErr, removeErr)
}

// createTemp creates a temporary file beside the output file. Unlike os.CreateTemp, which
// makes private files, it leaves the permissions to the umask.
func (f outputFile) createTemp() (*os.File, error) {
	dir, _ := filepath.Split(f.path)
	return os.OpenFile(dir+tempPrefix+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// write renders into a temporary file and renames it, so that no reader ever sees half a report.
func (f outputFile) write(render renderFunc) error {
	temp, err := f.createTemp()
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())

	// Keep the permissions of the file that is replaced, which may be private.
	// The error is ignored, because not every file system has permissions.
	if existing, err := os.Stat(f.path); err == nil {
		_ = temp.Chmod(existing.Mode().Perm())
	}

	renderErr := render(f.format, temp, report.Options{})
	syncErr := temp.Sync()
	closeErr := temp.Close()
	if err := errors.Join(renderErr, syncErr, closeErr); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path)
}

// writeIndentedJSON writes the JSON output of list and try, which is not a result.
func writeIndentedJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
