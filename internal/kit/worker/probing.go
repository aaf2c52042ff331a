package worker

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func (w *worker) plan(seed uint64) error {
	probes, err := json.Marshal(probe.Values(reflect.TypeOf(w.newValue()).Elem(), seed))
	if err != nil {
		return err
	}
	return w.send(wire.Reply{}, probes)
}

// probe observes less of each input than observe does, since there are thousands.
func (w *worker) probe(op wire.Op, blobs [][]byte) error {
	for parts := range slices.Chunk(blobs, probe.BlobsEach) {
		p, err := probe.FromBlobs(parts)
		if err != nil {
			return err
		}
		ptr := w.newValue()
		outcomes := []wire.Outcome{w.call(wire.Source, func() error { return p.Build(ptr) })}
		switch {
		case outcomes[0].Failed:
		case op.Decodes():
			outcomes = w.probeDecoding(op, p, ptr)
		case w.codec.Binary && !w.survivesJSON(ptr):
			outcomes = []wire.Outcome{{Step: wire.Inapplicable}}
		case p.Ordered:
			outcomes = w.observeValue(op, ptr, func() int { return orderTrials })
		default:
			outcomes = w.observeValue(op, ptr, func() int { return 1 })
		}
		if err := w.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) probeDecoding(op wire.Op, p probe.Probe, ptr any) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(p.Input))
	var own any
	first := w.callFor(wire.Decoded, func() (_ []byte, err error) {
		if len(p.Base) == 0 && len(p.Edits) == 0 {
			own = w.newOwn()()
		} else if own, err = w.toOwn(ptr); err != nil {
			return nil, err
		}
		if op == wire.StreamDecode {
			// Wherever a decoder's buffer can end, it does.
			err = w.codec.NewDecoder(&feed{messages: w.messages([][]byte{buffer}), once: true, bytewise: true}).Decode(own)
		} else {
			err = w.codec.Unmarshal(buffer, own)
		}
		if err != nil {
			return nil, err
		}
		return w.dumpOwn(own, w.dumper.Dump)
	})
	first.Data = bytes.Clone(first.Data)
	outcomes := []wire.Outcome{first}
	if first.Failed {
		return outcomes
	}
	if !bytes.Equal(buffer, p.Input) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(buffer)})
	}
	overwrite(buffer)
	after := w.callFor(wire.AfterOverwrite, func() ([]byte, error) { return w.dumpOwn(own, w.dumper.Dump) })
	if !bytes.Equal(after.Data, first.Data) {
		outcomes = append(outcomes, after)
	}
	return outcomes
}

// survivesJSON reports whether encoding/json reads back the value that it wrote.
func (w *worker) survivesJSON(ptr any) bool {
	back := w.newValue()
	outcome := w.callFor(wire.Source, func() ([]byte, error) {
		data, err := json.Marshal(ptr)
		if err == nil {
			err = json.Unmarshal(data, back)
		}
		return bytes.Clone(w.dumper.Dump(back)), err
	})
	return !outcome.Failed && bytes.Equal(outcome.Data, w.dumper.Dump(ptr))
}
