package image

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type node struct {
	hidden   string
	When     time.Time
	Large    *big.Int
	Empty    []int
	Absent   map[string]int
	Fixed    [2]float32
	Stringer fmt.Stringer
	Tree     any
	Parent   *node
	Children []*node
}

func TestAValueComesBackWhole(t *testing.T) {
	want := &node{
		hidden:   "é\xff",
		When:     time.Date(2026, 3, 5, 1, 2, 3, 4, time.FixedZone("", 3600)),
		Large:    new(big.Int).Lsh(big.NewInt(7), 99),
		Empty:    []int{},
		Fixed:    [2]float32{0.1, -2},
		Stringer: time.Second,
		Tree:     map[string]any{"a": []any{nil, 1.5, json.Number("2"), true}},
	}
	want.Children = []*node{{Parent: want}, nil}

	var got *node
	Restore(Of(&want), &got)
	if !reflect.DeepEqual(got, want) || got == want || got.Children[0].Parent != got {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRandomValues(t *testing.T) {
	type random struct {
		A map[int8][]*string
		B [3]struct{ X, Y uint16 }
		C map[string]map[bool][]byte
		D **int64
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[random]().Draw(t, "value")
		var got random
		Restore(Of(&want), &got)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v", got)
		}
	})
}
