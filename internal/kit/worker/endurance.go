package worker

import (
	"bytes"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// manyCalls is the number of calls after which results must still be right. A large
	// document gets fewer, so that the calls handle about manyBytes in all.
	manyCalls = 2400
	manyBytes = 3 << 20
	// busyCollections is the number of collections during which the library is called.
	busyCollections = 10
)

// An endurance looks whether a library's results stay right while memory is reused and calls
// add up. It compares each document's later results with its first.
//
// The host starts the worker with GODEBUG=clobberfree=1. So whatever a library hides from
// the collector is overwritten as soon as it is freed, and not only by chance.
type endurance struct {
	*session
	op        wire.Op
	documents [][]byte
	inputs    []item
	// kept has what the first call on each input returned.
	kept []item
	// outcomes has the first result of each document, and then the others that differ from it.
	outcomes [][]wire.Outcome
	// padding is allocated only to move the next tiny objects.
	padding []byte
}

// endure sends the outcomes of each document.
func (s *session) endure(request wire.Request, documents [][]byte) error {
	e := &endurance{session: s, op: request.Op, documents: documents}
	// Until the collector's own turn, a changed result should not be its doing.
	restoreCollector := holdCollectorBack()
	ok := e.makeFirstCalls()
	switch {
	case ok && request.Command == wire.EndureCalls:
		e.watchAroundInputs()
		e.reuseAddress()
		e.makeManyCalls()
	case ok:
		e.collect()
		e.callDuringCollections()
	}
	restoreCollector()
	for _, outcomes := range e.outcomes {
		if err := s.host.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

// holdCollectorBack lets the collector run only if the garbage could otherwise exceed the worker's memory limit.
func holdCollectorBack() (restore func()) {
	const mostGarbage = 48 << 20
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	limit := debug.SetMemoryLimit(int64(stats.Sys-stats.HeapReleased) + mostGarbage)
	percent := debug.SetGCPercent(-1)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

// makeFirstCalls reports whether they all succeed.
func (e *endurance) makeFirstCalls() (ok bool) {
	ok = true
	for _, document := range e.documents {
		input, first := e.inputFor(e.op, document)
		var kept item
		if !first.Failed {
			// The result may point into its input, so that gets memory of its own.
			own := input.withOwnData()
			kept, first = e.resultOf(e.op, wire.Result, e.observedCallOn(e.op, own))
		}
		ok = ok && !first.Failed
		e.inputs = append(e.inputs, input)
		e.kept = append(e.kept, kept)
		e.outcomes = append(e.outcomes, []wire.Outcome{first})
	}
	return ok
}

// note adds an outcome for a document if it differs from the first result. Of one step it keeps
// the earliest and the latest, since a marshaler that varies may account for only one of them.
func (e *endurance) note(document int, outcome wire.Outcome) {
	if e.isFirstResult(document, outcome) {
		return
	}
	outcomes := e.outcomes[document]
	if n := len(outcomes); n > 2 && outcomes[n-2].Step == outcome.Step {
		outcomes = outcomes[:n-1]
	}
	e.outcomes[document] = append(outcomes, outcome)
}

// noteCall makes a call on a document's input, and notes its result.
func (e *endurance) noteCall(document int, step wire.Step, c callFunc) {
	_, outcome := e.resultOf(e.op, step, c)
	e.note(document, outcome)
}

// noteKept looks at the first results again.
func (e *endurance) noteKept(step wire.Step) {
	for i, kept := range e.kept {
		e.note(i, e.lookAgain(step, kept))
	}
}

// lookAgain returns the outcome for what an earlier call has returned, as that is now.
func (e *endurance) lookAgain(step wire.Step, returned item) wire.Outcome {
	_, outcome := e.resultOf(e.op, step, func(int) (item, error) { return returned, nil })
	return outcome
}

func (e *endurance) isFirstResult(document int, outcome wire.Outcome) bool {
	return e.sameResult(e.op, e.outcomes[document][0], outcome)
}

// watchAroundInputs decodes each input from the middle of a larger buffer, as a line of a file is.
func (e *endurance) watchAroundInputs() {
	if e.op != wire.Decode {
		return
	}
	guard := bytes.Repeat([]byte("#"), 64)
	for i, input := range e.inputs {
		buffer := slices.Concat(guard, input.data, guard)
		end := len(guard) + len(input.data)
		e.noteCall(i, wire.InsideBuffer, func(int) (item, error) {
			value := e.nativeConstructor()()
			return item{value: value}, e.codec.Unmarshal(buffer[len(guard):end], value)
		})
		if !bytes.Equal(buffer[:len(guard)], guard) || !bytes.Equal(buffer[end:], guard) {
			around := slices.Concat(bytes.TrimLeft(buffer[:len(guard)], "#"), bytes.TrimRight(buffer[end:], "#"))
			e.outcomes[i] = append(e.outcomes[i], wire.Outcome{Step: wire.WrittenOutside, Data: around})
		}
	}
}

// reuseAddress gives the library one input after the other, all in the same buffer or variable.
func (e *endurance) reuseAddress() {
	longest := slices.MaxFunc(e.inputs, func(a, b item) int { return len(a.data) - len(b.data) })
	buffer := make([]byte, len(longest.data))
	variable := e.target.New()
	for i, input := range e.inputs {
		e.noteCall(i, wire.AtOldAddress, func(int) (item, error) {
			reused := item{data: buffer[:copy(buffer, input.data)]}
			if !e.op.Decodes() {
				reflect.ValueOf(variable).Elem().SetZero()
				if err := e.reference.Build(e.documents[i], variable); err != nil {
					return item{}, err
				}
				var err error
				reused.value, err = e.toNative(variable)
				if err != nil {
					return item{}, err
				}
			}
			return e.observedCallOn(e.op, reused)(0)
		})
	}
}

// makeManyCalls repeats one document after the other. A buffer that the library reuses
// thus comes to hold each of them, whatever its size.
func (e *endurance) makeManyCalls() {
	for i, input := range e.inputs {
		bytesPerCall := len(e.documents[i]) + len(e.outcomes[i][0].Data) + int(e.targetType().Size())
		calls := max(min(manyCalls, manyBytes/bytesPerCall)/len(e.inputs), 2)
		own := input.withOwnData()
		c := e.observedCallOn(e.op, own)
		for range calls {
			copy(own.data, input.data) // the library may write into it
			e.noteCall(i, wire.LateCall, c)
		}
		e.noteKept(wire.KeptOverCalls)
	}
}

// collect frees all that the collector finds no pointer to. A sync.Pool keeps its content for one collection.
func (e *endurance) collect() {
	shifted := e.shiftedResults()
	e.noteKept(wire.KeptOverCalls)
	runtime.GC()
	runtime.GC()
	e.noteKept(wire.KeptOverCollections)
	for _, result := range shifted {
		e.note(0, e.lookAgain(wire.KeptOverCollections, result))
	}
}

// shiftedResults returns more results for the first document, all of which are right so far. The
// collector frees tiny objects only by the block, so each result starts at another offset in one.
func (e *endurance) shiftedResults() []item {
	const blockSize, largest = 16, 16 << 10
	input, first := e.inputs[0], e.outcomes[0][0]
	if len(first.Data)+int(e.targetType().Size()) > largest {
		return nil
	}
	var results []item
	for offset := range blockSize {
		own := input.withOwnData()
		e.padding = make([]byte, offset)
		result, outcome := e.resultOf(e.op, wire.Result, e.observedCallOn(e.op, own))
		if !outcome.Failed {
			results = append(results, result)
		}
	}
	return slices.DeleteFunc(results, func(result item) bool { return !e.isFirstResult(0, e.lookAgain(wire.Result, result)) })
}

// callDuringCollections makes calls while the collector runs without a pause. Each has a new
// input that only the library refers to, and a new stack that has to grow and so is moved.
func (e *endurance) callDuringCollections() {
	var collections atomic.Int32
	var collector sync.WaitGroup
	collector.Go(func() {
		for range busyCollections {
			runtime.GC()
			collections.Add(1)
		}
	})
	for n := 0; n < len(e.documents) || collections.Load() < busyCollections; n++ {
		i := n % len(e.documents)
		var caller sync.WaitGroup
		caller.Go(func() {
			input, outcome := e.inputFor(e.op, bytes.Clone(e.documents[i]))
			if !outcome.Failed {
				e.noteCall(i, wire.DuringCollection, e.observedCallOn(e.op, input))
			}
		})
		caller.Wait()
	}
	collector.Wait()
	// If the result stays wrong without the collector, the number of calls is the reason.
	e.noteCall(0, wire.LateCall, e.observedCallOn(e.op, e.inputs[0].withOwnData()))
}
