package audit

import (
	"maps"
	"testing"

	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func TestAMixHasEachSizeAsTheTestsDid(t *testing.T) {
	type countBySize = map[int]int
	tests := []struct {
		name      string
		calls     countBySize
		kept      []int
		want      countBySize
		wantBytes int64
	}{
		{"one size", countBySize{10: 3}, []int{10}, countBySize{10: 64}, 30},
		{"a rare small document", countBySize{10: 1, 100_000: 50}, []int{10, 100_000}, countBySize{100_000: 11}, 5_000_000},
		{"many small ones", countBySize{10: 500, 100_000: 11}, []int{10, 100_000}, countBySize{10: 500, 100_000: 11}, 1_105_000},
		{"a rare large one", countBySize{100: 6400, 1000: 100}, []int{100, 1000}, countBySize{100: 64, 1000: 1}, 740_000},
		{"too many small ones", countBySize{10: 50_000, 100_000: 11}, []int{10, 100_000}, countBySize{100_000: 11}, 1_100_000},
		{"a size of which none was kept", countBySize{10: 3, 5000: 9}, []int{10}, countBySize{10: 64}, 30},
		{"a size that only parts of documents have", countBySize{}, []int{10}, countBySize{}, 0},
	}
	for _, test := range tests {
		recorded := map[recorder.SizeClass]int64{}
		for size, calls := range test.calls {
			recorded[recorder.ClassOfSize(size)] = int64(size * calls)
		}
		var kept []sample.Document
		for _, size := range test.kept {
			kept = append(kept, sample.Document{Data: make([]byte, size)})
		}
		usage := Usage{bytesBySize: map[result.Op]map[recorder.SizeClass]int64{decode: recorded}}

		mix := usage.Mix(decode, kept)
		got := countBySize{}
		for _, d := range mix.Documents {
			got[len(d.Data)]++
		}
		if !maps.Equal(got, test.want) || mix.Bytes != test.wantBytes {
			t.Errorf("%s: got %v for %d bytes, want %v for %d", test.name, got, mix.Bytes, test.want, test.wantBytes)
		}
	}
}
