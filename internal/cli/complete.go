package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/report"
)

// addCompletions tells the shell what the commands' arguments and flags may be.
func addCompletions(root *cobra.Command) {
	var candidates, workloads, params, ops, formats []cobra.Completion
	for _, c := range catalog.All() {
		candidates = append(candidates, cobra.CompletionWithDesc(c.ID().String(), c.Config.Summary))
	}
	for _, w := range catalog.Workloads() {
		workloads = append(workloads, w.Family(), cobra.CompletionWithDesc(w.Name, w.Summary))
		for name := range maps.Keys(w.Values) {
			params = append(params, name+"=")
		}
	}
	for _, op := range wire.Ops() {
		ops = append(ops, string(op))
	}
	for _, f := range report.Formats() {
		formats = append(formats, f.Name)
	}

	for _, cmd := range root.Commands() {
		flags := map[string]cobra.CompletionFunc{
			"libs": listOf(append(slices.Clone(candidates), "all")), "ops": listOf(ops), "param": listOf(params), "format": oneOf(formats),
			"gc": listOf([]string{"default", "each", "gogc=", "limit=", "live="}), "swap": oneOf([]string{"outer", "deep", "both"}),
		}
		switch cmd.Name() {
		case "suite":
			cmd.ValidArgsFunction = oneOf(workloads)
		case "generate":
			cmd.ValidArgsFunction = first(oneOf(workloads))
		case "try":
			cmd.ValidArgsFunction = first(oneOf(candidates))
		case "list":
			flags["format"] = oneOf([]string{"text", "json"})
		}
		for name, complete := range flags {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails for the flags that this command lacks
		}
	}
}

func oneOf(choices []cobra.Completion) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		matching := slices.DeleteFunc(slices.Clone(choices), func(c string) bool { return !strings.HasPrefix(c, typed) })
		slices.Sort(matching)
		return slices.Compact(matching), cobra.ShellCompDirectiveNoFileComp
	}
}

// listOf completes the last item of a list with commas.
func listOf(choices []cobra.Completion) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		done := typed[:strings.LastIndexByte(typed, ',')+1]
		matching, directive := oneOf(choices)(cmd, args, typed[len(done):])
		for i := range matching {
			matching[i] = done + matching[i]
		}
		return matching, directive | cobra.ShellCompDirectiveNoSpace
	}
}

// first completes one argument, after which come directories.
func first(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		return complete(cmd, args, typed)
	}
}
