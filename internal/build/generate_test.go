package build_test

import (
	"strings"
	"testing"
)

const linked = `
-- go.mod --
module example.com/linked

go 1.18
-- linked.go --
package linked

import (
	dotted "example.com/linked/dotted.v2"
	"example.com/linked/key"
	"example.com/linked/part"
	"example.com/linked/url"
)

type Shared struct{ One int }

type First struct{ Hidden Shared }

type Second struct {
	Hidden *Shared
	Left   Dirs ` + "`json:\"-\"`" + `
}

// The generator writes the code for Met before it fails on the channel.
type Unsupported struct {
	Inner struct {
		Deep Stream
		Met  Met
	}
}

type Stream struct{ C chan int }

type Met struct{ One int }

type AfterFailure struct{ Hidden Met }

type Dirs map[string]Dirs

type Tree struct{ Dirs Dirs }

type Forest struct{ Trees []Tree }

// OwnDirs is recursive too, but the generator only calls its methods.
type OwnDirs map[string]OwnDirs

func (OwnDirs) MarshalJSON() ([]byte, error) { return []byte("7"), nil }
func (*OwnDirs) UnmarshalJSON([]byte) error  { return nil }

type OwnTree struct{ One OwnDirs }

// Stream does no harm behind a marshaler.
type Custom struct{ Stream Stream }

func (Custom) MarshalJSON() ([]byte, error) { return []byte("8"), nil }
func (*Custom) UnmarshalJSON([]byte) error  { return nil }

type HasCustom struct{ One Custom }

// The code for Foreign has more errors than the compiler shows, and hides that for Foreign2.
type Foreign struct {
	Part   part.Part
	Shared Shared
}

type Foreign2 struct{ Other part.Other }

type HasForeign struct{ Foreign *Foreign }

type Page[T any] struct{ Items []T }

// The generator cannot spell this type argument.
type BadSyntax struct{ Page Page[dotted.Dotted] }

// The generator imports this package under the name of a function here.
type Clash struct{ Links url.Alias }

// Keyed imports a package named key, and has code that does not compile. The code
// for TextKeys has a variable of that name, and must not keep the import alive.
type Keyed struct {
	Key   key.Key
	Other part.Other
}

type Text int

func (t Text) MarshalText() ([]byte, error) { return []byte("k"), nil }
func (t *Text) UnmarshalText([]byte) error  { return nil }

type TextKeys struct{ Keys map[Text]int }
-- links.go --
package linked

func links() {}
-- dotted.v2/dotted.go --
package dotted

type Dotted struct{ One int }
-- key/key.go --
package key

type Key struct{ One int }
-- url/url.go --
package url

import "example.com/linked/links"

type Alias = links.Links
-- links/links.go --
package links

type Links struct{ One int }
-- part/part.go --
package part

type Part struct{ A, B, C, D, E, F, G, H, I, J, K, L hidden }

type Other struct{ A otherHidden }

type hidden int

type otherHidden int
`

func TestTargetsShareGeneratedCodeButNotFailures(t *testing.T) {
	m := newModule(t, linked)
	// Each case has the reason why the target is unavailable, or else what it reads from allKeys.
	cases := []struct{ expr, reason, reads string }{
		{expr: "Foreign", reason: "hidden"},
		{expr: "First", reads: `{"Hidden":{"One":3}}`},
		{expr: "Unsupported", reason: "its generator fails: don't know how to decode chan int"},
		{expr: "AfterFailure", reads: `{"Hidden":{"One":3}}`},
		{expr: "Stream", reason: "chan int"},
		{expr: "Second", reads: `{"Hidden":{"One":3}}`},
		{expr: "Shared", reads: `{"One":1}`},
		{expr: "Dirs", reason: "runs away on the recursive type linked.Dirs"},
		{expr: "Forest", reason: "runs away on the recursive type linked.Dirs"},
		{expr: "OwnTree", reads: `{"One":7}`},
		{expr: "Custom", reason: "would bypass"},
		{expr: "HasCustom", reads: `{"One":8}`},
		{expr: "HasForeign", reason: "hidden"},
		{expr: "Foreign2", reason: "otherHidden"},
		{expr: "BadSyntax", reason: "syntax error"},
		{expr: "Clash", reason: "links already declared"},
		{expr: "Page[Shared]", reads: `{"Items":[{"One":5}]}`},
		{expr: "Page[Page[Shared]]", reads: `{"Items":[{"Items":null}]}`},
		{expr: "Keyed", reason: "otherHidden"},
		{expr: "TextKeys", reads: `{"Keys":null}`},
		{expr: "Text", reason: "would bypass"},
		{expr: "[]*Shared"},
		{expr: "map[string]Page[Shared]"},
	}
	r := m.recipe("easyjson")
	for _, c := range cases {
		r.Targets = append(r.Targets, m.symbols(".:Shared", c.expr)...)
	}
	local := m.copied(".:Shared", "local", "type local struct{ Hidden inner }\ntype inner struct{ Shared }", nil)
	untyped := m.recipe("std", "map[string]any").Targets[0]
	r.Targets = append(r.Targets, local, untyped)

	w := m.start(r)
	for i, c := range cases {
		id := r.Targets[i].ID()
		must(t, w.SetTarget(t.Context(), id))
		got := w.Hello.Unavailable
		if (got == "") != (c.reason == "") || !strings.Contains(got, c.reason) {
			t.Errorf("%s: got the reason %q, want one with %q", c.expr, got, c.reason)
		} else if c.reads != "" {
			expectReads(t, w, id, c.reads)
		}
	}
	expectReads(t, w, local.ID(), `{"Hidden":{"One":3}}`)
	must(t, w.SetTarget(t.Context(), untyped.ID()))
	if w.Hello.Unavailable != "" {
		t.Errorf("%s is unavailable: %s", untyped.ID(), w.Hello.Unavailable)
	}

	binary := m.build(r)
	const decodesShared = "out *Shared) {"
	both := m.symbols(".:Shared", "First", "Second")
	if n := strings.Count(binary.GeneratedCode(both...), decodesShared); n != 1 {
		t.Errorf("two targets have %d functions that decode Shared, want 1", n)
	}
	code := binary.GeneratedCode(both[1])
	if !strings.Contains(code, decodesShared) || strings.Contains(code, "First") {
		t.Errorf("want the code for Second and Shared alone, got\n%s", code)
	}
}
