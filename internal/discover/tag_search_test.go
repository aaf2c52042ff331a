package discover_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

func parseCandidate(t testing.TB, id string) catalog.Candidate {
	t.Helper()
	c, err := catalog.Parse(id)
	must(t, err)
	return c
}

func (f *fixture) tagEdits(id string, selection swap.Selection) []swap.TagEdit {
	f.t.Helper()
	if f.code == nil {
		var err error
		f.code, err = f.builder.ModuleCode(f.t.Context())
		must(f.t, err)
	}
	return f.builder.TagEdits(f.t.Context(), f.code, parseCandidate(f.t, id), selection)
}

// apply makes edits in the files.
func (f *fixture) apply(edits []swap.TagEdit) {
	f.t.Helper()
	for _, inFile := range lists.GroupBy(edits, func(edit swap.TagEdit) string { return edit.Path }) {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, inFile[0].Path, nil, parser.ParseComments)
		must(f.t, err)
		for _, edit := range inFile {
			pos := file.FileStart + token.Pos(edit.Offset)
			var innermost *ast.Field
			for n := range ast.Preorder(file) {
				if field, ok := n.(*ast.Field); ok && field.Pos() <= pos && pos < field.Type.End() {
					innermost = field
				}
			}
			innermost.Tag = &ast.BasicLit{Kind: token.STRING, Value: edit.Literal}
		}
		var edited bytes.Buffer
		must(f.t, format.Node(&edited, files, file))
		must(f.t, os.WriteFile(inFile[0].Path, edited.Bytes(), 0o644))
	}
}

