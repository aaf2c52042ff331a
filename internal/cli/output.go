package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// outputFlags are the flags of every command that ends in a report.
type outputFlags struct {
	format string
	files  []string
	redact bool
}

func (f *outputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "format", "text", "`FORMAT`: text, json, markdown, csv, html or gobench")
	cmd.Flags().StringArrayVarP(&f.files, "output", "o", nil, "also write `FILE`, in the format of its extension; repeatable")
	cmd.Flags().BoolVar(&f.redact, "redact", false, "leave every excerpt of the samples out of reports and results")
}

// outputs are the places that a result goes to.
type outputs struct {
	stdout  io.Writer
	format  report.Format
	options report.Options
	files   []outputFile
	redact  bool
}

type outputFile struct {
	path   string
	format report.Format
}

// outputs makes sure that every file can be written, so that no run is lost at its end.
// Relative paths start at dir, and none may be one of the inputs.
func (a App) outputs(flags outputFlags, dir string, inputs []string) (outputs, error) {
	format, err := report.Named(flags.format)
	if err != nil {
		return outputs{}, err
	}
	out := outputs{stdout: a.Stdout, format: format, redact: flags.redact, options: report.Options{
		Color: terminal.HasColor(a.Stdout), OmitWarnings: terminal.Same(a.Stdout, a.Stderr),
	}}
	for _, name := range flags.files {
		file := outputFile{path: sample.Resolve(dir, name)}
		// Renaming onto a link would replace the link.
		if resolved, err := filepath.EvalSymlinks(file.path); err == nil {
			file.path = resolved
		}
		if file.format, err = report.ForFile(name); err == nil {
			err = file.probe(inputs)
		}
		if err != nil {
			return outputs{}, fmt.Errorf("-o %s: %w", name, err)
		}
		out.files = append(out.files, file)
	}
	return out, nil
}

// write reports one result, which it redacts in place if that was asked for.
func (o outputs) write(r *result.Result) error {
	if o.redact {
		redact.Result(r)
	}
	return o.render(func(f report.Format, w io.Writer, options report.Options) error { return f.Write(w, r, options) })
}

// compare is like write, for several results side by side.
func (o outputs) compare(all []report.Stored) error {
	if o.format.Compare == nil || slices.ContainsFunc(o.files, func(f outputFile) bool { return f.format.Compare == nil }) {
		return errors.New("a JSON file holds one result; give one, or for the figures of several use csv")
	}
	if o.redact {
		for _, stored := range all {
			redact.Result(stored.Result)
		}
	}
	return o.render(func(f report.Format, w io.Writer, options report.Options) error { return f.Compare(w, all, options) })
}

type renderer func(report.Format, io.Writer, report.Options) error

// render tries every output, whatever becomes of the others. Files come first,
// because a closed pipe on standard output ends the process.
func (o outputs) render(render renderer) error {
	var errs []error
	for _, file := range o.files {
		if err := file.write(render); err != nil {
			errs = append(errs, fmt.Errorf("writing %s: %w", file.path, err))
		}
	}
	return errors.Join(append(errs, render(o.format, o.stdout, o.options))...)
}

func (f outputFile) probe(inputs []string) error {
	if existing, err := os.Stat(f.path); err == nil {
		if !existing.Mode().IsRegular() {
			return errors.New("that is not a regular file; name one")
		}
		for _, path := range inputs {
			if info, err := os.Stat(path); err == nil && os.SameFile(existing, info) {
				return errors.New("that is one of the samples or results to be read, and would be overwritten; name a file elsewhere")
			}
		}
	}
	temp, err := f.createTemp()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w; name a file in a directory that you can write to", filepath.Dir(f.path), pathErr.Err)
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// createTemp, unlike os.CreateTemp, leaves the permissions to the umask.
func (f outputFile) createTemp() (*os.File, error) {
	dir, _ := filepath.Split(f.path)
	return os.OpenFile(dir+".marshalbench-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// write replaces the file in one step, so that no reader ever sees half of it.
func (f outputFile) write(render renderer) error {
	temp, err := f.createTemp()
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	// A file that was private stays so. Not every file system has permissions.
	if existing, err := os.Stat(f.path); err == nil {
		_ = temp.Chmod(existing.Mode().Perm())
	}
	if err := errors.Join(render(f.format, temp, report.Options{}), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path)
}
