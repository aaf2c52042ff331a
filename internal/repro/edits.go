package repro

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
)

// editCode returns Go that makes an edit in *v, and adds to imports what that needs.
func editCode(edit probe.Edit, imports map[string]string, modulePath string) string {
	plain := strings.ReplaceAll(statements("(*v)", edit.Steps, edit.Value), "(*v).", "v.")
	if isHidden(edit) {
		imports["probe"] = modulePath + "/probe"
		comment := "// " + strings.ReplaceAll(strings.TrimSpace(plain), "\n", "\n// ")
		return fmt.Sprintf("// This, which only the type's own package can write:\n%s\n"+
			"if err := (probe.Probe{Edits: []probe.Edit{%#v}}).Build(v); err != nil {\nt.Fatal(err)\n}\n", comment, edit)
	}
	for pkg, path := range map[string]string{
		"math": "math", "time": "time", "errors": "errors", "json": "encoding/json", "big": "math/big", "netip": "net/netip",
	} {
		if edit.Value.Kind == probe.Expression && strings.Contains(edit.Value.Text, pkg+".") {
			imports[pkg] = path
		}
	}
	return plain
}

// isHidden reports whether an edit leads through an unexported embedded struct.
// Promotion is no way around that, since another field or a method may have the same name.
func isHidden(edit probe.Edit) bool {
	return slices.ContainsFunc(edit.Steps, func(s probe.Step) bool { return s.Kind == probe.Field && !token.IsExported(s.Text) })
}

// statements returns Go that makes an edit. The helpers are generic, so that it
// need not name types that the test may be unable to.
func statements(place string, steps []probe.Step, value probe.Literal) string {
	if len(steps) == 0 {
		return fmt.Sprintf(map[probe.LiteralKind]string{
			probe.Zero: "reproZero(&%s)%.0s\n", probe.EmptyMap: "reproMap(&%s)%.0s\n", probe.Slice: "reproSlice(&%s, %s)\n",
			probe.Constant: "%s = %s\n", probe.Bytes: "%s = []byte(%s)\n", probe.Expression: "reproSet(&%s, %s)\n",
		}[value.Kind], place, value.Text)
	}
	step, rest := steps[0], steps[1:]
	switch step.Kind {
	case probe.Deref:
		return statements("(*reproNew(&"+place+"))", rest, value)
	case probe.SliceFirst:
		return statements("(*reproFirst(&"+place+"))", rest, value)
	case probe.ArrayFirst:
		return statements(place+"[0]", rest, value)
	case probe.Entry:
		key := step.Text
		if key == "" {
			key = "reproZeroKey(" + place + ")"
		}
		elem := fmt.Sprint("elem", len(rest))
		return fmt.Sprintf("{\n%s, store := reproEntry(&%s, %s)\n%sstore()\n}\n", elem, place, key, statements("(*"+elem+")", rest, value))
	default:
		return statements(place+"."+step.Text, rest, value)
	}
}
