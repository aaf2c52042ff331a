package discover_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/swap"
)

const moneyModule = `-- types.go --
package shop

import "encoding/json"

type Money struct{ Cents int 'json:"cents"' }
type Other struct{ Name string 'json:"name"' }

type Order struct{ Lines map[string][]*Line 'json:"lines"' }
type Line struct{ Price Money 'json:"price"' }
type Hides struct{ Price Money 'json:"-"' }
type Page[T any] struct{ Items []T 'json:"items"' }

var _, _ = Page[Money]{}, Page[Other]{}

type Priced interface{ Total() int }
type Cart struct{ Item Priced 'json:"item"' }

func (Line) Total() int { return 0 }

type Open struct{ Extra any 'json:"extra"' }
type envelope struct{ Data any 'json:"data"' }
type notice struct{ Data any 'json:"data"' }

var _, _ = envelope{Money{}}, notice{Other{}}

type Wallet struct{ balance Money }

func (w Wallet) MarshalJSON() ([]byte, error) { return json.Marshal(w.balance) } // listed

type Label struct{ text string }

func (l Label) MarshalJSON() ([]byte, error) { return json.Marshal(l.text) } // for Label
-- calls.go --
package shop

import (
	"encoding/json"
	"io"
)

func static(w io.Writer, data []byte) {
	json.Marshal(Order{})  // listed
	json.Marshal(Wallet{}) // listed
	json.Marshal(Cart{})   // listed
	json.Marshal(Hides{})
	json.Marshal(Label{}) // for Label
	json.Unmarshal(data, new([]Money)) // listed
	json.Unmarshal(data, new(map[string]any))
	json.Marshal(map[string]any{"a": Money{}}) // listed
	json.Marshal(map[string]any{"a": Other{}})
	json.Marshal(envelope{}) // listed
	json.Marshal(notice{})
	json.Marshal(Open{}) // listed
	encoder := json.NewEncoder(w)
	encoder.Encode(Money{}) // listed
	withMoney(Money{})
	withOther(Other{})
	Exported(Other{})
	asValue(Other{})
	generic[Other](data)
	Generic[Other](data)
}

func withMoney(v any) { json.Marshal(v) } // listed
func withOther(v any) { json.Marshal(v) }
func Exported(v any)  { json.Marshal(v) } // listed
func asValue(v any)   { json.Marshal(v) } // listed

var callback = asValue
var unmarshal = json.Unmarshal // listed

func generic[T any](data []byte) { json.Unmarshal(data, new(T)) }
func Generic[T any](data []byte) { json.Unmarshal(data, new(T)) } // listed

func fromDependency(c interface{ Value(any) any }) { json.Marshal(c.Value(0)) } // listed

func filledElsewhere() {
	fields := map[string]any{}
	fill(fields)
	json.Marshal(fields) // listed
}

func fill(fields map[string]any) { fields["a"] = Money{} }

func behindInterface(r io.Reader) interface{ Decode(any) error } { return json.NewDecoder(r) } // listed

func seenInTests() { json.Marshal(Other{}) } // recorded
-- calls_test.go --
package shop

import "encoding/json"

var _, _ = json.Marshal(Money{})
`

func TestContaining(t *testing.T) {
	f := find(t, moneyModule)
	got := lists.Map(f.Containing(f.typeNamed("shop.Money")), func(t *discover.Type) string { return short(t.Name) })
	want := []string{
		"shop.Cart", "shop.Line", "shop.Money", "shop.Order", "shop.Page[shop.Money]", "shop.Wallet", "shop.envelope",
	}
	if !cmp.Equal(want, got) {
		t.Errorf("types (-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestCallsOn(t *testing.T) {
	f := find(t, moneyModule)
	money := f.typeNamed("shop.Money")
	f.wantCallsOn([]*discover.Type{money}, "listed")
	f.wantCallsOn([]*discover.Type{money, f.typeNamed("shop.Label")}, "listed", "for Label")
	f.wantCallsOn(nil)

	seen := f.linesMarked("recorded")[0]
	f.Recorded(record.Type{Name: "example.com/shop.Line"}, record.Caller{Package: "example.com/shop", File: seen.Path, Line: seen.Line})
	f.wantCallsOn([]*discover.Type{money}, "listed", "recorded")
}

func (f *fixture) wantCallsOn(types []*discover.Type, marks ...string) {
	f.t.Helper()
	want := f.linesMarked(marks...)
	if got := f.CallsOn(types); !cmp.Equal(want, got) {
		f.t.Errorf("calls marked %q (-want +got):\n%s", marks, cmp.Diff(want, got))
	}
}

// linesMarked returns the lines of moneyModule that end in one of the comments.
func (f *fixture) linesMarked(marks ...string) []swap.Place {
	var places []swap.Place
	for _, name := range []string{"calls.go", "types.go"} {
		path := filepath.Join(f.dir, name)
		for i, line := range strings.Split(read(f.t, path), "\n") {
			for _, mark := range marks {
				if strings.HasSuffix(line, "// "+mark) {
					places = append(places, swap.Place{Path: path, Line: i + 1})
				}
			}
		}
	}
	return places
}
