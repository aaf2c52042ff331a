package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (a App) cleanCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "clean",
		Short: "Empty the cache of workspaces and workers",
		Long: "Empty the cache: the folder marshalbench in your user cache directory, or $" + build.EnvCache + ".\n" +
			"Each run trims it to 3 GB, or to $" + build.EnvCacheLimit + ". Go's own caches are left alone.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dir, freed, err := build.Clean()
			if err != nil {
				return err
			}
			fmt.Fprintf(a.Stdout, "removed %s from %s\n", units.Size(float64(freed)), terminal.Escape(dir))
			return nil
		},
	}
}
