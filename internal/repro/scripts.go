package repro

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/result"
)

// writeDecoderScript writes the test for a series of calls on one Decoder, the last of which shows the finding.
func (t test) writeDecoderScript() {
	script := t.Recipe.Call.Script
	t.declareInput()
	if t.Kind == result.Alias {
		t.check(func() {
			t.declareDecoder()
			t.line("var kept keptResults")
			t.writeCalls(script.Calls, "kept.decode(dec)")
			t.line(`return kept.verify("a value, after the later calls on its Decoder")`)
		})
		return
	}

	last := script.Method(script.Calls - 1)
	ofResult := resultOf(last)
	a := t.answerOr(ofResult, "nil")
	t.compare(a, func() {
		t.declareDecoder()
		t.writeCalls(script.Calls-1, "dec.Decode(newTarget())")
		t.writeLastDecoderCall(last, a == ofResult)
	})
}

// resultOf returns the answer that is the result of a Decoder's method.
func resultOf(method call.Method) answer {
	switch method {
	case call.Decode:
		return answer{"the decoded value", "v"}
	case call.Token:
		return answer{"the token", `fmt.Sprintf("%T %[1]v", got)`}
	case call.Buffered:
		return answer{"the rest of the stream: Buffered, and then the reader", "got"}
	default:
		return answer{string(method), "got"}
	}
}

// writeLastDecoderCall writes the call that declares err, and also the variable for its result if that is used.
func (t test) writeLastDecoderCall(method call.Method, usesResult bool) {
	got := "_"
	if usesResult {
		got = "got"
	}
	switch method {
	case call.Decode:
		t.line("v := newTarget()")
		t.line("err := dec.Decode(v)")
	case call.Token:
		t.line("%s, err := dec.Token()", got)
	case call.Buffered:
		t.line("%s, err := io.ReadAll(io.MultiReader(dec.Buffered(), r))", got)
	default:
		t.line("%s, err := dec.%s(), error(nil)", got, method)
	}
}

// writeEncoderScript is like writeDecoderScript. The buffer out has what the last call writes.
func (t test) writeEncoderScript() {
	script := t.Recipe.Call.Script
	t.compare(t.answerOr(answer{"what the last call writes", "out.String()"}, "nil"), func() {
		if script.Calls > 1 || script.Method(0) == call.Encode {
			t.declareValue()
		}
		t.declareEncoder()
		if script.Calls > 1 {
			t.writeCalls(script.Calls-1, "")
			t.line("out.Reset()")
		}
		t.line("err := %s", statementOf(script.Method(script.Calls-1), ""))
	})
}

// writeCalls writes the first calls of the script, without their results. decode is the statement for a Decode.
func (t test) writeCalls(count int, decode string) {
	script := t.Recipe.Call.Script
	write := func(count int) {
		for i := range count {
			t.line("%s", statementOf(script.Method(i), decode))
		}
	}
	rounds := count / len(script.Methods)
	if rounds > 2 {
		t.line("for range %d {", rounds)
		write(len(script.Methods))
		t.line("}")
		count %= len(script.Methods)
	}
	write(count)
}

func statementOf(method call.Method, decode string) string {
	switch method {
	case call.Decode:
		return decode
	case call.Encode:
		return "enc.Encode(v)"
	case call.EncodeChannel:
		return `enc.Encode([]any{"first", make(chan int)})`
	case call.Buffered:
		return "io.ReadAll(dec.Buffered())"
	default:
		return fmt.Sprintf("dec.%s()", method)
	}
}
