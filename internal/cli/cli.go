// Package cli turns a command line into a call of package run, and the outcome into
// reports and an exit status.
//
// Each command has a file of its name, with a method of [App] that builds its
// cobra.Command. Flags that several commands share come in groups such as runFlags
// and outputFlags, each with a register method that adds them to a command.
//
// The commands bench, check, suite and gate all go through execute. It validates the
// flags, reads the samples and makes sure that the output files can be written, so
// that a mistake is reported before minutes of building and timing. Then it starts
// the run and writes the reports.
//
// A command does not print its own error or exit. It returns the error to [App.Run],
// which prints it and picks the exit status.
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
	exitOK    = 0
	exitFound = 1 // a difference, a regression or a broken test was found
	exitError = 2 // the command could not do its work
)

// errFound makes a command exit with exitFound. It is not printed, because the report
// already says what was found.
var errFound = errors.New("found")

// A foundError is like errFound, with a message that is printed.
type foundError string

func (e foundError) Error() string { return string(e) }

// An App is one invocation of the program.
type App struct {
	// Args are the command-line arguments, without the program's name.
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// GoMod and GoSum are marshalbench's own go.mod and go.sum, which pin the libraries' versions.
	GoMod, GoSum []byte
}

// Run runs the command, and returns its exit status.
func (a App) Run(ctx context.Context) int {
	root := a.rootCommand()
	// The slice must not be nil, or cobra would read os.Args.
	root.SetArgs(append([]string{}, a.Args...))
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFound):
		return exitFound
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(a.Stderr, "marshalbench: interrupted")
	default:
		fmt.Fprintln(a.Stderr, "marshalbench:", terminal.EscapeLines(err.Error()))
	}
	if _, isFound := errors.AsType[foundError](err); isFound {
		return exitFound
	}
	return exitError
}

func (a App) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "marshalbench",
		Long: `marshalbench tells you which JSON library to use for your Go types and your data.
It checks that each gives the same results as encoding/json, and times them fairly.`,
		Example: `  marshalbench audit
  marshalbench bench ./internal/model.Span testdata/
  marshalbench check --libs goccy,sonic/std ./api.Plan plan.json
  marshalbench suite jaeger
  marshalbench list`,
		Version:       version() + " " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH,
		SilenceErrors: true,
		SilenceUsage:  true,
		// Accept anything here, so that runWithoutCommand can report a mistyped command.
		// Otherwise cobra would complain about that command's flags first.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		Args:               cobra.ArbitraryArgs,
		RunE:               a.runWithoutCommand,
	}
	root.SetVersionTemplate("marshalbench {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentFlags().StringP("dir", "C", "", "act as if started in `DIR`")
	root.AddCommand(
		a.auditCommand(),
		a.benchCommand(),
		a.checkCommand(),
		a.suiteCommand(),
		a.generateCommand(),
		a.tryCommand(),
		a.gateCommand(),
		a.reportCommand(),
		a.listCommand(),
		a.cleanCommand(),
	)
	addCompletions(root)
	return root
}

// runWithoutCommand handles a command line that names no known command. With no
// arguments at all it prints the help.
func (a App) runWithoutCommand(root *cobra.Command, args []string) error {
	const advice = "marshalbench --help lists the commands"
	if len(args) > 0 {
		var known []string
		for _, cmd := range root.Commands() {
			known = append(known, cmd.Name())
		}
		known = append(known, "--version")
		return fmt.Errorf("unknown command %q%s", args[0], suggest.HintOr(args[0], known, advice))
	}
	if len(a.Args) > 0 {
		// There are only flags.
		hint := suggest.HintOr(a.Args[0], []string{"--version", "--help"}, advice)
		return fmt.Errorf("no command is given%s", hint)
	}
	return root.Help()
}

// explainFlagError adds the closest known flag to the error for an unknown one.
func explainFlagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	typed := "--" + unknown.GetSpecifiedName()
	// Go's own tools take long flags with one dash, so users type -libs. pflag reads
	// that as a group of short flags; put the word together again.
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name, _, _ := strings.Cut(letters, "=")
		typed = "-" + name
	}

	var known []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		known = append(known, "--"+f.Name)
	})
	hint := suggest.HintOr(typed, known, cmd.CommandPath()+" --help lists the flags")
	return fmt.Errorf("unknown flag %s%s", typed, hint)
}

// version returns the version of marshalbench that the go command recorded in the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
