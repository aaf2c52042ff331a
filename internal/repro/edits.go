package repro

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
)

// An editor writes the statements that apply edits to the value that v points to, such as v.Name = "a".
// They call the generic functions in helpers/values.go.txt, so that they need not name any type.
type editor struct {
	*block
	// variables counts those that it has declared.
	variables int
}

// A place is an addressable expression.
type place struct {
	expr string
	// isIndirect is set if the place is what expr points to.
	isIndirect bool
}

func (p place) String() string {
	if p.isIndirect {
		return "*" + p.expr
	}
	return p.expr
}

// operand returns the place so that an index, a field or a type assertion may follow.
func (p place) operand() string {
	if p.isIndirect {
		return "(*" + p.expr + ")"
	}
	return p.expr
}

func (p place) address() string {
	if p.isIndirect {
		return p.expr
	}
	return "&" + p.expr
}

func (e *editor) write(edit probe.Edit) {
	if passesUnexportedField(edit) {
		e.writeByReflection(edit)
		return
	}
	e.follow(edit, []place{{expr: "v", isIndirect: true}})
}

// follow writes the rest of an edit. passed has the place at the start of each step so far, and of the next.
func (e *editor) follow(edit probe.Edit, passed []place) {
	at := passed[len(passed)-1]
	if len(passed) > len(edit.Steps) {
		e.assign(at, edit, passed)
		return
	}
	goOnAt := func(next place) { e.follow(edit, append(passed, next)) }
	step := edit.Steps[len(passed)-1]
	switch step.Kind {
	case probe.Field:
		goOnAt(place{expr: at.expr + "." + step.Text}) // Go follows a pointer by itself
	case probe.Deref:
		e.line("ensurePointer(%s)", at.address())
		goOnAt(place{expr: at.operand(), isIndirect: true})
	case probe.SliceFirst:
		e.line("ensureElement(%s)", at.address())
		goOnAt(place{expr: at.operand() + "[0]"})
	case probe.ArrayFirst:
		goOnAt(place{expr: at.operand() + "[0]"})
	case probe.Entry:
		// A map's entry cannot be changed in place, so edit a copy and store that.
		key := step.Text
		if key == "" {
			key = "zeroKey(" + at.String() + ")"
		}
		entry := e.newVariable("entry")
		e.line("ensureMap(%s)", at.address())
		e.line("%s := %s[%s]", entry, at.operand(), key)
		goOnAt(place{expr: entry})
		e.line("%s[%s] = %s", at.operand(), key, entry)
	case probe.Held:
		held := e.newVariable("held")
		e.line("%s, _ := %s.(%s)", held, at.operand(), heldExpr(step.Text))
		goOnAt(place{expr: held})
		e.line("%s = %s", at, held)
	}
}

func (e *editor) newVariable(name string) string {
	e.variables++
	return fmt.Sprint(name, e.variables)
}

// assign writes the statement that stores an edit's value.
func (e *editor) assign(at place, edit probe.Edit, passed []place) {
	text := edit.Value.Text
	switch edit.Value.Kind {
	case probe.Zero:
		e.line("setZero(%s)", at.address())
	case probe.EmptyMap:
		e.line("makeMap(%s)", at.address())
	case probe.Slice:
		e.line("makeSlice(%s, %s)", at.address(), text)
	case probe.Bytes:
		e.line("%s = []byte(%s)", at, text)
	case probe.Expression:
		e.line("set(%s, %s)", at.address(), text)
	case probe.Constant:
		e.line("%s = %s", at, text)
	case probe.Cycle:
		steps, _ := strconv.Atoi(text) // a worker wrote the number
		outer := passed[steps].address()
		// The step that leads out of the outer value tells its kind.
		if kind := edit.Steps[steps].Kind; kind == probe.SliceFirst || kind == probe.Entry {
			outer = passed[steps].String()
		}
		e.line("%s = %s", at, outer)
	}
}

// passesUnexportedField reports whether an edit leads through an unexported embedded
// struct, which a test cannot name. Using the promoted field instead is not safe,
// because another field or a method may have the same name.
func passesUnexportedField(edit probe.Edit) bool {
	return slices.ContainsFunc(edit.Steps, func(step probe.Step) bool {
		return step.Kind == probe.Field && !token.IsExported(step.Text)
	})
}

// writeByReflection applies an edit through the package probe. The plain code, which
// would not compile, goes into a comment for the reader.
func (e *editor) writeByReflection(edit probe.Edit) {
	plain := editor{block: new(block)}
	plain.follow(edit, []place{{expr: "v", isIndirect: true}})
	e.line("// This, which only the type's own package can write:")
	for line := range strings.Lines(plain.String()) {
		e.WriteString("// " + line)
	}

	var known []string
	for _, name := range heldNames(edit) {
		known = append(known, "reflect.TypeFor["+heldExpr(name)+"]()")
	}
	build := fmt.Sprintf("(probe.Probe{Edits: []probe.Edit{%#v}}).Build(v, probe.Implementations{%s})",
		edit, strings.Join(known, ", "))
	e.line("if err := %s; err != nil {\npanic(err)\n}", build)
}
