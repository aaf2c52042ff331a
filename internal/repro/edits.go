package repro

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
)

// editCode returns Go statements that apply an edit to the value that v points to,
// such as v.Name = "a". It adds what they import to imports.
func editCode(edit probe.Edit, imports importSet, modulePath string) string {
	code := strings.ReplaceAll(editStatements("(*v)", edit.Steps, edit.Value), "(*v).", "v.")
	if passesUnexportedField(edit) {
		imports["probe"] = modulePath + "/probe"
		return editByReflection(edit, code)
	}
	if edit.Value.Kind == probe.Expression {
		addImportsOf(edit.Value.Text, imports)
	}
	return code
}

// passesUnexportedField reports whether an edit leads through an unexported embedded
// struct, which a test cannot name. Using the promoted field instead is not safe,
// because another field or a method may have the same name.
func passesUnexportedField(edit probe.Edit) bool {
	for _, step := range edit.Steps {
		if step.Kind == probe.Field && !token.IsExported(step.Text) {
			return true
		}
	}
	return false
}

// editByReflection returns code that applies an edit through the package probe. The
// plain code, which would not compile, goes into a comment for the reader.
func editByReflection(edit probe.Edit, plainCode string) string {
	var code strings.Builder
	code.WriteString("// This, which only the type's own package can write:\n")
	for line := range strings.SplitSeq(strings.TrimSpace(plainCode), "\n") {
		fmt.Fprintf(&code, "// %s\n", line)
	}
	fmt.Fprintf(&code, "if err := (probe.Probe{Edits: []probe.Edit{%#v}}).Build(v); err != nil {\n", edit)
	code.WriteString("t.Fatal(err)\n}\n")
	return code.String()
}

// addImportsOf adds the packages that one of the probes' fixed expressions uses.
func addImportsOf(expression string, imports importSet) {
	known := importSet{
		"big":    "math/big",
		"errors": "errors",
		"json":   "encoding/json",
		"math":   "math",
		"netip":  "net/netip",
		"time":   "time",
	}
	for name, path := range known {
		if strings.Contains(expression, name+".") {
			imports[name] = path
		}
	}
}

// editStatements returns code that follows steps from the expression place, and
// stores value where they end. The code calls the generic functions in helpers.go.txt,
// so that it need not name any type. The test may be unable to.
func editStatements(place string, steps []probe.Step, value probe.Literal) string {
	if len(steps) == 0 {
		return assignment(place, value)
	}
	step, rest := steps[0], steps[1:]
	switch step.Kind {
	case probe.Deref:
		return editStatements("(*reproNew(&"+place+"))", rest, value)
	case probe.SliceFirst:
		return editStatements("(*reproFirst(&"+place+"))", rest, value)
	case probe.ArrayFirst:
		return editStatements(place+"[0]", rest, value)
	case probe.Entry:
		key := step.Text
		if key == "" {
			key = "reproZeroKey(" + place + ")"
		}
		// A map's entry cannot be changed in place, so edit a copy and store that.
		// The number keeps the variables of nested maps apart.
		elem := fmt.Sprint("elem", len(rest))
		editElem := editStatements("(*"+elem+")", rest, value)
		return fmt.Sprintf("{\n%s, store := reproEntry(&%s, %s)\n%sstore()\n}\n", elem, place, key, editElem)
	default: // probe.Field
		return editStatements(place+"."+step.Text, rest, value)
	}
}

// assignment returns the statement that stores value in place.
func assignment(place string, value probe.Literal) string {
	switch value.Kind {
	case probe.Zero:
		return fmt.Sprintf("reproZero(&%s)\n", place)
	case probe.EmptyMap:
		return fmt.Sprintf("reproMap(&%s)\n", place)
	case probe.Slice:
		return fmt.Sprintf("reproSlice(&%s, %s)\n", place, value.Text)
	case probe.Bytes:
		return fmt.Sprintf("%s = []byte(%s)\n", place, value.Text)
	case probe.Expression:
		return fmt.Sprintf("reproSet(&%s, %s)\n", place, value.Text)
	default: // probe.Constant
		return fmt.Sprintf("%s = %s\n", place, value.Text)
	}
}
