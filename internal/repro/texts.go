package repro

import "github.com/marshalbench/marshalbench/internal/kit/probe/call"

// This file is about the functions that take JSON and no Go value.

func (t test) writeValid() {
	t.declareInput()
	t.line(`compare(t, "Valid", func(lib library) (any, error) {`)
	t.line("return lib.Valid([]byte(input)), nil")
	t.line("})")
}

// writeReformat writes the test for Indent, Compact or HTMLEscape.
func (t test) writeReformat() {
	how := t.Recipe.Call
	t.declareInput()
	t.compare(t.answerOr(answer{"the buffer's content", "out.String()"}, "nil"), func() {
		t.line("var out bytes.Buffer")
		if how.Appends {
			t.line(`out.WriteString("[0]\n")`)
		}
		switch how.Option {
		case call.Indent:
			t.line("err := lib.Indent(&out, []byte(input), %s)", layoutArguments(how.Layout))
		case call.Compact:
			t.line("err := lib.Compact(&out, []byte(input))")
		default:
			t.line("lib.HTMLEscape(&out, []byte(input))")
			t.line("var err error")
		}
	})
}
