package otio

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

func spec(t *testing.T, name string) workload.Spec {
	t.Helper()
	specs := Specs()
	i := slices.IndexFunc(specs, func(s workload.Spec) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("no workload %s", name)
	}
	return specs[i]
}

// generated returns the document of a workload that has one.
func generated(t *testing.T, name string, seed uint64) []byte {
	t.Helper()
	s := spec(t, name)
	docs := slices.Collect(s.Documents(seed, s.Defaults()))
	if len(docs) != 1 {
		t.Fatalf("%s has %d documents, want 1", name, len(docs))
	}
	return docs[0]
}

func roundTrip(t *testing.T, doc []byte, target any) []byte {
	t.Helper()
	if err := json.Unmarshal(doc, target); err != nil {
		t.Fatal(err)
	}
	out, err := json.Marshal(target)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestSizes(t *testing.T) {
	for _, want := range []struct {
		name              string
		documents         int
		indented, compact float64
	}{
		{"otio/small", 1, 36e3, 19e3},
		{"otio/medium", 1, 356e3, 184e3},
		{"otio/standard", 1, 887e3, 458e3},
		{"otio/large", 1, 3.2e6, 1.6e6},
		{"otio/xlarge", 1, 16e6, 8e6},
		{"otio/files", 20, 78e6, 41e6},
		{"otio/nested", 1, 356e3, 184e3},
	} {
		t.Run(want.name, func(t *testing.T) {
			s := spec(t, want.name)
			var indented, compact float64
			var buf bytes.Buffer
			distinct := map[[sha256.Size]byte]bool{}
			for doc := range s.Documents(1, s.Defaults()) {
				buf.Reset()
				if err := json.Indent(&buf, doc, "", workload.Indent); err != nil {
					t.Fatal(err)
				}
				indented += float64(buf.Len())
				compact += float64(len(doc))
				distinct[sha256.Sum256(doc)] = true
			}
			if len(distinct) != want.documents {
				t.Errorf("%d distinct documents, want %d", len(distinct), want.documents)
			}
			within(t, "indented size", indented, want.indented, 0.15)
			within(t, "compact size", compact, want.compact, 0.15)
			within(t, "estimate", s.Bytes(s.Defaults()), compact, 0.03)
		})
	}
}

func within(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got/want-1) > tolerance {
		t.Errorf("%s is %.0f, want within %.0f%% of %.0f", what, got, 100*tolerance, want)
	}
}

func TestParamsShapeTheTimeline(t *testing.T) {
	var got []string
	for doc := range spec(t, "otio/small").Documents(1, workload.Params{"video": 2, "audio": 1, "clips": 3}) {
		var timeline Timeline
		roundTrip(t, doc, &timeline)
		for _, track := range timeline.Tracks.Children {
			got = append(got, fmt.Sprint(track.Kind, len(track.Children)))
			if n := len(track.Children[0].Metadata); n != 7 {
				t.Errorf("a clip has %d metadata values, want 7", n)
			}
		}
	}
	if want := []string{"Video3", "Video3", "Audio3"}; !slices.Equal(got, want) {
		t.Errorf("tracks are %v, want %v", got, want)
	}
}

func TestFilesTakeTheSizesInTurn(t *testing.T) {
	s, p := spec(t, "otio/files"), workload.Params{"count": 7}
	var clips []int
	total := 0
	for doc := range s.Documents(1, p) {
		clips = append(clips, bytes.Count(doc, []byte(`"Clip.1"`)))
		total += len(doc)
	}
	if want := []int{20, 200, 500, 1800, 9000, 20, 200}; !slices.Equal(clips, want) {
		t.Errorf("clips per file are %v, want %v", clips, want)
	}
	within(t, "estimate", s.Bytes(p), float64(total), 0.01)
}

// If these hashes change, new figures cannot be compared with published ones.
func TestSeedDecidesTheBytes(t *testing.T) {
	for name, want := range map[string]string{
		"otio/medium": "6c12f646db5e61873f9e0d6a2510f10a8279b628ecf7d92d17b411e026b060ed",
		"otio/time":   "7fd1f00adef01b15046d8078c5f529bc5069f081737c04bf1fd1ed0fb0aada87",
	} {
		doc := generated(t, name, 1)
		if got := fmt.Sprintf("%x", sha256.Sum256(doc)); got != want {
			t.Errorf("%s has hash %s, want %s", name, got, want)
		}
		if bytes.Equal(doc, generated(t, name, 2)) {
			t.Errorf("%s is the same for two seeds", name)
		}
	}
}

func TestRoundTripGivesTheSameBytes(t *testing.T) {
	for name, target := range map[string]any{
		"otio/medium": new(Timeline),
		"otio/nested": new(NestedTimeline),
		"otio/time":   new(NestedTime),
	} {
		if got, want := fmt.Sprintf("%T", target), "*otio."+spec(t, name).Type; got != want {
			t.Errorf("%s: testing %s, but its target is %s", name, got, want)
		}
		if doc := generated(t, name, 1); !bytes.Equal(roundTrip(t, doc, target), doc) {
			t.Errorf("%s changed in a round trip", name)
		}
	}
}

func TestNestedHasTheDocumentOfMedium(t *testing.T) {
	if !bytes.Equal(generated(t, "otio/nested", 7), generated(t, "otio/medium", 7)) {
		t.Error("the documents differ, so the workloads differ in more than marshalers")
	}
}
