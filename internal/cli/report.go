package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (a App) reportCommand() *cobra.Command {
	var flags outputFlags
	cmd := &cobra.Command{
		Use:   "report RESULT.json...",
		Short: "Render a stored result, or set several side by side",
		Long: `Render a result that was stored with -o RESULT.json, or - for standard input. Nothing is run.
It may be from any command, including try.

Several results are set side by side. Their speed-ups are compared, and never their times,
which say more about the machines. The report says where environments, versions or samples differ.`,
		Example: `  marshalbench report result.json -o report.html
  marshalbench report result.json --redact --format markdown
  marshalbench report amd64.json arm64.json`,
		RunE: func(cmd *cobra.Command, names []string) error {
			return a.runReport(cmd, names, flags)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a App) runReport(cmd *cobra.Command, names []string, flags outputFlags) error {
	if len(names) == 0 {
		return errors.New(
			"a result is needed, which bench -o result.json stores, as in: marshalbench report result.json")
	}
	dir, err := workingDir(cmd)
	if err != nil {
		return err
	}
	documents, paths, err := a.readDocuments(cmd.Context(), dir, names)
	if err != nil {
		return err
	}
	out, err := a.prepareOutputs(flags, dir, paths)
	if err != nil {
		return err
	}
	// Nothing was run, so the warnings have not been printed on standard error.
	out.stdoutOptions.OmitWarnings = false

	if len(documents) > 1 {
		results, err := comparableResults(documents)
		if err != nil {
			return err
		}
		return out.writeComparison(results)
	}
	trial := documents[0].Trial
	if trial == nil {
		return out.writeResult(documents[0].Result)
	}
	return out.writeTrial(trial)
}

// A namedDocument is a stored result or trial, with the name that reports give its file.
type namedDocument struct {
	result.Document
	name string
}

// readDocuments reads the named files, where "-" is standard input. It also returns the
// paths of the files that it read.
func (a App) readDocuments(ctx context.Context, dir string, names []string) ([]namedDocument, []string, error) {
	var documents []namedDocument
	var paths []string
	for _, name := range names {
		d := namedDocument{name: name}
		var err error
		if name == "-" {
			d.name = "standard input"
			d.Document, err = a.readDocumentFromStdin(ctx)
		} else {
			path := sample.Resolve(dir, name)
			paths = append(paths, path)
			d.Document, err = result.ReadDocument(path)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", d.name, err)
		}
		documents = append(documents, d)
	}
	return documents, paths, nil
}

// comparableResults returns the results of several documents, if they can be set side by side.
func comparableResults(documents []namedDocument) ([]report.Stored, error) {
	var results []report.Stored
	for _, d := range documents {
		if d.Trial != nil {
			return nil, fmt.Errorf("%s is from try, which cannot be set beside other results; report it on its own", d.name)
		}
		stored := report.Stored{Name: d.name, Result: d.Result}
		results = append(results, stored)
		if err := checkComparable(results[0], stored); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// checkComparable returns an error if only one of two results is from an audit, or from a gate.
func checkComparable(a, b report.Stored) error {
	if (a.Audit == nil) != (b.Audit == nil) {
		return fmt.Errorf("of %s and %s only one is from an audit, which is of a whole module; "+
			"report them one at a time", a.Name, b.Name)
	}
	aIsGate := a.Gate != nil
	bIsGate := b.Gate != nil
	if aIsGate == bIsGate {
		return nil
	}
	return fmt.Errorf("of %s and %s only one is from a gate, whose ratios are against a revision and not "+
		"against a baseline; report them one at a time", a.Name, b.Name)
}

func (a App) readDocumentFromStdin(ctx context.Context) (result.Document, error) {
	data, err := readInterruptibly(ctx, func() ([]byte, error) {
		return io.ReadAll(a.Stdin)
	})
	if err != nil {
		return result.Document{}, err
	}
	return result.ParseDocument(data)
}
