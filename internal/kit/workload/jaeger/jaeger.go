// Package jaeger has the workloads of tracing spans, in the form in which Jaeger
// stores them in Elasticsearch. A span is about 1.4 kB of small structs, lists of
// them, and values of type any. There are hand-written codecs for gojay and fastjson.
package jaeger

// A Span is one timed operation in a trace. Times are in microseconds.
type Span struct {
	TraceID         string         `json:"traceID"`
	SpanID          string         `json:"spanID"`
	ParentSpanID    string         `json:"parentSpanID,omitempty"`
	Flags           uint32         `json:"flags,omitempty"`
	OperationName   string         `json:"operationName"`
	References      []Reference    `json:"references"`
	StartTime       uint64         `json:"startTime"`
	StartTimeMillis uint64         `json:"startTimeMillis"`
	Duration        uint64         `json:"duration"`
	Tags            []Tag          `json:"tags"`
	TagMap          map[string]any `json:"tag,omitempty"`
	Logs            []Log          `json:"logs"`
	Process         Process        `json:"process"`
}

// A Reference links a span to another.
type Reference struct {
	RefType string `json:"refType"`
	TraceID string `json:"traceID"`
	SpanID  string `json:"spanID"`
}

// A Tag is a named value.
type Tag struct {
	Key   string `json:"key"`
	Type  string `json:"type,omitempty"`
	Value any    `json:"value"`
}

// A Log is an event during a span.
type Log struct {
	Timestamp uint64 `json:"timestamp"`
	Fields    []Tag  `json:"fields"`
}

// A Process is the service that reported a span.
type Process struct {
	ServiceName string         `json:"serviceName"`
	Tags        []Tag          `json:"tags"`
	TagMap      map[string]any `json:"tag,omitempty"`
}
