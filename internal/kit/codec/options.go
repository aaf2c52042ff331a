package codec

import "strings"

// optionsPrefix starts a configuration that is a list of options. No name of a configuration has it.
const optionsPrefix = "options="

// ConfigWith returns the configuration in which exactly the given options are on.
func ConfigWith(options []string) string { return optionsPrefix + strings.Join(options, ",") }
