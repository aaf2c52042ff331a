package dump

import (
	"bytes"
	"strings"
	"testing"
)

// A dump that follows another must come out as if it had not, wherever the two differ.
func TestDumpLikeEqualsDumpWhateverIsKnown(t *testing.T) {
	type record struct {
		Name   string
		hidden []int
		Extra  any
	}
	shared := new(1)
	values := []any{
		nil, "", "a", "ab", "b", []byte("a"), 1, 12, strings.Repeat("long", 1<<19),
		[]int(nil), []int{}, []int{1}, []int{1, 2}, []int{1, 3}, [][]int{{1}, {2}}, [][]int{{1, 2}}, [][]int{{1, 2}, {}},
		map[string]int{"a": 1}, map[string]int{"a": 1, "b": 2}, map[int]any{1: map[int]any{2: 3, 4: 5}, 6: nil},
		record{}, record{Name: "a"}, record{hidden: []int{1}}, record{Extra: record{}},
		[]*int{shared, shared}, []*int{shared, new(1)},
	}
	var d Dumper
	for i, first := range values {
		known := d.DumpLike(&first, nil)
		for j, second := range values {
			got := d.DumpLike(&second, known)
			if !bytes.Equal(got, new(Dumper).Dump(&second)) {
				t.Errorf("value %d, following value %d: got %.100s", j, i, got.Show(100))
			}
			if isKnown := &got[0] == &known[0]; isKnown != (i == j) {
				t.Errorf("value %d, following value %d: having the same memory is %t", j, i, isKnown)
			}
		}
		if !bytes.Equal(known, new(Dumper).Dump(&first)) {
			t.Errorf("the dump of value %d was overwritten", i)
		}
	}
}
