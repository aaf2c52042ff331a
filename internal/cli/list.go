package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A listed is a candidate as list prints it.
type listed struct {
	ID      string `json:"id"`
	Module  string `json:"module"`
	Version string `json:"version,omitempty"`
	Default bool   `json:"default"`
	Summary string `json:"summary"`
}

func (a App) list() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the candidates",
		Example: "  marshalbench list\n  marshalbench list --format json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			pins, err := build.ParsePins(a.GoMod, a.GoSum)
			if err != nil {
				return err
			}
			var all []listed
			for _, c := range catalog.All() {
				module := cmp.Or(c.Library.Module, c.Library.Standard)
				all = append(all, listed{c.ID(), module, pins.Version(module), c.Config.Default, c.Config.Summary})
			}
			switch format {
			case "text":
				return writeList(a.Stdout, all)
			case "json":
				enc := json.NewEncoder(a.Stdout)
				enc.SetIndent("", "  ")
				return enc.Encode(map[string][]listed{"candidates": all})
			}
			return fmt.Errorf("unknown format %q; list has text and json", format)
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`FORMAT` of standard output: text or json")
	return cmd
}

func writeList(w io.Writer, all []listed) error {
	var b strings.Builder
	for i, c := range all {
		if i == 0 || c.Module != all[i-1].Module {
			fmt.Fprintln(&b, strings.TrimSpace(c.Module+" "+c.Version))
		}
		mark := " "
		if c.Default {
			mark = "*"
		}
		fmt.Fprintf(&b, "  %s %-18s %s\n", mark, c.ID, c.Summary)
	}
	b.WriteString(`
* runs without --libs. A library that your module requires runs at your version.
ID@v1.2.3 picks another version, and ID@go1.27.3 another toolchain.
`)
	_, err := io.WriteString(w, b.String())
	return err
}
