package caller

import (
	"bytes"
	"io"
	"reflect"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// RunDecoder makes a script's calls on one Decoder, and returns an outcome for each. It
// ends early after a panic, and after a call that would have blocked. If a later call
// changes a value that was decoded, the outcomes [wire.Kept] and [wire.AfterReuse] come last.
func (c Caller) RunDecoder(how call.Call, input []byte) []wire.Outcome {
	reader := newReader(input, how)
	decoder := c.newDecoder(reader, how)
	var outcomes []wire.Outcome
	decoded := map[int]any{} // by the index of the call
	for i := range how.Script.Calls {
		var outcome wire.Outcome
		if method := how.Script.Method(i); method == call.Decode {
			decoded[i] = c.NewNative()
			outcome = c.Try(wire.Decoded, func() ([]byte, error) {
				if err := decoder.Decode(decoded[i]); err != nil {
					return nil, err
				}
				return c.DumpNative(decoded[i])
			})
		} else {
			outcome = c.Try(wire.Answered, func() ([]byte, error) { return c.ask(decoder, method, reader) })
		}
		if reader.blocked && !outcome.Panicked {
			return append(outcomes, wire.Outcome{Step: wire.Blocked})
		}
		outcomes = append(outcomes, outcome)
		if outcome.Panicked {
			return outcomes
		}
	}

	for i, outcome := range outcomes {
		if decoded[i] == nil || outcome.Failed {
			continue
		}
		now := c.Try(wire.AfterReuse, func() ([]byte, error) { return c.DumpNative(decoded[i]) })
		if !bytes.Equal(now.Data, outcome.Data) {
			return append(outcomes, wire.Outcome{Step: wire.Kept, Data: outcome.Data}, now)
		}
	}
	return outcomes
}

// The methods that not every library's decoder has.
type (
	moreReporter   interface{ More() bool }
	offsetReporter interface{ InputOffset() int64 }
	bufferReporter interface{ Buffered() io.Reader }
)

// tokenMethod finds Token by reflection, since a library may declare its own type for the result.
func tokenMethod(decoder codec.Decoder) reflect.Value {
	return reflect.ValueOf(decoder).MethodByName("Token")
}

func hasMethod(decoder codec.Decoder, method call.Method) (has bool) {
	switch method {
	case call.More:
		_, has = decoder.(moreReporter)
	case call.InputOffset:
		_, has = decoder.(offsetReporter)
	case call.Buffered:
		_, has = decoder.(bufferReporter)
	case call.Token:
		has = tokenMethod(decoder).IsValid()
	default:
		has = true
	}
	return has
}

// ask calls a method other than Decode. It returns a dump for Token, and text for the others.
func (c Caller) ask(decoder codec.Decoder, method call.Method, r *reader) ([]byte, error) {
	switch method {
	case call.More:
		return strconv.AppendBool(nil, decoder.(moreReporter).More()), nil
	case call.InputOffset:
		return strconv.AppendInt(nil, decoder.(offsetReporter).InputOffset(), 10), nil
	case call.Buffered:
		buffered, err := io.ReadAll(decoder.(bufferReporter).Buffered())
		return append(buffered, r.unread()...), err
	default:
		results := tokenMethod(decoder).Call(nil)
		if err, failed := reflect.TypeAssert[error](results[1]); failed {
			return nil, err
		}
		token := results[0].Interface()
		if delimiter := reflect.ValueOf(token); delimiter.Kind() == reflect.Int32 {
			token = Delim(rune(delimiter.Int()))
		}
		return c.Dump(&token), nil
	}
}

// A Delim stands for a library's type of that name. As a string, it is dumped as a bracket and not as a number.
type Delim string

// RunEncoder makes a script's calls on one Encoder, and returns an outcome for each. Its
// data is what the writer took during the call, whether that failed or not.
func (c Caller) RunEncoder(how call.Call, native any) []wire.Outcome {
	w := &writer{behavior: how.IO, room: how.At}
	encoder := c.newEncoder(w, how)
	var outcomes []wire.Outcome
	for i := range how.Script.Calls {
		value := native
		if how.Script.Method(i) == call.EncodeChannel {
			value = []any{"first", make(chan int)}
		}
		outcome := c.Try(wire.Written, func() ([]byte, error) { return nil, encoder.Encode(value) })
		outcome.Data = bytes.Clone(w.written.Bytes())
		w.written.Reset()
		outcomes = append(outcomes, outcome)
		if outcome.Panicked {
			break
		}
	}
	return outcomes
}
