// Package message is the reference for a target that is a generated protobuf message, with
// documents in protojson. It goes by the message's descriptor, and never by its Go struct.
//
// Only the workers for such a target import it, so it adds no module to their builds.
package message

import (
	"bytes"
	"reflect"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/worker"
)

// Reference is a [worker.Reference].
type Reference struct{}

// Build takes any document that protojson does with some options, since the baseline may have those.
func (Reference) Build(document []byte, ptr any) error {
	return protojson.UnmarshalOptions{AllowPartial: true, DiscardUnknown: true}.Unmarshal(document, ptr.(proto.Message))
}

// Write returns the message as protojson.
func (r Reference) Write(ptr any) ([]byte, error) {
	document, err := protojson.MarshalOptions{AllowPartial: true}.Marshal(ptr.(proto.Message))
	return r.Canonical(document), err
}

// Canonical takes out the spaces that protojson adds or not by a hash of the program:
// one after a comma, or with indentation a second one after a colon.
func (Reference) Canonical(output []byte) []byte {
	kept := make([]byte, 0, len(output))
	var inString, isEscaped bool
	for i, c := range output {
		switch {
		case isEscaped:
			isEscaped = false
		case inString && c == '\\':
			isEscaped = true
		case c == '"':
			inString = !inString
		case !inString && c == ' ' && (bytes.HasSuffix(output[:i], []byte(",")) || bytes.HasSuffix(output[:i], []byte(": "))):
			continue
		}
		kept = append(kept, c)
	}
	return kept
}

// NewDumper returns a dumper of a message's content.
func (Reference) NewDumper(heartbeat func()) worker.Dumper {
	return &dump.Dumper{Heartbeat: heartbeat, Content: func(ptr any) any {
		return new(contentOf(ptr.(proto.Message).ProtoReflect()))
	}}
}

// Describe returns the structure of a message's protojson.
func (Reference) Describe(t reflect.Type, _ shape.Separate) shape.Shape {
	return shapeOf(reflect.New(t).Interface().(proto.Message).ProtoReflect().Descriptor())
}

// Probes returns only the empty message and a filled one. The host adds
// those that its document probes decode to, which reach each field by its key.
func (Reference) Probes(reflect.Type, probe.Implementations, *probe.Audit, uint64) []probe.Probe {
	return probe.Backgrounds()
}
