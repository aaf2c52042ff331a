package probe

import (
	"fmt"
	"strings"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
)

// Describe returns a probe for display. A plain document is just its text.
func Describe(p Probe, decodes bool) string {
	var parts []string
	for _, edit := range p.Edits {
		parts = append(parts, describeEdit(edit))
	}
	// The edits come first, since a long text is cut.
	value := strings.Join(parts, "; ")
	if len(p.Base) > 0 {
		value = strings.TrimPrefix(value+", with v decoded from "+string(p.Base), ", with ")
	}
	switch {
	case decodes && value == "":
		return string(p.Input)
	case decodes:
		return string(p.Input) + " into " + value
	case value == "":
		return "the zero value"
	}
	return value
}

func describeEdit(edit kit.Edit) string {
	place := "v"
	for i, step := range edit.Steps {
		switch step.Kind {
		case kit.Field:
			place += "." + step.Text
		case kit.SliceFirst, kit.ArrayFirst:
			place += "[0]"
		case kit.Entry:
			place += "[" + orZero(step.Text) + "]"
		case kit.Deref:
			if i == len(edit.Steps)-1 {
				place = "*" + place
			}
		}
	}
	switch value := edit.Value; value.Kind {
	case kit.EmptyMap:
		return place + " = an empty map"
	case kit.Slice:
		return fmt.Sprintf("%s = a slice of length %s", place, value.Text)
	case kit.Bytes:
		return fmt.Sprintf("%s = []byte(%s)", place, value.Text)
	default:
		return place + " = " + orZero(value.Text)
	}
}

func orZero(text string) string {
	if text == "" {
		return "zero"
	}
	return text
}
