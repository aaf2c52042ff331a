package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

const argumentsHelp = `TYPE is one of
  PKG.Name     ./internal/model.Span, example.com/api.Plan, './page.Of[Span]'
  PKG:EXPR     './model:map[string]*Span'
  EXPR         '[]Span', in the package of the current directory
  any          untyped trees

SAMPLE is a file, a directory, or - for standard input, and holds one or more JSON values.
Nothing is written into your module.`

func (a App) bench() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "bench TYPE SAMPLE...",
		Short: "Check every candidate, time them, and recommend one",
		Long: "Check that each candidate gives the same results as encoding/json on your samples\n" +
			"and on probes, time them in turns, and recommend the fastest that matches.\n\n" + argumentsHelp,
		Example: `  marshalbench bench ./internal/model.Span testdata/
  marshalbench bench --libs all -o result.json './model:[]Span' spans.json
  marshalbench bench --libs goccy@v0.10.5,goccy,std@go1.27.3 ./model.Span span.json
  marshalbench bench --memory --goroutines 1,8 --gc default,live=500MB ./model.Span span.json
  marshalbench bench --codec ./internal/wire.Codec --ops decode ./model.Span span.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := a.execute(cmd, flags, a.ownType(cmd, args, flags), run.Run)
			return err
		},
	}
	flags.register(cmd)
	flags.registerMeasuring(cmd)
	return cmd
}

// ownType returns the function that makes a workload of TYPE SAMPLE...
func (a App) ownType(cmd *cobra.Command, args []string, flags runFlags) loader {
	return func(dir string) (_ []run.Workload, err error) {
		var w run.Workload
		if w.Target, err = parseTarget(cmd.Name(), dir, args); err != nil {
			return nil, err
		}
		if w.Candidates, w.Ops, err = flags.selection(); err != nil {
			return nil, err
		}
		w.Samples, err = a.readSamples(cmd.Context(), dir, args[1:])
		return []run.Workload{w}, err
	}
}

func parseTarget(command, dir string, args []string) (target.Spec, error) {
	usage := fmt.Sprintf("as in: marshalbench %s ./model.Span testdata/", command)
	if len(args) == 0 {
		return target.Spec{}, errors.New("a type and a sample are needed, " + usage)
	}
	if _, err := os.Stat(sample.Resolve(dir, args[0])); err == nil || args[0] == "-" {
		return target.Spec{}, fmt.Errorf("%s is a path, but a type comes first (any, for untyped trees), %s", args[0], usage)
	}
	if len(args) == 1 {
		return target.Spec{}, fmt.Errorf("a sample is needed after the type %s, %s", args[0], usage)
	}
	return target.Parse(args[0])
}
