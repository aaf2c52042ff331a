package cli

import "github.com/spf13/cobra"

func (a App) try() *cobra.Command { return &cobra.Command{Use: "try", Hidden: true} }
