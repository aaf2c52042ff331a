// Package otio has the workloads of large documents: video edits in the
// OpenTimelineIO format. A timeline has tracks, and each track has clips.
//
// There are two sets of types for the same documents. [Timeline] is made of plain
// structs, which leave all the work to the library. [NestedTimeline] models the
// format in full, where the key OTIO_SCHEMA says which type an object has. Each of
// its types has marshalers that call encoding/json, so those calls nest. Comparing
// the two shows what such marshalers cost.
package otio

import (
	"iter"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	small := size{video: 1, audio: 1, clips: 10}
	medium := size{video: 2, audio: 2, clips: 50}
	standard := size{video: 3, audio: 2, clips: 100}
	large := size{video: 5, audio: 4, clips: 200}
	xlarge := size{video: 10, audio: 8, clips: 500}

	streamed := timelineSpec("otio/xlarge", "a timeline of 9,000 clips, also read as a stream", xlarge)
	streamed.Ops = []wire.Op{wire.Decode, wire.Encode, wire.StreamDecode}

	nested := timelineSpec("otio/nested", "the medium timeline, through marshalers that call encoding/json", medium)
	nested.Type = "NestedTimeline"

	return []workload.Spec{
		withCPP(timelineSpec("otio/small", "a timeline of 20 clips", small)),
		withCPP(timelineSpec("otio/medium", "a timeline of 200 clips", medium)),
		withCPP(timelineSpec("otio/standard", "a timeline of 500 clips", standard)),
		withCPP(timelineSpec("otio/large", "a timeline of 1,800 clips", large)),
		withCPP(streamed),
		withCPP(filesSpec(small, medium, standard, large, xlarge)),
		nested,
		{
			Name:      "otio/time",
			Summary:   "one rational time, through marshalers that call encoding/json",
			Type:      "NestedTime",
			Documents: timeDocuments,
		},
	}
}

// withCPP adds the C++ libraries to a workload. They are measured both on filling
// structs and on building untyped trees.
func withCPP(s workload.Spec) workload.Spec {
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
				timeline := newGenerator(seed, 0).timeline(sizeOf(p))
				yield(mustMarshal(timeline))
			}
		},
	}
}

// filesSpec returns the workload of many timelines, which cycle through the sizes.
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
				files := p["count"] / len(sizes)
				if i < p["count"]%len(sizes) {
					files++
				}
				total += float64(files) * s.bytes()
			}
			return total
		},
		Documents: func(seed uint64, p workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				for i := range p["count"] {
					timeline := newGenerator(seed, i).timeline(sizes[i%len(sizes)])
					if !yield(mustMarshal(timeline)) {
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
		frames := 100_000 + newGenerator(seed, 0).IntN(900_000)
		yield(mustMarshal(rationalTime(frames, 24)))
	}
}

func sizeOf(p workload.Params) size {
	return size{video: p["video"], audio: p["audio"], clips: p["clips"]}
}

// bytes estimates the length of a compact timeline. It uses floats because the user
// may ask for a size that would overflow an int.
func (s size) bytes() float64 {
	const (
		timelineBytes = 280
		trackBytes    = 115
		clipBytes     = 846
	)
	tracks := float64(s.video) + float64(s.audio)
	return timelineBytes + tracks*(trackBytes+clipBytes*float64(s.clips))
}
