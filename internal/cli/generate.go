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

// maxGeneratedBytes limits the documents of one workload. They may be a single document,
// which has to fit in memory.
const maxGeneratedBytes = 2e9

type generateFlags struct {
	params  []string
	seed    uint64
	count   int
	indent  bool
	compact bool
	force   bool
}

func (a App) generateCommand() *cobra.Command {
	var flags generateFlags
	cmd := &cobra.Command{
		Use:   "generate WORKLOAD DIR",
		Short: "Write a workload's documents as files",
		Long: "Write a built-in workload's documents into DIR, one to a file.\n" +
			"The same seed and parameters give the same bytes.",
		Example: `  marshalbench generate jaeger testdata/
  marshalbench generate otio/standard timelines/ --param clips=200 --indent
  marshalbench generate otio/files timelines/ --count 50`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runGenerate(cmd, args, flags)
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

func (a App) runGenerate(cmd *cobra.Command, args []string, flags generateFlags) error {
	if len(args) != 2 {
		return errors.New("a workload and a directory are needed, as in: marshalbench generate jaeger testdata/")
	}
	workloadName := args[0]
	outputDir := args[1]

	workloads, err := flags.selectWorkloads(cmd, workloadName)
	if err != nil {
		return err
	}
	dir, err := workingDir(cmd)
	if err != nil {
		return err
	}
	files, size, err := flags.writeDocuments(cmd.Context(), workloads, sample.Resolve(dir, outputDir))
	if err != nil {
		return err
	}
	fmt.Fprintf(a.Stdout, "wrote %s, %s, to %s\n",
		units.Count(files, "file"), units.Size(float64(size)), terminal.Escape(outputDir))
	return nil
}

// selectWorkloads returns the workloads that name stands for, with their parameters set.
func (f generateFlags) selectWorkloads(cmd *cobra.Command, name string) ([]catalog.Workload, error) {
	if f.indent && f.compact {
		return nil, errors.New("--indent and --compact contradict each other; leave one out")
	}
	workloads, err := catalog.SelectWorkloads([]string{name})
	if err != nil {
		return nil, err
	}
	// An untyped workload has the same documents as the typed one that it is made from,
	// so it is written only if the user names it.
	workloads = slices.DeleteFunc(workloads, func(w catalog.Workload) bool {
		return w.Untyped && w.Name != name
	})

	params := f.params
	if cmd.Flags().Changed("count") {
		hasCount := func(w catalog.Workload) bool { return w.Values["count"] > 0 }
		if !slices.ContainsFunc(workloads, hasCount) {
			return nil, fmt.Errorf(
				"--count is for otio/files; the number of documents of %s is fixed, or set with --param", name)
		}
		params = append(params, "count="+strconv.Itoa(f.count))
	}
	if err := catalog.SetParams(workloads, params, maxGeneratedBytes); err != nil {
		return nil, err
	}
	return workloads, nil
}

// writeDocuments writes each document into a file in dir, and returns the number of files
// and their total size. The files are written to a staging directory and moved when all
// are complete, so that an error or an interruption adds no file to dir.
func (f generateFlags) writeDocuments(
	ctx context.Context, workloads []catalog.Workload, dir string,
) (files, size int, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return 0, 0, err
	}
	staging, err := os.MkdirTemp(dir, tempPrefix)
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(staging)

	var names []string
	for _, w := range workloads {
		indented := f.indent || (w.Indented && !f.compact)
		index := 0
		for document := range w.Generate(f.seed, indented) {
			name := w.FileName(index)
			if err := f.checkOverwrite(dir, name); err != nil {
				return 0, 0, err
			}
			if err := ctx.Err(); err != nil {
				return 0, 0, err
			}
			document = append(document, '\n')
			if err := os.WriteFile(sample.Resolve(staging, name), document, 0o666); err != nil {
				return 0, 0, err
			}
			names = append(names, name)
			size += len(document)
			index++
		}
	}

	for _, name := range names {
		if err := os.Rename(sample.Resolve(staging, name), sample.Resolve(dir, name)); err != nil {
			return 0, 0, err
		}
	}
	return len(names), size, nil
}

// checkOverwrite returns an error if dir has a file of that name and --force was not given.
func (f generateFlags) checkOverwrite(dir, name string) error {
	_, err := os.Lstat(sample.Resolve(dir, name))
	if f.force || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fmt.Errorf("%s exists; choose another directory, or overwrite it with --force", filepath.Join(dir, name))
}
