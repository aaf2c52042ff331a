package recorder

import (
	"strings"
	"testing"
)

func structureOf(document string) Structure {
	var s Structure
	s.Scan([]byte(document))
	return s
}

func TestStructureIgnoresValuesOrderAndLength(t *testing.T) {
	a := structureOf(`{"id":1,"tags":["x"],"user":{"name":"Ann"}}`)
	b := structureOf(` { "user" : {"name":"Bob"}, "tags":[ "y", "z" ], "id":25 } `)
	if a != b {
		t.Error("they differ")
	}
}

func TestStructureTellsKindsApart(t *testing.T) {
	seen := map[Structure]string{}
	for _, document := range []string{
		`null`, `true`, `false`, `0`, `1`, `-1`, `1.5`, `1e5`, `12345678901234567`,
		`""`, `"a"`, `"\""`, `"é"`, `"cut`, `[]`, `[1]`, `[[1]]`, `[1,null]`, `[1`, `{}`,
		`{"a":1}`, `{"b":1}`, `{"a":1,"b":1}`, `{"a":{"b":1}}`, `{"a":{},"b":1}`, `{"a":[{"b":1}]}`, `<html>`,
		`"<"`, `"\/"`, `"\n"`, `"\b"`, `"\u0000"`, `"\u2028"`, `"\ud83d"`, `"\u00e9"`, "\"\xff\"", `"é<"`, `"\n<"`,
		`"` + strings.Repeat("a", 64) + `"`, `"` + strings.Repeat("a", 256) + `"`,
	} {
		s := structureOf(document)
		if seen[s] != "" {
			t.Errorf("%s is like %s", document, seen[s])
		}
		seen[s] = document
	}
}

func FuzzScanIgnoresLeadingSpace(f *testing.F) {
	for _, seed := range []string{`]]]}`, `"\`, `{"a"`, `-`, "\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		if ClassOfSize(len(document)) != ClassOfSize(len(document)+1) {
			t.Skip("the space makes it a larger document")
		}
		if structureOf(document) != structureOf(" "+document) {
			t.Error("they differ")
		}
	})
}
