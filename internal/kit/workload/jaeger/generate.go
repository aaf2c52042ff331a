package jaeger

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/workload"
)

// Specs returns the family's workloads.
func Specs() []workload.Spec {
	ascii := []string{"driver", "pickup", "nearby", "routes", "search", "ticket", "window", "garage"}
	// Each of these words has characters of two, three and four bytes.
	unicode := []string{"é車🚕", "ж道🚦", "ñ駅🚉", "ø€🎫"}
	return []workload.Spec{
		spec("default", "a tracing span with lists of tags", ascii, generator.span),
		spec("unicode", "the span with characters of 2, 3 and 4 bytes", unicode, generator.span),
		spec("tagmap", "the span with its tags in maps", ascii, generator.spanWithMaps),
	}
}

// spec returns a workload of one span, which generate makes from the given words.
func spec(variant, summary string, words []string, generate func(generator) Span) workload.Spec {
	return workload.Spec{
		Name:    "jaeger/" + variant,
		Summary: summary,
		Type:    "Span",
		Documents: func(seed uint64, _ workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), words: words}
				document, err := json.Marshal(generate(g))
				if err != nil {
					panic(err) // the generator makes only values that JSON can hold
				}
				yield(document)
			}
		},
		Tailored: []string{"gojay", "fastjson"},
		Libs:     []string{"gojay", "fastjson"},
	}
}

// A generator makes a random span, with its free text drawn from words.
type generator struct {
	*rand.Rand
	words []string
}

func (g generator) span() Span {
	trace := g.id()
	start := 17e14 + g.Uint64N(1e14) // microseconds since 1970
	url := fmt.Sprintf("http://10.0.0.%d:8083/route?from=%s&to=%s&limit=%d",
		g.IntN(256), g.phrase(1), g.phrase(1), g.IntN(100))
	return Span{
		TraceID:         trace,
		SpanID:          g.id(),
		Flags:           1,
		OperationName:   "GET /" + g.phrase(1),
		References:      []Reference{{RefType: "CHILD_OF", TraceID: trace, SpanID: g.id()}},
		StartTime:       start,
		StartTimeMillis: start / 1000,
		Duration:        10000 + g.Uint64N(90000),
		Tags: []Tag{
			stringTag("span.kind", "client"),
			stringTag("component", "net/http"),
			stringTag("http.method", "GET"),
			stringTag("http.url", url),
			{Key: "http.status_code", Type: "int64", Value: 200},
			{Key: "error", Type: "bool", Value: false},
			stringTag("peer.service", g.phrase(1)),
			stringTag("request.id", g.id()),
		},
		Logs: []Log{g.log(start), g.log(start + 5000)},
		Process: Process{
			ServiceName: g.phrase(1),
			Tags: []Tag{
				stringTag("hostname", g.phrase(1)),
				stringTag("ip", fmt.Sprintf("10.0.1.%d", g.IntN(256))),
				stringTag("client.version", "Go-2.30.0"),
				stringTag("client.id", g.id()),
			},
		},
	}
}

// spanWithMaps returns a span with its tags in maps, as Jaeger stores them with its
// option tags-as-fields.
func (g generator) spanWithMaps() Span {
	s := g.span()
	s.TagMap = tagMap(s.Tags)
	s.Tags = []Tag{}
	s.Process.TagMap = tagMap(s.Process.Tags)
	s.Process.Tags = []Tag{}
	return s
}

func (g generator) log(after uint64) Log {
	return Log{
		Timestamp: after + g.Uint64N(5000),
		Fields:    []Tag{stringTag("event", g.phrase(3)), stringTag("level", "info")},
	}
}

func (g generator) id() string { return fmt.Sprintf("%016x", g.Uint64()) }

// phrase returns the given number of random words.
func (g generator) phrase(words int) string {
	chosen := make([]string, words)
	for i := range chosen {
		chosen[i] = g.words[g.IntN(len(g.words))]
	}
	return strings.Join(chosen, " ")
}

func stringTag(key, value string) Tag { return Tag{Key: key, Type: "string", Value: value} }

func tagMap(tags []Tag) map[string]any {
	m := make(map[string]any, len(tags))
	for _, tag := range tags {
		// Elasticsearch would take a dot for a nested field.
		m[strings.ReplaceAll(tag.Key, ".", "@")] = tag.Value
	}
	return m
}
