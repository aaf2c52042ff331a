package worker

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A message is like a generated one: it has state that is not part of its content.
type message struct {
	Text  string
	cache int
}

// plainText is a reference for messages whose documents are bare text.
type plainText struct{ Standard }

func (plainText) Build(document []byte, ptr any) error {
	ptr.(*message).Text = string(document)
	return nil
}

func (plainText) Write(ptr any) ([]byte, error) { return []byte("text " + ptr.(*message).Text), nil }

func (plainText) NewDumper(heartbeat func()) Dumper {
	return contentDumper{Standard{}.NewDumper(heartbeat)}
}

func (plainText) Describe(reflect.Type, shape.Separate) shape.Shape {
	return shape.Shape{{Kind: shape.Leaf, Scalar: shape.Text}}
}

func (plainText) Probes(reflect.Type, probe.Implementations, *probe.Audit, uint64) []probe.Probe {
	return []probe.Probe{{Family: family.EmptyString.Plain()}}
}

// A contentDumper dumps only a message's text.
type contentDumper struct{ Dumper }

func (d contentDumper) Dump(ptr any) dump.Node { return d.Dumper.Dump(&ptr.(*message).Text) }

func (d contentDumper) DumpLike(ptr any, known dump.Node) dump.Node {
	return d.Dumper.DumpLike(&ptr.(*message).Text, known)
}

func (d contentDumper) DumpBeside(ptr any, known dump.Node) dump.Node {
	return d.Dumper.DumpBeside(&ptr.(*message).Text, known)
}

func TestATargetCanReplaceTheReference(t *testing.T) {
	decoded := 0
	library := codec.Codec{
		Marshal: json.Marshal,
		Unmarshal: func(data []byte, v any) error {
			decoded++
			m := v.(*message)
			m.Text += strings.TrimSpace(string(data))
			m.cache = decoded
			return nil
		},
	}
	replaced := targetOf[message]("replaced", library)
	replaced.Reference = plainText{}
	c := serve(t, replaced, targetOf[message]("standard", library))

	expect(t, "building", c.observe(wire.Encode, "hi"), `source hi; by-pointer {"Text":"hi"}; by-value {"Text":"hi"}`)
	expect(t, "dumping", c.observe(wire.Decode, "hi"), "decoded hi")
	expect(t, "writing", c.outcomes(wire.RoundTripJSON, wire.Decode, "hi"), "decoded hi; rewritten text hi")
	expect(t, "a probe's base", c.probe(wire.Decode, probe.Probe{Base: []byte("a"), Input: []byte("b")}), "decoded ab")
	_, blobs := c.ask(wire.Request{Command: wire.Describe})
	expect(t, "describing", string(blobs[0]), `[{"kind":"leaf","scalar":"text"}]`)
	_, blobs = c.ask(wire.Request{Command: wire.Plan})
	var probes []probe.Probe
	c.must(json.Unmarshal(blobs[0], &probes))
	expect(t, "the probes", probes[0].Family, family.EmptyString.Plain())

	// The other target keeps the standard reference, which needs JSON and sees every field.
	c.target = "standard"
	if got := c.observe(wire.Encode, "hi"); !strings.HasPrefix(got, "source fails: invalid character") {
		t.Errorf("the standard reference builds bare text: %s", got)
	}
	decoded = 0
	expect(t, "the standard dump", c.observe(wire.Decode, "hi"),
		`decoded {Text: "hi", cache: 1}; decoded-again {Text: "hi", cache: 2}`)
}
