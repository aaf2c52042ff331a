package schema

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	// wordStart matches where a new word starts within a name in mixed case, as in user|ID and HTTP|Server.
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	word      = regexp.MustCompile(`[A-Za-z0-9]+`)
	// importPath matches the package before each type in the arguments of a generic type.
	importPath = regexp.MustCompile(`[^\[\],* ]*\.`)
)

// wordsOf returns the words of a name, in the letters and digits that protobuf allows.
func wordsOf(name string) []string {
	return word.FindAllString(wordStart.ReplaceAllString(name, "$1$3 $2$4"), -1)
}

// fieldName returns a name in snake case: the JSON key, or the Go name if the key does not start with a letter.
func fieldName(key, goName string) string {
	for _, name := range []string{key, goName} {
		words := wordsOf(name)
		if len(words) > 0 && startsWithLetter(words[0]) {
			return strings.ToLower(strings.Join(words, "_"))
		}
	}
	return "field"
}

func startsWithLetter(word string) bool { return word[0] > '9' }

// camelCase joins the words of a name, each with a capital.
func camelCase(name string) string {
	var joined strings.Builder
	for _, w := range word.FindAllString(name, -1) {
		joined.WriteString(strings.ToUpper(w[:1]) + w[1:])
	}
	return joined.String()
}

// EntryName returns the name of the message that protobuf makes for the entries of a map field.
func (f *Field) EntryName() string { return camelCase(f.Name) + "Entry" }

// assignNames makes the names of each message's fields distinct, and names the messages.
func (s *Schema) assignNames() {
	n := namer{taken: nameSet{}, started: map[*Message]bool{}}
	for _, m := range s.Messages {
		fieldNames := nameSet{}
		// The generators do not rename a field that has the name of one of these methods.
		for _, method := range []string{"ProtoReflect", "SizeVT", "MarshalVT", "MarshalToVT", "MarshalToSizedBufferVT", "UnmarshalVT"} {
			fieldNames.reserve(method)
		}
		for _, f := range m.Fields {
			f.Name = fieldNames.add(f.Name, "_")
			if f.Label == Map || f.Label == Set {
				n.taken.reserve(f.EntryName()) // it would hide a message of that name
			}
		}
	}
	// The user's own names come first, so that a made-up one never takes one of them.
	for _, m := range s.Messages {
		name := camelCase(importPath.ReplaceAllString(m.GoType.Name(), ""))
		if name != "" && startsWithLetter(name) {
			m.Name = n.taken.add(name, "")
		}
	}
	if len(s.Messages) > 0 {
		n.nameAll(s.Messages[0], "Document")
	}
}

// A namer names the messages whose Go types have no name.
type namer struct {
	taken   nameSet
	started map[*Message]bool
}

// nameAll names a message and those within it. A struct is named after its
// place, such as OrderAddress. A wrapper is named after its content, such as StringList.
func (n namer) nameAll(m *Message, place string) {
	if n.started[m] {
		return
	}
	n.started[m] = true
	isWrapper := len(m.Fields) == 1 && len(m.Fields[0].GoPath) == 0
	if m.Name == "" && !isWrapper {
		m.Name = n.taken.add(place, "")
	}
	for _, f := range m.Fields {
		switch {
		case f.Value.Form != Nested:
		case isWrapper:
			n.nameAll(f.Value.Message, cmp.Or(m.Name, place)+"Item")
		default:
			n.nameAll(f.Value.Message, m.Name+camelCase(f.Name))
		}
	}
	if m.Name == "" {
		m.Name = n.taken.add(wrapperName(m.Fields[0]), "")
	}
}

func wrapperName(f *Field) string {
	content := camelCase(f.Value.Kind.String())
	switch {
	case f.Value.Form == Nested:
		content = f.Value.Message.Name
	case f.Value.Imported != nil:
		content = camelCase(string(f.Value.Imported.Name()))
	}
	switch f.Label {
	case Repeated:
		return content + "List"
	case Map:
		return content + "Map"
	case Set:
		return camelCase(f.Key.Kind.String()) + "Set"
	default:
		return content + "Wrapper"
	}
}

// A nameSet has the names in one scope. Two that differ only in case or in underscores
// count as the same, since protoc refuses such fields.
type nameSet map[string]bool

// reserve adds a name, and reports whether it was free.
func (s nameSet) reserve(name string) bool {
	key := strings.ToLower(strings.ReplaceAll(name, "_", ""))
	wasFree := !s[key]
	s[key] = true
	return wasFree
}

// add adds and returns a name. If that is taken, a separator and a number follow it.
func (s nameSet) add(name, separator string) string {
	distinct := name
	for n := 2; !s.reserve(distinct); n++ {
		distinct = name + separator + strconv.Itoa(n)
	}
	return distinct
}