// wantEdits compares the place and the literal of each edit, with ' for a backquote.
func wantEdits(t *testing.T, edits []swap.TagEdit, want ...string) {
	t.Helper()
	var got []string
	for _, edit := range edits {
		text := fmt.Sprintf("%s %s.%s %s", edit.File, short(edit.Type), edit.Field, edit.Literal)
		got = append(got, strings.TrimSpace(strings.ReplaceAll(text, "`", "'")))
	}
	if !cmp.Equal(want, got) {
		t.Errorf("edits (-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestOmitEmptyStaysIfTheCodeLooksForIt(t *testing.T) {
	const order = `-- shop.go --
package shop

type Order struct {
	Count int     'json:"count,omitempty"'
	Note  *string 'json:"note,omitempty"'
}
`
	const reader = `
package shop

import (
	"reflect"
	"strings"
)

func isOptional(f reflect.StructField) bool { return strings.HasSuffix(f.Tag.Get("json"), ",omitempty") }
`
	wantEdits(t, open(t, order+"-- schema.go --"+reader).tagEdits("jsonv2", swap.Selection{}),
		`shop.go shop.Order.Count 'json:"count,omitempty,omitzero"'`,
	)
	// A test that reads tags fails by itself.
	wantEdits(t, open(t, order+"-- schema_test.go --"+reader).tagEdits("jsonv2", swap.Selection{}),
		`shop.go shop.Order.Count 'json:"count,omitzero"'`,
		`shop.go shop.Order.Note 'json:"note,omitzero"'`,
	)
}

func TestAnEditKeepsTheRestOfATag(t *testing.T) {
	f := open(t, `-- shop.go --
package shop

type Order struct {
	A int 'db:"a,omitempty"  json:"a,omitempty" xml:"json:"'
	B int "json:\"b,omitempty\""
	C int 'db:"c" json:"," xml:"c"'
	D int 'json:","'
	header 'db:"-"'
	footer 'not a tag'
}

type header map[string]string
type footer []string
`)
	wantEdits(t, f.tagEdits("jsonv2", swap.Selection{}),
		`shop.go shop.Order.A 'db:"a,omitempty"  json:"a,omitzero" xml:"json:"'`,
		`shop.go shop.Order.B "json:\"b,omitzero\""`,
		`shop.go shop.Order.C 'db:"c" xml:"c"'`,
		`shop.go shop.Order.D`,
		`shop.go shop.Order.header 'db:"-" json:"-"'`,
	)
}

func TestOnlyStructsThatJSONReadsAreEdited(t *testing.T) {
	f := open(t, `-- shop.go --
package shop

import "encoding/json"

type Order struct {
	Secret  secret
	Price   Price
	Shape   Shape
	Ignored ignored 'json:"-"'
}

type Page[T any] struct {
	Item  T   'json:"item,omitempty"'
	Next  *T  'json:"next,omitempty"'
	Total int 'json:"total,omitempty"'
}

type Shape interface{ Area() int }
type circle struct{ radius int }

func (circle) Area() int { return 0 }

type secret struct{ key string }
type ignored struct{ key string }
type server struct{ header }
type header map[string]string

type Price struct{ cents int }

func (p Price) MarshalJSON() ([]byte, error) { return json.Marshal(struct{ Cents int; header }{Cents: p.cents}) }
func (p *Price) UnmarshalJSON([]byte) error  { return nil }
-- shop_test.go --
package shop

type reply struct{ N int 'json:"n,omitempty"' }
`)
	wantEdits(t, f.tagEdits("jsonv2", swap.Selection{}),
		`shop.go shop.Page.Total 'json:"total,omitzero"'`,
		`shop.go shop.circle.radius 'json:"-"'`,
		`shop.go shop.secret.key 'json:"-"'`,
		`shop.go shop.Price.MarshalJSON.struct.header 'json:"-"'`,
	)
}

const identicalStructs = `-- go.mod --
module example.com/shop

go 1.24

require example.com/api v0.0.0

replace example.com/api => ./api
-- api/go.mod --
module example.com/api
-- api/api.go --
package api

type Request struct {
	Limit struct{ Max int 'json:"max,omitempty"' }
}
-- shop.go --
package shop

import "example.com/api"

var _ = api.Request{Limit: struct{ Max int 'json:"max,omitempty"' }{}}

type Order struct {
	Meta struct{ Rank Rank 'json:"rank,omitempty"' }
	inner
}

type Rank int

type inner struct {
	Name   string
	hidden struct{ Size int 'json:"size,omitempty"' }
}

var other struct{ Size []int 'json:"size,omitempty"' }
-- generated.go --
// Code generated by a tool. DO NOT EDIT.

package shop

type Generated struct{ N int 'json:"n,omitempty"' }
-- shop_test.go --
package shop

var _ = inner{hidden: struct{ Size int 'json:"size,omitempty"' }{}}
var _ = Order{Meta: struct{ Rank Rank 'json:"rank,omitempty"' }{}}
-- internal/store/store.go --
package store

type Row struct {
	Key struct {
		ID   int  'json:"id,omitempty"'
		Live bool 'json:"live,omitempty"'
	} 'json:"-"'
}
-- cmd/main.go --
package main

import "example.com/shop/internal/store"

func main() {
	var row store.Row
	row.Key = struct {
		ID   int  'json:"id,omitempty"'
		Live bool 'json:"live,omitempty"'
	}{}
}
`

func TestIdenticalStructsStayIdentical(t *testing.T) {
	f := open(t, identicalStructs)
	all := f.tagEdits("jsonv2", swap.Selection{})
	key := []string{
		`cmd/main.go shop/cmd.main.struct.ID 'json:"id,omitzero"'`,
		`cmd/main.go shop/cmd.main.struct.Live 'json:"live,omitzero"'`,
		`internal/store/store.go shop/internal/store.Row.Key.ID 'json:"id,omitzero"'`,
		`internal/store/store.go shop/internal/store.Row.Key.Live 'json:"live,omitzero"'`,
	}
	size := []string{
		`shop.go shop.inner.hidden.Size 'json:"size,omitzero"'`,
		`shop_test.go shop.struct.Size 'json:"size,omitzero"'`,
	}
	wantEdits(t, all,
		key[0], key[1],
		`generated.go shop.Generated.N 'json:"n,omitzero"'`,
		key[2], key[3],
		`shop.go shop.Order.Meta.Rank 'json:"rank,omitzero"'`,
		size[0], size[1],
		`shop_test.go shop.struct.Rank 'json:"rank,omitzero"'`,
	)

	t.Run("a patch leaves generated files and what callers may spell out", func(t *testing.T) {
		wantEdits(t, f.tagEdits("jsonv2", swap.Selection{ForMerging: true}), slices.Concat(key, size)...)
	})
	t.Run("a kept place keeps its twins", func(t *testing.T) {
		keep := []swap.Place{{Path: filepath.Join(f.dir, "cmd/main.go"), Line: 8}, {Path: filepath.Join(f.dir, "shop_test.go")}}
		wantEdits(t, f.tagEdits("jsonv2", swap.Selection{ForMerging: true, Keep: keep}), key[1], key[3])
	})
	t.Run("so does a package that is not selected", func(t *testing.T) {
		dirs := []string{f.dir, filepath.Join(f.dir, "cmd")}
		wantEdits(t, f.tagEdits("jsonv2", swap.Selection{ForMerging: true, Dirs: dirs}), size...)
	})

	if testing.Short() {
		return
	}
	f.apply(all)
	vet := exec.CommandContext(t.Context(), "go", "vet", "./...")
	vet.Dir = f.dir
	if output, err := vet.CombinedOutput(); err != nil {
		t.Errorf("the edited code does not compile:\n%s", output)
	}
}

func TestEditsHoldWithOtherBuildTags(t *testing.T) {
	f := open(t, `-- shop.go --
package shop

type Order struct {
	Mode  Mode  'json:"mode,omitempty"'
	Mask  Mask  'json:"mask,omitempty"'
	Count Count 'json:"count,omitempty"'
	Size  int   'json:"size,omitempty"'
	meta  struct{ Rank int 'json:"rank,omitempty"' }
}

type Count int
type Mask Mode
-- plain.go --
//go:build !special

package shop

type Mode int
-- special.go --
//go:build special

package shop

type Mode []string

func (c *Count) IsZero() bool { return *c < 0 }

var _ = Order{meta: struct{ Rank int 'json:"rank,omitempty"' }{}}
`)
	wantEdits(t, f.tagEdits("jsonv2", swap.Selection{}), `shop.go shop.Order.Size 'json:"size,omitzero"'`)
}

func TestOmitEmptyStaysForAnotherLibrary(t *testing.T) {
	f := open(t, `-- go.mod --
module example.com/shop

go 1.24

require github.com/vmihailenco/msgpack/v5 v5.0.0

replace github.com/vmihailenco/msgpack/v5 => ./msgpack
-- msgpack/go.mod --
module github.com/vmihailenco/msgpack/v5
-- msgpack/msgpack.go --
package msgpack
-- shop.go --
package shop

import _ "github.com/vmihailenco/msgpack/v5"

type Order struct {
	Count int      'json:"count,omitempty"'
	Note  *string  'json:"note,omitempty"'
	Empty struct{} 'json:"empty,omitempty"'
}
`)
	wantEdits(t, f.tagEdits("jsonv2", swap.Selection{}), `shop.go shop.Order.Count 'json:"count,omitempty,omitzero"'`)
}

func TestOmitEmptyIsAddedForLibrariesThatIgnoreOmitZero(t *testing.T) {
	f := open(t, `-- shop.go --
package shop

import "time"

type Order struct {
	Count int        'json:"count,omitzero"'
	Name  string     'json:"name,omitzero"'
	Due   *time.Time 'json:"due,omitzero"'
	At    time.Time  'json:"at,omitzero"'
	Lines []int      'json:"lines,omitzero"'
	Limit Limit      'json:"limit,omitzero"'
	Both  int        'json:"both,omitzero,omitempty"'
}

type Limit int

func (l Limit) IsZero() bool { return l < 0 }
`)
	for _, id := range []string{"jsoniter/compat", "segmentio", "jettison"} {
		wantEdits(t, f.tagEdits(id, swap.Selection{}),
			`shop.go shop.Order.Count 'json:"count,omitempty,omitzero"'`,
			`shop.go shop.Order.Name 'json:"name,omitempty,omitzero"'`,
			`shop.go shop.Order.Due 'json:"due,omitempty,omitzero"'`,
		)
	}
	for _, id := range []string{"std", "goccy", "sonic", "easyjson"} {
		wantEdits(t, f.tagEdits(id, swap.Selection{}))
	}
}

func TestATargetIsEditedInCodeThatCallsNoLibrary(t *testing.T) {
	f := open(t, `-- shop.go --
package shop

type Order struct{ Names }
type Other struct{ Names }
type Names []string
`)
	spec, err := target.Parse("Order")
	must(t, err)
	symbol, err := f.builder.Resolver(f.dir).Type(t.Context(), spec)
	must(t, err)
	f.code, err = f.builder.TargetCode(t.Context(), symbol)
	must(t, err)
	edits := f.tagEdits("jsonv2", swap.Selection{})
	wantEdits(t, edits, `shop.go shop.Order.Names 'json:"Names"'`)
	if made := f.builder.EditTags(t.Context(), f.code, edits).TagEdits(); len(made) != 1 {
		t.Errorf("the switch makes the edits %v, want one", made)
	}
}
