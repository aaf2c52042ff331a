package cli

import (
	"cmp"
	"encoding/json"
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

// A listed is a candidate as list prints it.
type listed struct {
	ID      string `json:"id"`
	Module  string `json:"module"`
	Version string `json:"version,omitempty"`
	Default bool   `json:"default"`
	Summary string `json:"summary"`
	// Deep is set if it can stand in for encoding/json.
	Deep bool `json:"deep"`
}

// A listedWorkload is a workload as list prints it.
type listedWorkload struct {
	Name    string         `json:"name"`
	Summary string         `json:"summary"`
	Params  map[string]int `json:"params,omitempty"`
}

type listing struct {
	Candidates []listed         `json:"candidates"`
	Workloads  []listedWorkload `json:"workloads"`
}

func (a App) list() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the candidates and workloads",
		Example: "  marshalbench list\n  marshalbench list --format json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			pins, err := build.ParsePins(a.GoMod, a.GoSum)
			if err != nil {
				return err
			}
			var all listing
			for _, c := range catalog.All() {
				module := cmp.Or(c.Library.Module, c.Library.Standard, "C++")
				all.Candidates = append(all.Candidates, listed{c.ID().String(), module, pins.Version(module), c.Config.Default, c.Config.Summary, c.CanRewrite()})
			}
			for _, w := range catalog.Workloads() {
				all.Workloads = append(all.Workloads, listedWorkload{w.Name, w.Summary, w.Values})
			}
			switch format {
			case "text":
				return writeList(a.Stdout, all)
			case "json":
				enc := json.NewEncoder(a.Stdout)
				enc.SetIndent("", "  ")
				return enc.Encode(all)
			}
			return fmt.Errorf("unknown format %q; list has text and json", format)
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "`FORMAT` of standard output: text or json")
	return cmd
}

func writeList(w io.Writer, all listing) error {
	var b strings.Builder
	for i, c := range all.Candidates {
		if i == 0 || c.Module != all.Candidates[i-1].Module {
			fmt.Fprintln(&b, strings.TrimSpace(c.Module+" "+c.Version))
		}
		mark, deep := " ", ""
		if c.Deep {
			deep = candidate.DeepSuffix
		}
		if c.Default {
			mark = "*"
		}
		fmt.Fprintf(&b, "  %s %-18s %-5s  %s\n", mark, c.ID, deep, c.Summary)
	}
	b.WriteString(`
* runs without --libs. A library that your module requires runs at your version.
ID@v1.2.3 picks another version, and ID@go1.27.3 another toolchain.
+deep marks those that can stand in for encoding/json in your code, as ID+deep and in try.

Workloads, for suite and generate
`)
	for _, w := range all.Workloads {
		var params []string
		for _, name := range slices.Sorted(maps.Keys(w.Params)) {
			params = append(params, fmt.Sprintf("%s=%d", name, w.Params[name]))
		}
		if len(params) > 0 && !strings.HasSuffix(w.Name, "/any") {
			w.Summary += " (" + strings.Join(params, " ") + ")"
		}
		fmt.Fprintln(&b, terminal.Wrap(fmt.Sprintf("    %-18s ", w.Name), w.Summary))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
