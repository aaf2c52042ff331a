package discover_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/target"
)

// wantRelations compares a line for each thing that is found for a type in the module's root package.
func (f *fixture) wantRelations(expr string, want ...string) {
	f.t.Helper()
	symbol, err := f.builder.Resolver(f.dir).Type(f.t.Context(), target.Spec{Expr: expr})
	must(f.t, err)
	code, err := f.builder.TargetAndModuleCode(f.t.Context(), symbol)
	must(f.t, err)
	survey, err := f.builder.Survey(f.t.Context(), code, symbol, true)
	must(f.t, err)
	got := describeRelations(survey.Relations)
	slices.Sort(want)
	if !cmp.Equal(want, got) {
		f.t.Errorf("%s (-want +got):\n%s", expr, cmp.Diff(want, got))
	}
}

func describeRelations(relations discover.Relations) []string {
	var lines []string
	for _, r := range relations.Types {
		line := r.Name
		for i, isSo := range []bool{r.Implements, r.Apart, r.Variant.Decoded, r.Variant.Encoded, r.Variant.ByValue} {
			if isSo {
				line += " " + []string{"implements", "apart", "decoded", "encoded", "by-value"}[i]
			}
		}
		lines = append(lines, line)
	}
	for _, name := range relations.Incomplete {
		lines = append(lines, "incomplete "+name)
	}
	for _, name := range relations.Unprobed {
		lines = append(lines, "unprobed "+name)
	}
	slices.Sort(lines)
	return lines
}

func TestImplementations(t *testing.T) {
	f := open(t, `
-- shop.go --
package shop

type Payment interface{ Pay() }
type Brand interface{ brand() }
type card struct{ Brand Brand }
type Cash struct{}
type Token[T any] struct{ ID T }
type visa string

func (card) Pay()     {}
func (*Cash) Pay()    {}
func (Token[T]) Pay() {}
func (visa) brand()   {}

var _ Payment = Token[int]{}

type Order struct{ Payments map[string][]Payment }
type List[T any] struct{ Items []T }
type Plain struct {
	Skipped Payment 'json:"-"'
	hidden  Payment
	Any     any
}
type Open struct {
	Err  error
	Hook interface{ Run() }
}
type Tool interface{ Use() }
type Kit struct{ Tool Tool }
-- gift/gift.go --
package gift

type Voucher struct{}

func (Voucher) Pay()          {}
func (Voucher) Error() string { return "" }
-- cmd/main.go --
package main

type saw struct{}

func (saw) Use() {}
func main()      {}
`)
	f.wantRelations("Order", "shop.card implements", "shop.Cash implements", "shop.Token[int] implements",
		"shop.visa implements", "gift.Voucher implements apart")
	f.wantRelations("[]List[Brand]", "shop.visa implements")
	f.wantRelations("Plain")
	f.wantRelations("Open", "incomplete interface{Run() ()}")
	f.wantRelations("Kit", "incomplete shop.Tool")
}

func TestVariants(t *testing.T) {
	f := open(t, `
-- shop.go --
package shop

import (
	"encoding/json"
	"time"
)

func read(data []byte, v any) error { return json.Unmarshal(data, v) }

type Unrelated struct{ N int }

var _ = read(nil, &Unrelated{})
var _ Maybe[Unrelated]

type Maybe[T any] struct{ value T }

func (m Maybe[T]) MarshalJSON() ([]byte, error)     { return json.Marshal(m.value) }
func (m *Maybe[T]) UnmarshalJSON(data []byte) error { return read(data, &m.value) }

type Price struct{ Amount Maybe[float32] }
type Offer struct{ Price Maybe[Price] }

type Event interface{ event() }
type Sold struct{ N int }

func (*Sold) event() {}

type Log struct{ last Event }

func (l Log) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind  string
		Event Event
	}{"sold", l.last})
}

func (l *Log) UnmarshalJSON(data []byte) error {
	var head struct{ Kind string }
	return read(data, &head)
}

type State int

func (s State) MarshalJSON() ([]byte, error) { return json.Marshal([]string{"open", "shut"}[s]) }

type Dated struct{ At time.Time }

func (d Dated) MarshalJSON() ([]byte, error) {
	type plain Dated
	return json.Marshal(struct {
		plain
		Now time.Time
	}{plain(d), time.Now()})
}

type Box struct{ content any }

var _ = Box{content: &Sold{}}

func (b Box) MarshalJSON() ([]byte, error) { return json.Marshal(b.content) }
`)
	f.wantRelations("Offer", "shop.Price decoded encoded by-value", "float32 decoded encoded by-value")
	f.wantRelations("Log", "shop.Sold encoded", "shop.Log.UnmarshalJSON.head decoded")
	f.wantRelations("State")
	f.wantRelations("Dated")
	f.wantRelations("Box", "shop.Sold encoded", "unprobed any")
}
