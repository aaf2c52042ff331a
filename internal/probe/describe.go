package probe

import (
	"fmt"
	"strconv"
	"strings"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
)

// Describe returns a probe as text for the user. Decodes says whether it is a document
// probe. A document that is decoded into a zero value is described by its own text.
func Describe(p Probe, decodes bool) string {
	value := describeValue(p)
	switch {
	case p.Growth.Unit != "":
		return describeGrowth(p.Growth)
	case p.ReadsInput(decodes) && value == "":
		return string(p.Input)
	case decodes:
		return string(p.Input) + " into " + value
	case value == "":
		return "the zero value"
	}
	return value
}

// describeValue says how a probe's value is made. It returns "" for the zero value.
func describeValue(p Probe) string {
	var edits []string
	for _, edit := range p.Edits {
		edits = append(edits, describeEdit(edit))
	}
	text := strings.Join(edits, "; ")
	if len(p.Base) == 0 {
		return text
	}
	base := "v decoded from " + string(p.Base)
	if text == "" {
		return base
	}
	// The edits come first, because the end of a long description is cut off.
	return text + ", with " + base
}

// describeGrowth shows the part that is repeated twice, followed by an ellipsis.
func describeGrowth(g kit.Growth) string {
	unit := func(n string) string { return strings.Replace(g.Unit, kit.Counter, n, 1) }
	return g.Before + unit("1") + unit("2") + "…" + g.After
}

// describePlace returns the Go expression for where steps lead, such as v.Items[0].Name.
func describePlace(steps []kit.Step) string {
	place := "v"
	for i, step := range steps {
		switch step.Kind {
		case kit.Field:
			place += "." + step.Text
		case kit.SliceFirst, kit.ArrayFirst:
			place += "[0]"
		case kit.Entry:
			place += "[" + orZero(step.Text) + "]"
		case kit.Held:
			place += ".(" + step.Text + ")"
		case kit.Deref:
			// Go follows a pointer by itself on the way to a field, so only a last step shows.
			if i == len(steps)-1 {
				place = "*" + place
			}
		}
	}
	return place
}

// describeEdit returns an edit as an assignment, such as v.Items[0].Name = "&".
func describeEdit(edit kit.Edit) string {
	place := describePlace(edit.Steps)
	switch value := edit.Value; value.Kind {
	case kit.Cycle:
		steps, _ := strconv.Atoi(value.Text) // a worker wrote the number
		return place + " = a reference to " + describePlace(edit.Steps[:steps])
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
