package record

import (
	"slices"
	"testing"
)

func TestWrittenWithout(t *testing.T) {
	before := Written{{"app.A", `{"a":1}`}, {"app.A", `{"a":null}`}, {"app.B", `[]`}}
	after := Written{{"app.A", `{"a": 1}`}, {"app.A", `{"a":null}`}, {"app.Renamed", `[]`}}
	want := Written{{"app.A", `{"a":1}`}}
	if got := before.Without(after); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWrittenNearest(t *testing.T) {
	const anonymous = `struct { N int "json:\"n,omitempty\""; Body interface {} }`
	const edited = `struct { N int "json:\"n,omitzero\""; Body interface {} }`
	after := Written{
		{"app.Other", `{"id":1,"tags":[0]}`},
		{"app.Order", `{"id":2,"tags":[]}`},
		{"app.Order", `{"id":1,"tags":[]}`},
		{edited, `{"Body":{"count":0}}`},
	}
	for _, test := range []struct {
		name     string
		document WrittenDocument
		paths    []string
	}{
		{"the most similar of its type", WrittenDocument{"app.Order", `{"id":1,"tags":null}`}, []string{"/tags"}},
		{"an anonymous struct with edited tags", WrittenDocument{anonymous, `{"Body":{}}`}, []string{"/Body/count"}},
		{"none of its type", WrittenDocument{"app.Gone", `{}`}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			var paths []string
			for _, difference := range after.Nearest(test.document) {
				paths = append(paths, difference.Path)
			}
			if !slices.Equal(paths, test.paths) {
				t.Errorf("got differences at %q, want %q", paths, test.paths)
			}
		})
	}
}
