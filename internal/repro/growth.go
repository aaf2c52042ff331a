package repro

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// writeGrowth writes the test for time that grows faster than the input. It also
// serves for a library that crashes or hangs on the large input.
func (t test) writeGrowth() {
	t.check(func() {
		t.line("return growsLinearly(lib, %d, func(lib library, size int) func() error {", t.Recipe.Call.At)
		t.line("input := %s", growingText(t.Recipe.Growth))
		if !t.Op.Decodes() {
			t.line("v := valueOf(input)")
		}
		t.line("return func() error {")
		t.writeTimedCall()
		t.line("}\n})")
	})
}

// growingText returns an expression for the document whose repeated part has about size bytes.
func growingText(g probe.Growth) string {
	repeated := fmt.Sprintf("strings.Repeat(%s, size/%d+1)", stringLiteral(g.Unit), len(g.Unit))
	before, after, isCounted := strings.Cut(g.Unit, probe.Counter)
	if isCounted {
		repeated = fmt.Sprintf("numbered(%s, %s, size)", stringLiteral(before), stringLiteral(after))
	}
	if g.Before == "" && g.After == "" {
		return repeated
	}
	return stringLiteral(g.Before) + " + " + repeated + " + " + stringLiteral(g.After)
}

func (t test) writeTimedCall() {
	switch {
	case t.Op == wire.Decode:
		t.line("return lib.Unmarshal([]byte(input), newTarget())")
	case t.Op == wire.Encode:
		t.line("_, err := lib.Marshal(v)\nreturn err")
	case t.Op == wire.StreamEncode:
		t.line("return lib.NewEncoder(io.Discard).Encode(v)")
	case t.Recipe.Call.Script.Calls == 0:
		t.declareDecoder()
		t.line("return dec.Decode(newTarget())")
	default:
		t.declareDecoder()
		t.line(`for range strings.Count(input, "\n") {`)
		t.returnOnError("dec.Decode(newTarget())")
		t.line("}\nreturn nil")
	}
}
