package audit

import (
	"slices"
	"testing"
)

func TestBusiest(t *testing.T) {
	tests := []struct {
		name        string
		bytes, want []int64
	}{
		{"the busiest come first", []int64{20, 50, 30}, []int64{50, 30, 20}},
		{"nine tenths of the work are enough", []int64{10, 60, 30}, []int64{60, 30}},
		{"a little less is not", []int64{11, 60, 29}, []int64{60, 29, 11}},
		{"five types are the most", []int64{11, 12, 13, 14, 15, 16, 17}, []int64{17, 16, 15, 14, 13}},
		{"without work there is nothing to time", []int64{0, 0}, nil},
		{"no types", nil, nil},
	}
	for _, test := range tests {
		types := slices.Clone(test.bytes)
		got := Busiest(types, func(bytes int64) int64 { return bytes })
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
		if !slices.Equal(types, test.bytes) {
			t.Errorf("%s: the caller's types became %v", test.name, types)
		}
	}
}
