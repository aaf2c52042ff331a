package worker

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func TestEachRequestChoosesItsTarget(t *testing.T) {
	unavailable := targetOf[bool]("bool", codec.Codec{})
	unavailable.Library = func() codec.Library { return codec.Unavailable("no code for it") }
	unused := targetOf[int]("unused", codec.Codec{})
	unused.Library = func() codec.Library { panic("the library of a target that nobody asked for") }
	c := serveWith(t, Options{Target: "list", InitChanged: []string{"GOGC"}},
		unused, targetOf[string]("string", standardCodec()),
		targetOf[[]int]("list", codec.Codec{Unmarshal: json.Unmarshal}), unavailable)

	expect(t, "the first greeting's operations", fmt.Sprint(c.greeting.Hello.Ops), "[decode]")
	expect(t, "list", c.observe(wire.Decode, `[1]`), "decoded [1]")
	c.target = "string"
	expect(t, "string", c.observe(wire.Decode, `"a"`), "decoded a")
	c.target = "list"
	expect(t, "list again", c.observe(wire.Decode, `[2]`), "decoded [2]")

	for id, want := range map[string]string{
		"string": `[decode encode stream-decode stream-encode] "" [GOGC]`,
		"bool":   `[] "no code for it" [GOGC]`,
	} {
		c.target = id
		reply, _ := c.ask(wire.Request{Command: wire.Greet})
		hello := reply.Hello
		expect(t, id, fmt.Sprintf("%v %q %v", hello.Ops, hello.Unavailable, hello.InitChanged), want)
	}
}

func TestAnUnknownTargetIsRefused(t *testing.T) {
	a := targetOf[string]("a", standardCodec())
	b := targetOf[int]("b", standardCodec())
	c := serveWith(t, Options{Target: "c"}, a, b)
	expect(t, "the greeting", c.greeting.Refusal, `it was not built for the target "c"`)
	_, reply := c.turn(1)
	expect(t, "a turn", reply.Refusal, errNotLoaded.Error())

	c.target = ""
	reply, _ = c.ask(wire.Request{Command: wire.Observe, Op: wire.Decode}, `1`, `2`)
	expect(t, "no name among several targets", reply.Refusal, `it was not built for the target ""`)
	c.target = "b"
	expect(t, "the next request", c.observe(wire.Decode, `1`), "decoded 1")

	expect(t, "no name for the only target", serveWith(t, Options{}, a).observe(wire.Decode, `"a"`), "decoded a")
	expect(t, "an unknown configuration", serveWith(t, Options{Config: "fast"}, a).greeting.Refusal,
		`its adapter has no configuration "fast"`)
}

func TestATargetNeverGetsTheInputOfAnother(t *testing.T) {
	var inputs []string
	recording := codec.Codec{Unmarshal: func(data []byte, v any) error {
		inputs = append(inputs, string(bytes.TrimSpace(data)))
		return json.Unmarshal(data, v)
	}}
	c := serve(t, targetOf[string]("string", standardCodec()), targetOf[int]("int", recording))
	c.observe(wire.Decode, `"a"`)
	c.target = "int"
	c.observe(wire.Decode, `1`)
	c.observe(wire.Decode, `2`)
	// Each document is decoded twice, and then the one before it, if this target had one.
	expect(t, "inputs", strings.Join(inputs, " "), "1 1 1 2 2 1")
}

func TestEachTargetHasItsOwnMapTrials(t *testing.T) {
	calls := 0
	counting := codec.Codec{Marshal: func(v any) ([]byte, error) {
		calls++
		return json.Marshal(v)
	}}
	c := serve(t, targetOf[note]("a", counting), targetOf[note]("b", counting))
	for _, id := range []string{"a", "b"} {
		calls = 0
		c.target = id
		c.observe(wire.Encode, `{"tags":{"a":1,"b":2}}`)
		expect(t, "calls by pointer and by value for "+id, calls, orderTrials+orderTrials/2)
	}
}

func TestWhatWasLoadedEndsWithItsTarget(t *testing.T) {
	const percent = 123
	defer debug.SetGCPercent(debug.SetGCPercent(percent))
	limit := debug.SetMemoryLimit(-1)

	c := serve(t, targetOf[string]("string", standardCodec()), targetOf[int]("int", standardCodec()))
	c.load(wire.Decode, wire.Setting{GC: wire.GC{Percent: 400, Limit: 1 << 40}}, `"a"`)
	expect(t, "GOGC while loaded", debug.SetGCPercent(400), 400)
	expect(t, "the memory limit while loaded", debug.SetMemoryLimit(-1), 1<<40)

	c.target = "int"
	reply, _ := c.ask(wire.Request{Command: wire.Run, Count: 1})
	expect(t, "a run", reply.Refusal, errNotLoaded.Error())
	_, reply = c.turn(1)
	expect(t, "a turn", reply.Refusal, errNotLoaded.Error())
	expect(t, "GOGC afterwards", debug.SetGCPercent(percent), percent)
	expect(t, "the memory limit afterwards", debug.SetMemoryLimit(-1), limit)
}
