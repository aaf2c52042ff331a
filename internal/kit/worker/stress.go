package worker

import (
	"bytes"
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	stressTime   = 200 * time.Millisecond
	stressRounds = 2 // at least
)

// stress looks whether results stay the same while goroutines call at once.
func (w *worker) stress(request wire.Request, documents [][]byte) error {
	if failure := w.assemble(request, documents); failure != nil {
		return w.send(wire.Reply{Failure: failure})
	}
	lanes := w.crew.lanes
	racers := make([]*racer, len(lanes))
	for i, l := range lanes {
		racers[i] = &racer{worker: w, lane: l, decodes: request.Op.Decodes(), changed: map[int]wire.Outcome{}}
		racers[i].alone = racers[i].round(wire.Alone)
		w.signOfLife()
	}
	for rounds, start := 0, time.Now(); rounds < stressRounds || time.Since(start) < stressTime; rounds++ {
		until := time.Now().Add(stressTime / 10)
		// The one call in each lane stands for its rounds, which catch their own failures.
		w.crew.run(len(lanes), func(l *lane, _ int) error {
			racers[l.index].race(until)
			return nil
		})
		w.crew.at = 0
		w.signOfLife()
	}

	afterwards := make([][]wire.Outcome, len(racers))
	for i, r := range racers {
		afterwards[i] = r.round(wire.Alone)
		w.signOfLife()
	}
	for document := range documents {
		r, i := racers[document%len(racers)], document/len(racers)
		var outcomes []wire.Outcome
		// A result that varies on its own, as with a clock in it, shows nothing.
		if together, ok := r.changed[i]; ok && r.same(r.alone[i], afterwards[r.lane.index][i]) {
			outcomes = []wire.Outcome{r.alone[i], together}
		}
		if err := w.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

// A racer is one goroutine of a stress.
type racer struct {
	worker  *worker
	lane    *lane
	decodes bool
	dumper  dump.Dumper
	alone   []wire.Outcome
	changed map[int]wire.Outcome
}

func (r *racer) race(until time.Time) {
	for more := true; more; more = time.Now().Before(until) {
		for i, outcome := range r.round(wire.Together) {
			if _, seen := r.changed[i]; !seen && !r.alone[i].Failed && !r.same(r.alone[i], outcome) {
				r.changed[i] = outcome
			}
		}
	}
}

// round makes all the lane's calls first, so that they overlap with those of
// other lanes, and looks at the results once others have had their turn.
func (r *racer) round(step wire.Step) []wire.Outcome {
	results, outcomes := make([]item, r.lane.size), make([]wire.Outcome, r.lane.size)
	for i := range results {
		outcomes[i] = attempt(step, func() (err error) {
			results[i], err = r.lane.call(i)
			return err
		})
	}
	runtime.Gosched()
	for i, result := range results {
		if r.decodes && !outcomes[i].Failed {
			outcomes[i] = attempt(step, func() (err error) {
				result.data, err = r.worker.dumpOwn(result.value, r.dumper.Dump)
				return err
			})
		}
		if !outcomes[i].Failed {
			outcomes[i].Data = bytes.Clone(result.data)
		}
	}
	return outcomes
}

// same lets outputs have their bytes in any order, as those of maps may.
func (r *racer) same(a, b wire.Outcome) bool {
	if a.Failed || b.Failed || r.decodes || len(a.Data) != len(b.Data) {
		return a.Failed == b.Failed && bytes.Equal(a.Data, b.Data)
	}
	var surplus [256]int
	for i := range a.Data {
		surplus[a.Data[i]]++
		surplus[b.Data[i]]--
	}
	return surplus == [256]int{}
}
