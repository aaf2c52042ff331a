// Package cli is the commands and their flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// The exit statuses.
const (
	exitDone    = 0
	exitFound   = 1
	exitTrouble = 2
)

// errFound ends a command that found what it looks for, and has reported it.
var errFound = errors.New("found")

// An App is one call of the program.
type App struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// GoMod and GoSum are marshalbench's own, which pin the libraries.
	GoMod, GoSum []byte
}

// Run runs the command, and returns its exit status.
func (a App) Run(ctx context.Context) int {
	root := a.root()
	root.SetArgs(append([]string{}, a.Args...)) // nil would mean os.Args
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitDone
	case errors.Is(err, errFound):
		return exitFound
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(a.Stderr, "marshalbench: interrupted")
	default:
		fmt.Fprintln(a.Stderr, "marshalbench:", terminal.EscapeLines(err.Error()))
	}
	return exitTrouble
}

func (a App) root() *cobra.Command {
	root := &cobra.Command{
		Use: "marshalbench",
		Long: `marshalbench tells you which JSON library to use for your Go types and your data.
It checks that each gives the same results as encoding/json, and times them fairly.`,
		Example: `  marshalbench bench ./internal/model.Span testdata/
  marshalbench check --libs goccy,sonic/std ./api.Plan plan.json
  marshalbench suite jaeger
  marshalbench list`,
		Version:       version() + " " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH,
		SilenceErrors: true,
		SilenceUsage:  true,
		// So that a mistyped command is the error, and not one of its flags.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		Args:               cobra.ArbitraryArgs,
		RunE:               a.noCommand,
	}
	root.SetVersionTemplate("marshalbench {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlag)
	root.PersistentFlags().StringP("dir", "C", "", "act as if started in `DIR`")
	root.AddCommand(a.bench(), a.check(), a.suite(), a.generate(), a.try(), a.gate(), a.report(), a.list(), a.clean())
	addCompletions(root)
	return root
}

func (a App) noCommand(root *cobra.Command, args []string) error {
	var names []string
	for _, c := range root.Commands() {
		names = append(names, c.Name())
	}
	switch {
	case len(args) > 0:
		return fmt.Errorf("unknown command %q%s", args[0],
			suggest.HintOr(args[0], append(names, "--version"), "marshalbench --help lists the commands"))
	case len(a.Args) > 0:
		return fmt.Errorf("no command is given%s",
			suggest.HintOr(a.Args[0], []string{"--version", "--help"}, "marshalbench --help lists the commands"))
	}
	return root.Help()
}

func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	typed := "--" + unknown.GetSpecifiedName()
	// Go's own tools take long flags with one dash.
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		letters, _, _ = strings.Cut(letters, "=")
		typed = "-" + letters
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return fmt.Errorf("unknown flag %s%s", typed, suggest.HintOr(typed, names, cmd.CommandPath()+" --help lists the flags"))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
