package discover_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestWhichUndeclaredTypesAreAdded(t *testing.T) {
	const start = `-- shop.go --
package shop

import (
	"encoding/json"
	"time"
)

var _ time.Time

func write(v any) { json.Marshal(v) }
`
	for _, test := range []struct {
		name, code string
		want       []string
	}{
		{
			"through a wrapper",
			`func F(d time.Duration, sum *[4]byte, text string, raw json.RawMessage) { write(d); write(sum); write(text); write(raw) }`,
			[]string{"[4]uint8 [encode]", "time.Duration [encode]"},
		},
		{
			"in the direction of each call",
			`func F(a []int, b map[string]int) { write(a); json.Unmarshal(nil, &a); json.Unmarshal(nil, &b) }`,
			[]string{"[]int [decode encode]", "map[string]int [decode]"},
		},
		{
			"a list of a declared type",
			`type Order struct{ ID int }
			func F(orders []Order) { write(orders) }`,
			[]string{"[]shop.Order [encode]", "shop.Order []"},
		},
		{
			"only the elements of a literal",
			`func F(names []string, err error) {
				write(map[string]any{"names": names, "error": err})
				write(map[string]string{"a": "b"})
				write([]time.Duration{1})
			}`,
			[]string{"[]string [encode]", "error [encode]", "time.Duration [encode]"},
		},
		{
			"in fields",
			`type Reply struct {
				Data any 'json:"data"'
				Err  error
			}
			func F(d time.Duration) Reply { return Reply{Data: d} }`,
			[]string{"error [encode]", "shop.Reply []", "time.Duration [encode]"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := find(t, start+test.code)
			f.AddUndeclaredTypes([]result.Op{wire.Decode, wire.Encode})
			var got []string
			for _, added := range f.Types() {
				got = append(got, fmt.Sprint(short(added.Name), " ", added.OnlyOps))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("types (-want +got):\n%s", diff)
			}
		})
	}
}
