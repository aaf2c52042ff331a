package repro

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func (t test) writeDecoding() {
	isAboutMemory := t.Kind == result.Alias || t.Cause == cause.DecodingVaries
	switch {
	case t.Recipe.Call.Script.Calls > 0:
		t.writeDecoderScript()
	case isAboutMemory:
		t.check(t.writeDecodingRule)
	case t.isBinary:
		t.check(func() {
			t.line("v := valueOf(%s)", stringLiteral(t.Recipe.Input))
			t.writeRoundTrip()
		})
	default:
		t.declareInput()
		a := t.answerOr(answer{"the decoded value", "v"}, "json.Unmarshal([]byte(input), newTarget())")
		t.compare(a, t.writeSingleDecoding)
	}
}

func (t test) declareInput() {
	input := stringLiteral(t.Recipe.Input)
	// In a stream, a sample's document has a newline after it. A probe's input is exact.
	if t.Op == wire.StreamDecode && t.Sample != "" {
		input += ` + "\n"`
	}
	t.line("const input = %s", input)
}

// writeSingleDecoding writes the statements that decode input into the probe's value.
func (t test) writeSingleDecoding() {
	t.declareValue()
	if t.Op == wire.Decode {
		t.line("err := lib.Unmarshal([]byte(input), v)")
		return
	}
	t.declareDecoder()
	t.line("err := dec.Decode(v)")
}

// declareDecoder writes the statements that make dec, and the reader r from which it reads input.
func (t test) declareDecoder() {
	how := t.Recipe.Call
	if how.IO == call.Waits {
		t.line("connection := new(openConnection)")
	}
	t.line("r := %s", readerOf(how, len(t.Recipe.Input)))
	t.line("dec := lib.NewDecoder(r)")
	t.setDecoderOption()
}

func (t test) setDecoderOption() {
	if t.Recipe.Call.Option != "" {
		t.line("dec.%s()", t.Recipe.Call.Option)
	}
}

// readerOf returns an expression for the reader that gives input, which has a length.
func readerOf(how call.Call, length int) string {
	const whole = "strings.NewReader(input)"
	at := min(how.At, length)
	start := fmt.Sprintf("strings.NewReader(input[:%d])", at)
	rest := fmt.Sprintf("strings.NewReader(input[%d:])", at)
	switch how.IO {
	case call.OneByte:
		return "iotest.OneByteReader(" + whole + ")"
	case call.Split:
		return "io.MultiReader(" + start + ", " + rest + ")"
	case call.EmptyReads:
		return "&hesitantReader{Reader: " + whole + "}"
	case call.EOFWithData:
		return "iotest.DataErrReader(" + whole + ")"
	case call.Packets:
		return fmt.Sprintf("packetReader{%s, %d}", whole, call.PacketSize)
	case call.Waits:
		return "io.MultiReader(" + start + ", connection)"
	case call.Fails:
		return "io.MultiReader(" + start + ", iotest.ErrReader(errStream))"
	case call.EndsUnexpectedly:
		return "io.MultiReader(" + start + ", iotest.ErrReader(io.ErrUnexpectedEOF))"
	case call.FailsWithData:
		return "iotest.DataErrReader(io.MultiReader(" + start + ", iotest.ErrReader(errStream)))"
	case call.FailsOnce:
		return "io.MultiReader(" + start + ", new(singleFailure), " + rest + ")"
	}
	return whole
}

// writeDecodingRule writes the rule for a finding about memory that a decoded value shares, or that varies.
func (t test) writeDecodingRule() {
	if t.isBinary {
		t.line("input := lib.encodingOf(%s)", stringLiteral(t.Recipe.Input))
	} else {
		t.declareInput()
	}
	t.declareDecodeFunc()
	t.line("data := []byte(input)")
	if t.Cause == cause.InputModified {
		t.line("decode(data)")
		t.line(`return unchanged("the input, after the call", show(input), string(data))`)
		return
	}

	t.line("v, err := decode(data)")
	t.line("if err != nil {\nreturn err\n}")
	t.line("before := show(v)")
	switch t.Cause {
	case cause.InputRetained:
		t.line("clear(data)")
		t.line(`return unchanged("the value, after its input was overwritten", before, v)`)
	case cause.SlicesOverlap:
		t.line("wipe(reflect.ValueOf(v), false)")
		t.line(`return unchanged("the value, after the spare capacity of its slices was written to", before, v)`)
	case cause.ResultsShareMemory:
		t.line("next, _ := decode([]byte(input))")
		t.line("wipe(reflect.ValueOf(next), true)")
		t.line(`return unchanged("the value, after the next result was cleared", before, v)`)
	case cause.DecodingVaries:
		t.line("for range 200 {")
		t.line("next, err := decode([]byte(input))")
		t.returnOnError(`cmp.Or(err, unchanged("the value, decoded again", before, next))`)
		t.line("}\nreturn nil")
	default:
		t.line("// Other input moves or changes the bytes in a buffer that the library uses again.")
		t.line(`decode([]byte(" " + input))`)
		t.line("decode([]byte(strings.ToUpper(input)))")
		t.line(`return unchanged("the value, after later calls", before, v)`)
	}
}

// declareDecodeFunc writes the function decode. For a stream, all its calls go to one Decoder.
func (t test) declareDecodeFunc() {
	if t.Op != wire.Decode {
		t.line("var stream bytes.Buffer")
		if t.Recipe.Call.IO == call.OneByte {
			t.line("dec := lib.NewDecoder(iotest.OneByteReader(&stream))")
		} else {
			t.line("dec := lib.NewDecoder(&stream)")
		}
		t.setDecoderOption()
	}
	t.line("decode := func(data []byte) (*target, error) {")
	t.declareValue()
	if t.Op == wire.Decode {
		t.line("return v, lib.Unmarshal(data, v)\n}")
		return
	}
	t.line("stream.Write(data)")
	if !t.isBinary {
		t.line(`stream.WriteString("\n")`)
	}
	t.line("return v, dec.Decode(v)\n}")
}
