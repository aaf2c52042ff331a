package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/report"
)

// addCompletions sets up shell completion for the commands' arguments and flag values.
func addCompletions(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "suite":
			cmd.ValidArgsFunction = completeOneOf(workloadChoices())
		case "generate":
			cmd.ValidArgsFunction = completeFirstArgument(workloadChoices())
		case "try":
			cmd.ValidArgsFunction = completeFirstArgument(candidateChoices())
		case "list":
			cmd.ValidArgsFunction = completeOneOf(candidateChoices())
		}
	}

	byFlag := map[string]cobra.CompletionFunc{
		"libs":     completeList(append(candidateChoices(), "all")),
		"baseline": completeOneOf(baselineChoices()),
		"from":     completeList(catalog.SourceNames()),
		"ops":      completeList(opNames()),
		"param":    completeList(paramChoices()),
		"gc":       completeList([]string{"default", "each", "gogc=", "limit=", "live="}),
		"swap":     completeOneOf(swapNames()),
		"format":   completeOneOf(formatChoices()),
	}
	for _, cmd := range root.Commands() {
		for flag, complete := range byFlag {
			if flag == "format" && cmd.Name() == "list" {
				complete = completeOneOf([]string{"text", "json"})
			}
			// The error only says that this command does not have the flag.
			_ = cmd.RegisterFlagCompletionFunc(flag, complete)
		}
	}
}

func candidateChoices() []cobra.Completion {
	var choices []cobra.Completion
	for _, c := range catalog.Listed() {
		choices = append(choices, cobra.CompletionWithDesc(c.ID().String(), c.Config.Summary))
	}
	return choices
}

// baselineChoices has the deep forms too, since std+deep is the baseline after a switch.
func baselineChoices() []cobra.Completion {
	var choices []cobra.Completion
	for _, c := range catalog.All() {
		if checkCanBeBaseline(c) != nil {
			continue
		}
		choices = append(choices, cobra.CompletionWithDesc(c.ID().String(), c.Config.Summary))
		if c.CanRewrite() {
			c.Deep = true
			choices = append(choices, cobra.CompletionWithDesc(c.ID().String(), "also for the calls in your marshalers"))
		}
	}
	return choices
}

func workloadChoices() []cobra.Completion {
	var choices []cobra.Completion
	for _, w := range catalog.Workloads() {
		choices = append(choices, w.Family(), cobra.CompletionWithDesc(w.Name, w.Summary))
	}
	return choices
}

func paramChoices() []cobra.Completion {
	var choices []cobra.Completion
	for _, w := range catalog.Workloads() {
		for name := range w.Values {
			choices = append(choices, name+"=")
		}
	}
	return choices
}

func formatChoices() []cobra.Completion {
	var choices []cobra.Completion
	for _, format := range report.Formats() {
		choices = append(choices, format.Name)
	}
	return choices
}

// completeOneOf completes a value that is one of the choices.
func completeOneOf(choices []cobra.Completion) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return matchingChoices(choices, typed), cobra.ShellCompDirectiveNoFileComp
	}
}

// completeList completes the last item of a comma-separated list of choices.
func completeList(choices []cobra.Completion) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		lastStart := strings.LastIndexByte(typed, ',') + 1
		earlierItems := typed[:lastStart]
		var completions []cobra.Completion
		for _, choice := range matchingChoices(choices, typed[lastStart:]) {
			completions = append(completions, earlierItems+choice)
		}
		return completions, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}

// completeFirstArgument completes the first argument from the choices, and later ones as directories.
func completeFirstArgument(choices []cobra.Completion) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		return matchingChoices(choices, typed), cobra.ShellCompDirectiveNoFileComp
	}
}

// matchingChoices returns the choices that can complete what was typed. If that is
// one of the choices followed by a colon, they are the options of that candidate.
func matchingChoices(choices []cobra.Completion, typed string) []cobra.Completion {
	id, _, hasOptions := strings.Cut(typed, ":")
	if hasOptions && len(choicesWithPrefix(choices, cobra.CompletionWithDesc(id, ""))) > 0 {
		choices = optionChoices(typed[:strings.LastIndexByte(typed, ':')])
	}
	return choicesWithPrefix(choices, typed)
}

// optionChoices returns an id with each option that it does not name yet, at the value that changes something.
func optionChoices(id string) []cobra.Completion {
	c, err := catalog.Parse(id)
	if err != nil {
		return nil
	}
	var choices []cobra.Completion
	for _, option := range c.Options() {
		if c.IsNamed(option.Name) {
			continue
		}
		changed := c.Value(option.Name).Opposite()
		description := option.Summary
		if changed.Off {
			description = "turns off: " + description
		}
		choices = append(choices, cobra.CompletionWithDesc(id+":"+changed.String(), description))
	}
	return choices
}

// choicesWithPrefix returns the choices that start with prefix, sorted and without duplicates.
func choicesWithPrefix(choices []cobra.Completion, prefix string) []cobra.Completion {
	var matching []cobra.Completion
	for _, choice := range choices {
		if strings.HasPrefix(choice, prefix) {
			matching = append(matching, choice)
		}
	}
	slices.Sort(matching)
	return slices.Compact(matching)
}
