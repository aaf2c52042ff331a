package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/marshalbench/marshalbench/internal/kit/caller"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

var errNotLoaded = errors.New("no documents are loaded for this target")

// A session serves consecutive requests for one target, and holds all that is
// remembered from one of them to the next.
type session struct {
	host      *host
	target    Target
	reference Reference
	codec     codec.Codec
	hello     wire.Hello
	dumper    Dumper
	caller    caller.Caller
	// generator is as [codec.Library.Generate].
	generator func(reflect.Type, []any, wire.Placement) (wire.Code, error)
	// implementations are the types that probes put into interfaces.
	implementations probe.Implementations
	// structTargets returns the worker's targets that are structs.
	structTargets func() shape.Separate

	// mapTrials counts how often maps of each type were encoded.
	mapTrials map[reflect.Type]int
	// previous is the last input that was decoded without a failure.
	previous []byte
	// loaded is what the command Load has prepared, or nil.
	loaded *benchmark
}

// A codecCache has the codecs that were made from options, by configuration. A library
// may keep what it has compiled for each type in such a codec, as jsoniter does.
type codecCache map[string]codec.Codec

// get is like [codec.Library.Codec].
func (cache codecCache) get(library codec.Library, config string) (codec.Codec, error) {
	// A library without options may have other codecs for each target.
	if library.Options == nil {
		return library.Codec(config)
	}
	if c, ok := cache[config]; ok {
		return c, nil
	}
	c, err := library.Codec(config)
	if err == nil {
		cache[config] = c
	}
	return c, err
}

func newSession(h *host, target Target, options Options, codecs codecCache) (*session, error) {
	library := target.Library()
	c, err := codecs.get(library, options.Config)
	missing, lacksOptions := errors.AsType[*codec.MissingOptionsError](err)
	switch {
	case library.Unavailable != "":
	case lacksOptions:
		library.Unavailable = missing.Error()
	case err != nil:
		return nil, err
	}
	c.OtherFormat = c.OtherFormat || target.OtherFormat
	reference := target.Reference
	if reference == nil {
		reference = referenceFor(reflect.TypeOf(target.New()))
	}
	s := &session{
		host:      h,
		target:    target,
		reference: reference,
		codec:     c,
		generator: library.Generate,
		dumper:    reference.NewDumper(h.heartbeat),
		mapTrials: map[reflect.Type]int{},
		hello: wire.Hello{
			Ops:         offeredOps(c),
			Probes:      true,
			Turns:       true,
			ValueSize:   largestSize(reflect.TypeOf(target.New()), map[reflect.Type]bool{}),
			NoArrays:    c.NoArrays,
			Engine:      library.Engine,
			Unavailable: library.Unavailable,
			Generated:   library.Generated,
			Corrections: library.Corrections,
			InitChanged: options.InitChanged,
		},
	}
	s.implementations = target.implementations()
	s.caller = caller.Caller{
		Codec:     c,
		NewNative: func() any { return s.nativeConstructor()() },
		DumpNative: func(native any) ([]byte, error) {
			dumped, err := s.dumpNative(native, s.dumper.Dump)
			return bytes.Clone(dumped), err
		},
		Dump: func(ptr any) []byte { return bytes.Clone(s.dumper.Dump(ptr)) },
		Try:  s.callForData,
	}
	return s, nil
}

func offeredOps(c codec.Codec) []wire.Op {
	has := map[wire.Op]bool{
		wire.Decode:       c.Unmarshal != nil,
		wire.Encode:       c.Marshal != nil,
		wire.StreamDecode: c.NewDecoder != nil,
		wire.StreamEncode: c.NewEncoder != nil,
	}
	var ops []wire.Op
	for _, op := range wire.Ops() {
		if has[op] {
			ops = append(ops, op)
		}
	}
	return ops
}

