package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// isMessage reports whether t is a generated protobuf message. That declares
// these methods itself, unlike a struct that embeds one.
func isMessage(t types.Type) bool {
	named, ok := t.(*types.Named)
	if !ok {
		return false
	}
	declares := func(name string) bool {
		return slices.ContainsFunc(slices.Collect(named.Methods()), func(method *types.Func) bool { return method.Name() == name })
	}
	return declares("ProtoReflect") && declares("ProtoMessage")
}

// IsMessage reports whether the type is a generated protobuf message.
func (t *Type) IsMessage() bool { return isMessage(t.typ) }

// messagesInUntracedValues returns the messages that may reach a JSON call in an interface
// whose values the code does not show, such as the reply that a gRPC interceptor logs.
func (m *Module) messagesInUntracedValues() []*declaration {
	return lists.Filter(m.declarations.all, func(d *declaration) bool {
		mayHold := func(iface *types.Interface) bool { return types.Implements(types.NewPointer(d.typ), iface) }
		return m.isSelected(d) && isMessage(d.typ) && slices.ContainsFunc(m.flow.untraced, mayHold)
	})
}

// OtherMessages returns the generated messages in the selected packages that are not among
// [Module.Types], since nothing shows that they reach a JSON library. They are sorted by name.
func (m *Module) OtherMessages() []result.Place {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var messages []result.Place
	for _, d := range m.declarations.all {
		if m.isSelected(d) && !d.inTest() && isMessage(d.typ) && m.types[m.name(d.typ)] == nil {
			place := m.placeAt(d.pkg, d.pos)
			place.Type = m.name(d.typ)
			messages = append(messages, place)
		}
	}
	slices.SortFunc(messages, func(a, b result.Place) int { return strings.Compare(a.Type, b.Type) })
	return messages
}
