package otio

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
)

// A size is the number of video tracks, of audio tracks, and of clips on each track.
type size struct{ video, audio, clips int }

// A generator makes one document.
type generator struct{ *rand.Rand }

// newGenerator returns the generator for the document with the given index in a workload.
func newGenerator(seed uint64, index int) generator {
	return generator{rand.New(rand.NewPCG(seed, uint64(index)))}
}

func (g generator) timeline(s size) Timeline {
	project := fmt.Sprintf("%s_%04d", g.pick("harbor", "summit", "meadow", "signal"), g.IntN(10_000))
	tracks := make([]Track, 0, s.video+s.audio)
	for i := range s.video {
		tracks = append(tracks, g.track(project, videoMedia(), i+1, s.clips))
	}
	for i := range s.audio {
		tracks = append(tracks, g.track(project, audioMedia(), i+1, s.clips))
	}
	return Timeline{
		Schema:          "Timeline.1",
		Name:            project,
		Metadata:        map[string]any{"project": project, "revision": float64(1 + g.IntN(40))},
		GlobalStartTime: rationalTime(24*60*60, 24),
		Tracks: Stack{
			Schema:   "Stack.1",
			Name:     "tracks",
			Metadata: map[string]any{},
			Enabled:  true,
			Children: tracks,
		},
	}
}

// A mediaType has what differs between video and audio tracks.
type mediaType struct {
	kind, extension string
	codecs          []string
}

func videoMedia() mediaType {
	return mediaType{kind: "Video", extension: "mov", codecs: []string{"ProRes 422 HQ", "ProRes 4444", "DNxHR HQX"}}
}

func audioMedia() mediaType {
	return mediaType{kind: "Audio", extension: "wav", codecs: []string{"PCM 24-bit", "PCM 32-bit float"}}
}

func (g generator) track(project string, m mediaType, number, clips int) Track {
	t := Track{
		Schema:   "Track.1",
		Name:     fmt.Sprintf("%s %d", m.kind, number),
		Metadata: map[string]any{"locked": g.IntN(4) == 0},
		Enabled:  true,
		Kind:     m.kind,
		Children: make([]Clip, clips),
	}
	for i := range t.Children {
		t.Children[i] = g.clip(project, m)
	}
	return t
}

func (g generator) clip(project string, m mediaType) Clip {
	scene := 1 + g.IntN(120)
	take := 1 + g.IntN(12)
	reel := fmt.Sprintf("%c%03d", 'A'+g.IntN(4), 1+g.IntN(200))
	file := fmt.Sprintf("%s_C%03d_%08X.%s", reel, 1+g.IntN(60), g.Uint32(), m.extension)
	url := fmt.Sprintf("file:///mnt/media/projects/%s/originals/day_%02d/%s/%s", project, 1+scene/4, reel, file)
	rate := g.rate()

	// The clip lies within its media, with spare frames at both ends.
	firstFrame := g.IntN(2_000_000)
	spareBefore := g.IntN(240)
	frames := 12 + g.IntN(480)
	spareAfter := g.IntN(240)

	return Clip{
		Schema: "Clip.1",
		Name:   fmt.Sprintf("Scene %03d, take %02d (%s)", scene, take, g.pick("wide", "medium", "close-up", "insert")),
		Metadata: map[string]any{
			"approved": g.IntN(3) > 0,
			"codec":    g.pick(m.codecs...),
			// A single division rounds the same on every processor. A multiplication and
			// an addition might be fused on some, which would change the document.
			"gain_db":  float64(g.IntN(2400)-1800) / 100,
			"keywords": []any{g.pick("interior", "exterior"), g.pick("day", "night", "dusk")},
			"note": g.pick(
				"Best performance of the day; hold the last beat before cutting away",
				"Focus drifts near the end, so cover it with the reverse angle",
				"Director prefers this reading of \"we leave at dawn\" to the others",
				"Traffic is audible under the second line and needs cleaning up",
			),
			"reel": reel,
			"take": float64(take),
		},
		SourceRange: timeRange(firstFrame+spareBefore, frames, rate),
		Enabled:     g.IntN(20) > 0,
		MediaReference: ExternalReference{
			Schema:         "ExternalReference.1",
			Name:           file,
			Metadata:       map[string]any{},
			AvailableRange: timeRange(firstFrame, spareBefore+frames+spareAfter, rate),
			TargetURL:      url,
		},
	}
}

// rate returns a frame rate.
//
// Real files write the NTSC rate with 17 digits, but here it is 23.976. RapidJSON
// prints another last digit for that float, and since numbers are compared exactly,
// it would not be ranked.
func (g generator) rate() float64 {
	rates := [...]float64{24, 24, 25, 23.976}
	return rates[g.IntN(len(rates))]
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func timeRange(start, frames int, rate float64) TimeRange {
	return TimeRange{Schema: "TimeRange.1", StartTime: rationalTime(start, rate), Duration: rationalTime(frames, rate)}
}

func rationalTime(frames int, rate float64) RationalTime {
	return RationalTime{Schema: "RationalTime.1", Value: float64(frames), Rate: rate}
}

// mustMarshal encodes a generated value. Only a bug in the generator can make that fail.
func mustMarshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Errorf("otio: encoding a generated %T: %w", v, err))
	}
	return data
}
