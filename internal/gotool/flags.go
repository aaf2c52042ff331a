package gotool

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// spaces are the characters that separate the flags in GOFLAGS.
const spaces = " \t\r\n"

// splitQuoted splits a list as the go command does. A field may be enclosed as
// a whole in single or double quotes. A quote anywhere else is an ordinary
// character, and there are no escapes.
func splitQuoted(list string) ([]string, error) {
	var fields []string
	for {
		list = strings.TrimLeft(list, spaces)
		if list == "" {
			return fields, nil
		}
		if quote := list[:1]; quote == `"` || quote == "'" {
			field, rest, closed := strings.Cut(list[1:], quote)
			if !closed {
				return nil, fmt.Errorf("the quote in %s is never closed", list)
			}
			fields = append(fields, field)
			list = rest
			continue
		}
		end := strings.IndexAny(list, spaces)
		if end < 0 {
			end = len(list)
		}
		fields = append(fields, list[:end])
		list = list[end:]
	}
}

// JoinQuoted writes flags so that splitQuoted returns them unchanged.
func JoinQuoted(flags []string) (string, error) {
	var fields []string
	for _, flag := range flags {
		switch {
		case !strings.ContainsAny(flag, spaces):
			fields = append(fields, flag)
		case !strings.Contains(flag, `"`):
			fields = append(fields, `"`+flag+`"`)
		case !strings.Contains(flag, "'"):
			fields = append(fields, "'"+flag+"'")
		default:
			return "", fmt.Errorf("GOFLAGS cannot hold %s, which has a space and both kinds of quotes", flag)
		}
	}
	return strings.Join(fields, " "), nil
}

// parseFlag takes -name, --name, -name=value or --name=value apart.
func parseFlag(flag string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return name, value
}

// setFlags fills Flags and ModFlag from the value of GOFLAGS.
func (t *Toolchain) setFlags(goflags string) error {
	const advice = `put quotes around a whole flag, as in GOFLAGS="'-ldflags=-s -w'"`
	flags, err := splitQuoted(goflags)
	if err != nil {
		return fmt.Errorf("GOFLAGS: %w; %s", err, advice)
	}
	for _, flag := range flags {
		if !strings.HasPrefix(flag, "-") {
			return fmt.Errorf("GOFLAGS has %q, which is not a flag; %s", flag, advice)
		}
		if name, value := parseFlag(flag); name == "mod" {
			t.ModFlag = value
		} else {
			t.Flags = append(t.Flags, flag)
		}
	}
	for _, name := range []string{"modfile", "overlay"} {
		if value := t.Flag(name); value != "" {
			return fmt.Errorf("GOFLAGS has -%s=%s, which cannot be combined with the workspace "+
				"that marshalbench builds in; run without it", name, value)
		}
	}
	return nil
}

// FlagsEnv returns the environment variable GOFLAGS, as NAME=value, with the
// user's flags. It forbids changes to the user's go.mod.
func (t Toolchain) FlagsEnv() (string, error) {
	value, err := JoinQuoted(slices.Concat([]string{"-mod=readonly"}, t.Flags))
	return "GOFLAGS=" + value, err
}

// Flag returns the value that GOFLAGS gives the named flag, or "". If the flag
// occurs several times, the last one counts.
func (t Toolchain) Flag(name string) string {
	for _, flag := range slices.Backward(t.Flags) {
		if found, value := parseFlag(flag); found == name {
			return value
		}
	}
	return ""
}

// Tags returns the build tags that GOFLAGS sets.
func (t Toolchain) Tags() []string {
	value := t.Flag("tags")
	tags := strings.Split(value, ",")
	// The go command also accepts an older form, with spaces between the tags.
	if strings.ContainsAny(value, " '") {
		tags, _ = splitQuoted(value) // the go command reports a value that is malformed
	}
	// In that form a comma is part of the tag, which no build constraint can then name.
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "" || strings.Contains(tag, ",") })
}

// CoverFlag returns the flag in GOFLAGS that turns coverage on, or "" if it is off.
func (t Toolchain) CoverFlag() string {
	for _, flag := range slices.Backward(t.Flags) {
		switch name, value := parseFlag(flag); name {
		case "cover":
			if on, err := strconv.ParseBool(value); err == nil && !on {
				return ""
			}
			return flag
		case "covermode", "coverpkg", "coverprofile":
			return flag
		}
	}
	return ""
}
