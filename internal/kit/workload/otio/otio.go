// Package otio is the workloads of large documents: OpenTimelineIO timelines.
//
// There are two sets of types for the same documents. [Timeline] is plain
// structs, which leave all the work to the library. [NestedTimeline] is the
// polymorphic format, in which every type has marshalers that call
// encoding/json. The difference between them is what such marshalers cost.
package otio

import (
	"iter"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	small, medium, standard := size{1, 1, 10}, size{2, 2, 50}, size{3, 2, 100}
	large, xlarge := size{5, 4, 200}, size{10, 8, 500}

	streamed := timelineSpec("otio/xlarge", "a timeline of 9,000 clips, also read as a stream", xlarge)
	streamed.Ops = []wire.Op{wire.Decode, wire.Encode, wire.StreamDecode}

	nested := timelineSpec("otio/nested", "the medium timeline, through marshalers that call encoding/json", medium)
	nested.Type = "NestedTimeline"

	return []workload.Spec{
		againstCPP(timelineSpec("otio/small", "a timeline of 20 clips", small)),
		againstCPP(timelineSpec("otio/medium", "a timeline of 200 clips", medium)),
		againstCPP(timelineSpec("otio/standard", "a timeline of 500 clips", standard)),
		againstCPP(timelineSpec("otio/large", "a timeline of 1,800 clips", large)),
		againstCPP(streamed),
		againstCPP(filesSpec(small, medium, standard, large, xlarge)),
		nested,
		{
			Name:      "otio/time",
			Summary:   "one rational time, through marshalers that call encoding/json",
			Type:      "NestedTime",
			Documents: timeDocuments,
		},
	}
}

// againstCPP adds the C++ libraries, both filling structs and as trees.
func againstCPP(s workload.Spec) workload.Spec {
	s.Libs = []string{"rapidjson", "nlohmann", "simdjson"}
	s.Tailored = s.Libs
	s.Trees = true
	return s
}

// timelineSpec returns the workload of one timeline, whose size is s by default.
func timelineSpec(name, summary string, s size) workload.Spec {
	return workload.Spec{
		Name:    name,
		Summary: summary,
		Type:    "Timeline",
		Params: []workload.Param{
			{Name: "video", Default: s.video},
			{Name: "audio", Default: s.audio},
			{Name: "clips", Default: s.clips, Least: 1},
		},
		Bytes: func(p workload.Params) float64 { return sizeOf(p).bytes() },
		Documents: func(seed uint64, p workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				yield(document(newGenerator(seed, 0).timeline(sizeOf(p))))
			}
		},
	}
}

// filesSpec returns the workload of many timelines, which take the sizes in turn.
func filesSpec(sizes ...size) workload.Spec {
	return workload.Spec{
		Name:     "otio/files",
		Summary:  "indented timelines of all five sizes",
		Type:     "Timeline",
		Indented: true,
		Params:   []workload.Param{{Name: "count", Default: 20, Least: 1}},
		Bytes: func(p workload.Params) float64 {
			total := 0.0
			for i, s := range sizes {
				n := p["count"] / len(sizes)
				if i < p["count"]%len(sizes) {
					n++
				}
				total += float64(n) * s.bytes()
			}
			return total
		},
		Documents: func(seed uint64, p workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				for i := range p["count"] {
					if !yield(document(newGenerator(seed, i).timeline(sizes[i%len(sizes)]))) {
						return
					}
				}
			}
		},
	}
}

func timeDocuments(seed uint64, _ workload.Params) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		// The value always has six digits, so that the seed does not change the work.
		yield(document(rationalTime(100_000+newGenerator(seed, 0).IntN(900_000), 24)))
	}
}

func sizeOf(p workload.Params) size { return size{p["video"], p["audio"], p["clips"]} }

// bytes estimates the length of a compact timeline. It works in floats because
// it is asked about sizes that are too large to make.
func (s size) bytes() float64 {
	const timeline, track, clip = 280, 115, 846
	return timeline + (float64(s.video)+float64(s.audio))*(track+clip*float64(s.clips))
}
