package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// maxGeneratedBytes is for one workload, which may be a single document in memory.
const maxGeneratedBytes = 2e9

type generateFlags struct {
	params                 []string
	seed                   uint64
	count                  int
	indent, compact, force bool
}

func (a App) generate() *cobra.Command {
	var flags generateFlags
	cmd := &cobra.Command{
		Use:   "generate WORKLOAD DIR",
		Short: "Write a workload's documents as files",
		Long:  "Write a built-in workload's documents into DIR, one to a file.\nThe same seed and parameters give the same bytes.",
		Example: `  marshalbench generate jaeger testdata/
  marshalbench generate otio/standard timelines/ --param clips=200 --indent
  marshalbench generate otio/files timelines/ --count 50`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("a workload and a directory are needed, as in: marshalbench generate jaeger testdata/")
			}
			workloads, err := flags.workloads(cmd, args[0])
			if err != nil {
				return err
			}
			dir, err := workingDir(cmd)
			if err != nil {
				return err
			}
			files, bytes, err := flags.write(cmd.Context(), workloads, sample.Resolve(dir, args[1]))
			if err == nil {
				fmt.Fprintf(a.Stdout, "wrote %s, %s, to %s\n", units.Count(files, "file"), units.Size(float64(bytes)), terminal.Escape(args[1]))
			}
			return err
		},
	}
	cmd.Flags().SortFlags = false
	registerParams(cmd, &flags.params)
	cmd.Flags().IntVar(&flags.count, "count", 0, "the number of files, for otio/files")
	registerSeed(cmd, &flags.seed)
	cmd.Flags().BoolVar(&flags.indent, "indent", false, "indent the documents, as otio/files does by default")
	cmd.Flags().BoolVar(&flags.compact, "compact", false, "do not indent the documents")
	cmd.Flags().BoolVar(&flags.force, "force", false, "overwrite files that exist")
	return cmd
}

func (f generateFlags) workloads(cmd *cobra.Command, name string) ([]catalog.Workload, error) {
	if f.indent && f.compact {
		return nil, errors.New("--indent and --compact contradict each other; leave one out")
	}
	workloads, err := catalog.SelectWorkloads([]string{name})
	if err != nil {
		return nil, err
	}
	// A companion has the same documents as its workload.
	workloads = slices.DeleteFunc(workloads, func(w catalog.Workload) bool { return w.Untyped && w.Name != name })
	if cmd.Flags().Changed("count") {
		if !slices.ContainsFunc(workloads, func(w catalog.Workload) bool { return w.Values["count"] > 0 }) {
			return nil, fmt.Errorf("--count is for otio/files; the number of documents of %s is fixed, or set with --param", name)
		}
		f.params = append(f.params, "count="+strconv.Itoa(f.count))
	}
	return workloads, catalog.SetParams(workloads, f.params, maxGeneratedBytes)
}

// write prepares all files aside, so that a refusal or an interruption leaves dir as it was.
func (f generateFlags) write(ctx context.Context, workloads []catalog.Workload, dir string) (files, bytes int, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return 0, 0, err
	}
	aside, err := os.MkdirTemp(dir, ".marshalbench-")
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(aside)

	var names []string
	for _, w := range workloads {
		first := len(names)
		for document := range w.Generate(f.seed, f.indent || w.Indented && !f.compact) {
			name := w.FileName(len(names) - first)
			if _, err := os.Lstat(sample.Resolve(dir, name)); !errors.Is(err, fs.ErrNotExist) && !f.force {
				return 0, 0, fmt.Errorf("%s exists; choose another directory, or overwrite it with --force", filepath.Join(dir, name))
			}
			if err := errors.Join(ctx.Err(), os.WriteFile(sample.Resolve(aside, name), append(document, '\n'), 0o666)); err != nil {
				return 0, 0, err
			}
			names, bytes = append(names, name), bytes+len(document)+1
		}
	}
	for _, name := range names {
		if err := os.Rename(sample.Resolve(aside, name), sample.Resolve(dir, name)); err != nil {
			return 0, 0, err
		}
	}
	return len(names), bytes, nil
}
