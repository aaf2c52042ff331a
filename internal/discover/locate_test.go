package discover_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/discover"
)

const ordersModule = `-- shop.go --
package shop

import "image"

type Order struct {
	ID    int 'json:"id,omitempty,string"'
	Lines []*Line 'json:"lines"'
	ByKey map[string]Line 'json:"a/b"'
	Meta  struct{ Note string }
	Area  image.Rectangle
	image.Point
	*Base
	Other
	Custom Custom
	Page   Page[Line]
	secret int
	Level  Level 'json:",string"'
	Parent *Order
}
type Line struct{ Price float64 'json:"price"'; Tax *Tax }
type Tax struct{}
type Base struct {
	Shadowed int 'json:"id"'
	Winner   int 'json:"Name"'
	Tie      int
}
type Other struct{ Name, Tie int }
type Custom struct{ Line Line }
type Page[T any] struct{ Items []T }
type Level int

func (*Custom) UnmarshalJSON([]byte) error { type alias Line; return nil }
func (Level) MarshalText() ([]byte, error) { return nil, nil }
`

func describe(f discover.Field) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %s:%d %s", short(f.Type), f.Field, f.File, f.Line, f.Options))
}

func TestLocate(t *testing.T) {
	f := find(t, ordersModule)
	for pointer, want := range map[string]string{
		"":                    "shop.Order  shop.go:5",
		"/unknown/id":         "shop.Order  shop.go:5",
		"/id":                 "shop.Order ID shop.go:6 omitempty,string",
		"/LINES":              "shop.Order Lines shop.go:7",
		"/lines/12/price":     "shop.Line Price shop.go:20",
		"/lines/*/price/x":    "shop.Line Price shop.go:20",
		"/lines/0/unknown":    "shop.Order Lines shop.go:7",
		"/lines/key/price":    "shop.Order Lines shop.go:7",
		"/a~1b/any key/price": "shop.Line Price shop.go:20",
		"/Meta/Note":          "shop.Order Meta.Note shop.go:9",
		"/Area/Min/X":         "shop.Order Area shop.go:10",
		"/X":                  "shop.Order Point shop.go:11",
		"/Name":               "shop.Base Winner shop.go:24",
		"/Base":               "shop.Order Base shop.go:12",
		"/Shadowed":           "shop.Base Shadowed shop.go:23",
		"/Tie":                "shop.Base Tie shop.go:25",
		"/secret":             "shop.Order secret shop.go:16",
		"/Custom/other":       "shop.Order Custom shop.go:14",
		"/Custom/Line":        "shop.Custom Line shop.go:28",
		"/Page/Items/0":       "shop.Page Items shop.go:29",
		"/Page/Items/0/price": "shop.Line Price shop.go:20",
	} {
		got := describe(f.Locate(f.typeNamed("shop.Order"), pointer))
		if got != want {
			t.Errorf("%q: got %q, want %q", pointer, got, want)
		}
	}

	got := describe(f.Locate(f.typeNamed("shop.alias"), "/price"))
	if got != "shop.Line Price shop.go:20" {
		t.Errorf("a field of alias is at %q, want it in Line", got)
	}
}

func TestParts(t *testing.T) {
	f := find(t, ordersModule)
	const document = `{
		"lines": [{"Tax": {}}, null, {"price": 3}, {"price": 4}],
		"a/b": {"k": {"Tax": null}},
		"custom": {"Line": {}},
		"Level": "1",
		"Parent": {"Page": {"Items": {"not": "a list"}}},
		"unknown": {}
	}`
	var got []string
	for _, part := range f.Parts(f.typeNamed("shop.Order"), []byte(document)) {
		got = append(got, fmt.Sprintf("%s %s %s", part.Pointer, short(part.Type.Name), part.Data))
	}
	want := []string{
		`/lines/0 shop.Line {"Tax": {}}`,
		`/lines/0/Tax shop.Tax {}`,
		`/lines/2 shop.Line {"price": 3}`,
		`/a~1b/k shop.Line {"Tax": null}`,
		`/custom shop.Custom {"Line": {}}`,
		`/Parent/Page shop.Page[shop.Line] {"Items": {"not": "a list"}}`,
	}
	if !cmp.Equal(want, got) {
		t.Errorf("parts (-want +got):\n%s", cmp.Diff(want, got))
	}
	if f.Parts(f.typeNamed("shop.Order"), []byte(`{"lines": [{}`)) != nil {
		t.Error("a broken document has parts")
	}
}
