package record

import (
	"fmt"
	"strings"
)

// ParseArgs checks the user's arguments for go test, and returns the value of -tags,
// which the builder needs too. It refuses the flags with which nothing could be recorded.
func ParseArgs(args []string) (tags string, err error) {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch strings.TrimPrefix(name, "test.") {
		case "args":
			return tags, nil
		case "tags":
			tags = value
			if !hasValue && i+1 < len(args) {
				tags = args[i+1]
			}
		case "overlay", "mod", "modfile", "json", "C":
			return "", fmt.Errorf("audit sets -%s for go test itself; leave it out", name)
		case "c", "n", "list":
			return "", fmt.Errorf("with -%s, go test runs no tests that could be recorded; leave it out", name)
		case "fuzz":
			return "", fmt.Errorf("with -%s, go test makes up inputs and may write them into your module; leave it out", name)
		}
	}
	return tags, nil
}
