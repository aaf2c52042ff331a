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
	// Each has characters of two, three and four bytes.
	unicode := []string{"é車🚕", "ж道🚦", "ñ駅🚉", "ø€🎫"}
	return []workload.Spec{
		spec("default", "a tracing span with lists of tags", ascii, generator.span),
		spec("unicode", "the span with characters of 2, 3 and 4 bytes", unicode, generator.span),
		spec("tagmap", "the span with its tags in maps", ascii, generator.spanWithMaps),
	}
}

func spec(variant, summary string, words []string, generate func(generator) Span) workload.Spec {
	return workload.Spec{
		Name:    "jaeger/" + variant,
		Summary: summary,
		Type:    "Span",
		Documents: func(seed uint64, _ workload.Params) iter.Seq[[]byte] {
			return func(yield func([]byte) bool) {
				document, err := json.Marshal(generate(generator{rand.New(rand.NewPCG(seed, 0)), words}))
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

type generator struct {
	*rand.Rand
	words []string
}

func (g generator) span() Span {
	trace, start := g.id(), 17e14+g.Uint64N(1e14)
	url := fmt.Sprintf("http://10.0.0.%d:8083/route?from=%s&to=%s&limit=%d", g.IntN(256), g.phrase(1), g.phrase(1), g.IntN(100))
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
			text("span.kind", "client"),
			text("component", "net/http"),
			text("http.method", "GET"),
			text("http.url", url),
			{Key: "http.status_code", Type: "int64", Value: 200},
			{Key: "error", Type: "bool", Value: false},
			text("peer.service", g.phrase(1)),
			text("request.id", g.id()),
		},
		Logs: []Log{g.log(start), g.log(start + 5000)},
		Process: Process{
			ServiceName: g.phrase(1),
			Tags: []Tag{
				text("hostname", g.phrase(1)),
				text("ip", fmt.Sprintf("10.0.1.%d", g.IntN(256))),
				text("client.version", "Go-2.30.0"),
				text("client.id", g.id()),
			},
		},
	}
}

// spanWithMaps stores the tags as Jaeger does when told to make them fields.
func (g generator) spanWithMaps() Span {
	s := g.span()
	s.Tags, s.TagMap = []Tag{}, tagMap(s.Tags)
	s.Process.Tags, s.Process.TagMap = []Tag{}, tagMap(s.Process.Tags)
	return s
}

func (g generator) log(after uint64) Log {
	return Log{
		Timestamp: after + g.Uint64N(5000),
		Fields:    []Tag{text("event", g.phrase(3)), text("level", "info")},
	}
}

func (g generator) id() string { return fmt.Sprintf("%016x", g.Uint64()) }

func (g generator) phrase(words int) string {
	chosen := make([]string, words)
	for i := range chosen {
		chosen[i] = g.words[g.IntN(len(g.words))]
	}
	return strings.Join(chosen, " ")
}

func text(key, value string) Tag { return Tag{Key: key, Type: "string", Value: value} }

func tagMap(tags []Tag) map[string]any {
	m := make(map[string]any, len(tags))
	for _, tag := range tags {
		// Elasticsearch would read a dot as a path.
		m[strings.ReplaceAll(tag.Key, ".", "@")] = tag.Value
	}
	return m
}
