package audit

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// The operations that are recorded.
const (
	decode = wire.Decode
	encode = wire.Encode
)

// documentLimits say up to which number of documents a set takes another one.
type documentLimits struct {
	// forAny is for a document that is like one in the set, and forNew for one with other keys.
	forAny, forNew int
}

// The recording has already chosen whole documents for their variety. Their parts
// come in thousands, and are mostly alike.
var (
	wholeDocuments   = documentLimits{forAny: 32, forNew: 48}
	partsOfDocuments = documentLimits{forAny: 2, forNew: 8}
)

// A documentSet is a bounded, varied choice of documents.
type documentSet struct {
	documents [][]byte
	// outlines has the outline of each.
	outlines []string
}

func (s *documentSet) add(document []byte, limits documentLimits) {
	count := len(s.documents)
	if count >= limits.forNew || slices.ContainsFunc(s.documents, func(d []byte) bool { return bytes.Equal(d, document) }) {
		return
	}
	outline := outlineOf(document)
	if count < limits.forAny || !slices.Contains(s.outlines, outline) {
		s.documents = append(s.documents, document)
		s.outlines = append(s.outlines, outline)
	}
}

func (s *documentSet) list() [][]byte { return s.documents }

// outlineOf returns a text that is equal for documents with the same keys and kinds of value at the top.
func outlineOf(document []byte) string {
	value, err := rawjson.Parse(document)
	if err != nil {
		return ""
	}
	var outline strings.Builder
	outline.WriteString(string(value.Kind()))
	for key, member := range value.Members() {
		outline.Write(key.Raw)
		outline.WriteString(string(member.Kind()))
	}
	return outline.String()
}

// valueAt returns the value at a JSON Pointer.
func valueAt(document rawjson.Value, path string) (_ rawjson.Value, found bool) {
	for _, step := range pointer.Steps(path) {
		document, found = childOf(document, step)
		if !found {
			return rawjson.Value{}, false
		}
	}
	return document, true
}

func childOf(parent rawjson.Value, step string) (_ rawjson.Value, found bool) {
	for key, member := range parent.Members() {
		if key.Text() == step {
			return member, true
		}
	}
	index, err := strconv.Atoi(step)
	if err != nil || parent.Kind() != rawjson.Array {
		return rawjson.Value{}, false
	}
	for item := range parent.Items() {
		if index == 0 {
			return item, true
		}
		index--
	}
	return rawjson.Value{}, false
}
