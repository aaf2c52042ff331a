package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// A listedCandidate is a candidate as list prints it.
type listedCandidate struct {
	ID      string `json:"id"`
	Module  string `json:"module"`
	Version string `json:"version,omitempty"`
	Default bool   `json:"default"`
	Summary string `json:"summary"`
	// Deep is set if calls of encoding/json can be rewritten to call this candidate.
	Deep bool `json:"deep"`
}

// A listedWorkload is a workload as list prints it.
type listedWorkload struct {
	Name    string         `json:"name"`
	Summary string         `json:"summary"`
	Params  map[string]int `json:"params,omitempty"`
}

// A listing is all that list prints. Its JSON form is the output of --format json.
type listing struct {
	Candidates []listedCandidate `json:"candidates"`
	Workloads  []listedWorkload  `json:"workloads"`
}

func (a App) listCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "list [LIBRARY]",
		Short:   "List the candidates and workloads, or a library's options",
		Example: "  marshalbench list\n  marshalbench list sonic\n  marshalbench list --format json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			listed, err := a.listFor(args)
			if err != nil {
				return err
			}
			switch format {
			case "text":
				return listed.writeText(a.Stdout)
			case "json":
				return writeIndentedJSON(a.Stdout, listed)
			default:
				return fmt.Errorf("unknown format %q; list has text and json", format)
			}
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`FORMAT` of standard output: text or json")
	return cmd
}

// A textWriter can write itself in the format text.
type textWriter interface{ writeText(io.Writer) error }

// listFor returns what list prints for its arguments.
func (a App) listFor(args []string) (textWriter, error) {
	if len(args) > 0 {
		return newOptionListing(args[0])
	}
	pins, err := build.ParsePins(a.GoMod, a.GoSum)
	if err != nil {
		return nil, err
	}
	return newListing(pins), nil
}

// newListing lists the catalog, with the libraries at their pinned versions.
func newListing(pins build.Pins) listing {
	var all listing
	for _, c := range catalog.Listed() {
		module := cmp.Or(c.Library.Module, c.Library.Standard, "C++")
		all.Candidates = append(all.Candidates, listedCandidate{
			ID:      c.ID().String(),
			Module:  module,
			Version: pins.Version(module),
			Default: c.Config.Default,
			Summary: c.Config.Summary,
			Deep:    c.CanRewrite(),
		})
	}
	for _, w := range catalog.Workloads() {
		all.Workloads = append(all.Workloads, listedWorkload{Name: w.Name, Summary: w.Summary, Params: w.Values})
	}
	return all
}

const candidatesLegend = `
* runs without --libs. A library that your module requires runs at your version.
ID:Option sets one of the options that marshalbench list ID shows. --libs all leaves out auto.
ID@v1.2.3 picks another version, and ID@go1.27.3 another toolchain.
+deep marks those that can stand in for encoding/json in your code, as ID+deep and in try.
`

// writeText writes the listing as text: the candidates grouped by module, then the workloads.
func (all listing) writeText(w io.Writer) error {
	var b strings.Builder
	module := ""
	for _, c := range all.Candidates {
		if c.Module != module {
			module = c.Module
			fmt.Fprintln(&b, strings.TrimSpace(c.Module+" "+c.Version))
		}
		fmt.Fprintln(&b, c.line())
	}
	b.WriteString(candidatesLegend)

	b.WriteString("\nWorkloads, for suite and generate\n")
	for _, workload := range all.Workloads {
		fmt.Fprintln(&b, workload.line())
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (c listedCandidate) line() string {
	defaultMark := " "
	if c.Default {
		defaultMark = "*"
	}
	deepMark := ""
	if c.Deep {
		deepMark = candidate.DeepSuffix
	}
	return fmt.Sprintf("  %s %-18s %-5s  %s", defaultMark, c.ID, deepMark, c.Summary)
}

func (w listedWorkload) line() string {
	var params []string
	for _, name := range slices.Sorted(maps.Keys(w.Params)) {
		params = append(params, fmt.Sprintf("%s=%d", name, w.Params[name]))
	}
	summary := w.Summary
	// An untyped workload has the parameters of the line above it, so they are not repeated.
	if len(params) > 0 && !strings.HasSuffix(w.Name, "/any") {
		summary += " (" + strings.Join(params, " ") + ")"
	}
	return terminal.Wrap(fmt.Sprintf("    %-18s ", w.Name), summary)
}
