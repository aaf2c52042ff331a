package repro

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func (t test) writeEncoding() {
	switch {
	case t.Recipe.Call.Script.Calls > 0:
		t.writeEncoderScript()
	case t.Cause == cause.OtherValueToEncode || t.Cause == cause.NoValueToEncode:
		t.line(`compare(t, "the value that the unmarshalers build", func(library) (any, error) {`)
		t.declareValue()
		t.line("return v, nil\n})")
	case t.Cause == cause.ValueModified:
		t.check(t.writeValueIsKept)
	case t.Cause == cause.OutputOverwritten:
		t.check(func() {
			t.declareValue()
			t.writeRepeated("return outputsAreSeparate")
		})
	case t.isBinary:
		t.check(func() {
			t.declareValue()
			t.writeRoundTrip()
		})
	case t.Cause.IsAboutOrder():
		t.compare(answer{"the outputs of many calls", "outputs"}, func() {
			t.declareValue()
			t.writeRepeated("outputs, err := distinctOutputs")
		})
	default:
		t.writeSingleEncoding()
	}
}

func (t test) writeSingleEncoding() {
	output := answer{"the output", "string(data)"}
	if t.usesEncoder() {
		output.expr = "out.String()"
	}
	a := t.answerOr(output, "standard")
	t.compare(a, func() {
		t.declareValue()
		if t.Cause == cause.ErrorNotPassedOn && t.Details.WantType == wire.Sentinel {
			t.line("_, standard := json.Marshal(v)")
		}
		switch {
		case t.usesEncoder():
			t.declareEncoder()
			t.line("err := enc.Encode(%s)", t.argument())
		case a == output:
			t.line("data, err := %s", t.marshalCall())
		default:
			t.line("_, err := %s", t.marshalCall())
		}
	})
}

// writeRepeated passes a function that encodes v to a helper. start is the statement up to the helper's name.
func (t test) writeRepeated(start string) {
	if !t.usesEncoder() {
		t.line("%s(func() ([]byte, error) { return %s })", start, t.marshalCall())
		return
	}
	t.declareEncoder()
	t.line("%s(func() ([]byte, error) {", start)
	t.line("out.Reset()")
	t.line("err := enc.Encode(%s)", t.argument())
	t.line("return bytes.Clone(out.Bytes()), err\n})")
}

func (t test) writeValueIsKept() {
	t.declareValue()
	t.line("before := show(v)")
	if t.usesEncoder() {
		t.declareEncoder()
		t.line("enc.Encode(v)")
	} else {
		t.line("%s", t.marshalCall())
	}
	t.line(`return unchanged("the value, after it was encoded", before, v)`)
}

// writeRoundTrip writes the rule for a format other than JSON: what it writes for v must decode to v again.
func (t test) writeRoundTrip() {
	t.line("back := newTarget()")
	if t.Op == wire.Decode || t.Op == wire.Encode {
		t.line("data, err := lib.Marshal(v)")
		t.line("if err != nil {\nreturn err\n}")
		t.returnOnError("lib.Unmarshal(data, back)")
	} else {
		t.line("var stream bytes.Buffer")
		t.returnOnError("lib.NewEncoder(&stream).Encode(v)")
		t.returnOnError("lib.NewDecoder(&stream).Decode(back)")
	}
	t.line(`return unchanged("the value, after a round trip", show(v), back)`)
}

func (t test) usesEncoder() bool {
	return t.Op == wire.StreamEncode || t.Recipe.Call.Option == call.SetIndent
}

// argument returns the expression that is given to the library.
func (t test) argument() string {
	if t.Details.ByValue {
		return "*v"
	}
	return "v"
}

func (t test) marshalCall() string {
	if t.Recipe.Call.Option == call.MarshalIndent {
		return fmt.Sprintf("lib.MarshalIndent(%s, %s)", t.argument(), layoutArguments(t.Recipe.Call.Layout))
	}
	return fmt.Sprintf("lib.Marshal(%s)", t.argument())
}

func layoutArguments(layout call.Layout) string {
	prefix, indent := layout.Arguments()
	return fmt.Sprintf("%q, %q", prefix, indent)
}

// declareEncoder writes the statements that make enc, and the buffer out to which it writes.
func (t test) declareEncoder() {
	how := t.Recipe.Call
	t.line("var out bytes.Buffer")
	switch how.IO {
	case call.Fails:
		t.line("enc := lib.NewEncoder(&failingWriter{Writer: &out, room: %d})", how.At)
	case call.FailsOnce:
		t.line("enc := lib.NewEncoder(&failingWriter{Writer: &out, room: %d, once: true})", how.At)
	default:
		t.line("enc := lib.NewEncoder(&out)")
	}
	switch how.Option {
	case call.SetEscapeHTML:
		t.line("enc.SetEscapeHTML(false)")
	case call.SetIndent:
		t.line("enc.SetIndent(%s)", layoutArguments(how.Layout))
	default:
	}
}
