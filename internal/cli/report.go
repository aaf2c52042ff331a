package cli

import "github.com/spf13/cobra"

func (a App) report() *cobra.Command { return &cobra.Command{Use: "report", Hidden: true} }
