package compose

import (
	"path"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// messageSentences says what the audit has done with the module's generated protobuf messages.
func (a audit) messageSentences() []string {
	var sentences []string
	names := func(types []result.AuditType) string {
		return a.listTypes(lists.Map(types, func(t result.AuditType) string { return t.Name }), 2)
	}
	leftOut := lists.Filter(a.Types, func(t result.AuditType) bool { return !t.Checked && !t.IsGap() })
	if len(leftOut) > 0 {
		sentences = append(sentences,
			"Left out: "+units.Count(len(leftOut), "generated protobuf message")+" ("+names(leftOut)+
				"), which no call was seen to hand to encoding/json or to a library that can replace it.",
			"To compare protojson with protobuf on one, run: marshalbench bench "+typeArgument(leftOut[0])+" SAMPLE",
		)
	}
	asStructs := lists.Filter(a.checked, func(t result.AuditType) bool { return t.Message })
	if len(asStructs) > 0 {
		sentences = append(sentences, "Checked as a Go struct, since a JSON library may be given it: "+
			units.Count(len(asStructs), "generated protobuf message")+" ("+names(asStructs)+"). "+
			"Unless a message has marshalers, that JSON is not protojson.")
	}
	return sentences
}

// typeArgument returns a declared type as a command takes it in the directory of the audit.
func typeArgument(t result.AuditType) string {
	name := strings.TrimPrefix(t.Name, t.Package+".")
	switch dir := path.Dir(t.File); {
	case dir == ".":
		return name
	case strings.HasPrefix(dir, ".."):
		return t.Name
	default:
		return "./" + dir + "." + name
	}
}