// answer serves one request. An error means that the worker cannot go on.
func (s *session) answer(request wire.Request, documents [][]byte) error {
	switch request.Command {
	case wire.Greet, wire.Configure:
		return s.host.send(wire.Reply{Hello: &s.hello})
	case wire.Describe:
		return s.sendJSON(s.reference.Describe(s.targetType(), s.separateFor(request)))
	case wire.Plan:
		return s.sendJSON(s.reference.Probes(s.targetType(), s.implementations, s.auditFor(request, documents), request.Seed))
	case wire.Observe:
		return s.observe(request, documents)
	case wire.Probe:
		return s.probe(request.Op, documents)
	case wire.RoundTripJSON:
		return s.roundTripJSON(request, documents)
	case wire.Stress:
		return s.stress(request, documents)
	case wire.EndureCalls, wire.EndureCollections:
		return s.endure(request, documents)
	case wire.Grow:
		p, err := probe.FromBlobs(documents)
		if err != nil {
			return err
		}
		return s.host.send(s.grow(request.Op, p, request.Count))
	case wire.Prepare:
		return s.prepare(request.Op, documents[0])
	case wire.First:
		return s.host.send(s.firstCall(request, documents[0]))
	case wire.Stream:
		return s.host.send(s.stream(request.Op, documents[0], request.Count))
	case wire.Sites:
		return s.host.send(s.sites(request, documents))
	case wire.Generate:
		return s.sendJSON(s.generate(request.Placement, documents))
	case wire.Load:
		return s.host.send(s.load(request, documents))
	case wire.Age, wire.Run, wire.Time, wire.Results, wire.MeasureMemory, wire.Profile:
		return s.measure(request)
	}
	return fmt.Errorf("unknown command %q", request.Command)
}

// measure serves the commands that follow Load.
func (s *session) measure(request wire.Request) error {
	b := s.loaded
	if b == nil {
		return s.host.refuse(errNotLoaded)
	}
	switch request.Command {
	case wire.Age:
		heap := ageHeap(request.Aging)
		b.timer.reset()
		return s.host.send(wire.Reply{Heap: &heap})
	case wire.Run:
		return s.host.send(b.timer.run(b.pool, request.Count, (*shard).run))
	case wire.Time:
		return s.host.send(b.latencies(request))
	case wire.Results:
		return s.results(request.Count)
	case wire.MeasureMemory:
		return s.host.send(b.measureMemory(request, s.host.heartbeat))
	default:
		return b.profile(request, s.host)
	}
}

// answerTurn times one slice. Unless a call fails, it allocates nothing of its own.
func (s *session) answerTurn(turn wire.Turn) error {
	b := s.loaded
	if b == nil {
		return s.host.refuse(errNotLoaded)
	}
	slice, failure := b.timer.turn(b.pool, turn, b.timed)
	if failure != nil {
		return s.host.send(wire.Reply{Failure: failure})
	}
	return s.host.conn.SendSlice(slice)
}

func (s *session) observe(request wire.Request, documents [][]byte) error {
	for i, document := range documents {
		documents[i] = nil // an encoding can free it as soon as its value is built
		var outcomes []wire.Outcome
		if request.Op.Decodes() {
			outcomes = s.observeDecoding(request.Op, document)
		} else {
			outcomes = s.observeEncoding(request.Op, document, request.Count)
		}
		if err := s.host.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) targetType() reflect.Type { return reflect.TypeOf(s.target.New()).Elem() }

// separateFor returns the types at which a request wants the target's shape and probes to end.
func (s *session) separateFor(request wire.Request) shape.Separate {
	if !request.Separately {
		return nil
	}
	return s.structTargets()
}

// auditFor returns nil unless a request for probes is part of an audit.
func (s *session) auditFor(request wire.Request, knownClasses [][]byte) *probe.Audit {
	if !request.Separately {
		return nil
	}
	audit := &probe.Audit{Separate: s.structTargets(), Known: map[string]bool{}}
	for _, class := range knownClasses {
		audit.Known[string(class)] = true
	}
	return audit
}

// sendJSON replies with one blob, which holds v as JSON.
func (s *session) sendJSON(v any) error {
	blob, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return s.host.send(wire.Reply{}, blob)
}
