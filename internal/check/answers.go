package check

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// mostAnswerBytes bounds the memory of [baselineAnswers].
const mostAnswerBytes = 48 << 20

// baselineAnswers is the part of a [Memo] that keeps what the baseline has made of probes.
// A candidate's answers are never kept, nor are those of the baseline's reruns. A nil pointer keeps nothing.
type baselineAnswers struct {
	mu        sync.Mutex
	byRequest map[requestDigest][]observation
	bytes     int
	// discarded is set once nothing is kept any more.
	discarded bool
}

// A requestDigest is equal for requests that give the same probes to the same program, in the same order.
type requestDigest [sha256.Size]byte

func digestOf(program process.Program, op result.Op, probes []probe.Probe) requestDigest {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q", program.Path, program.Config, program.Target, op)
	var length []byte
	for _, p := range probes {
		for _, blob := range p.Blobs() {
			length = binary.AppendUvarint(length[:0], uint64(len(blob)))
			hash.Write(length)
			hash.Write(blob)
		}
	}
	return requestDigest(hash.Sum(nil))
}

// recallOrAsk returns the kept answer to a request, or else that of ask. The caller must not change it.
func (a *baselineAnswers) recallOrAsk(
	program process.Program, op result.Op, probes []probe.Probe, ask func() ([]observation, error),
) ([]observation, error) {
	if a == nil {
		return ask()
	}
	request := digestOf(program, op, probes)
	observed, isKept := a.recall(request)
	if isKept {
		return observed, nil
	}
	observed, err := ask()
	if err == nil {
		a.keep(request, observed)
	}
	return observed, err
}

func (a *baselineAnswers) recall(request requestDigest) (observed []observation, isKept bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	observed, isKept = a.byRequest[request]
	return observed, isKept
}

func (a *baselineAnswers) keep(request requestDigest, observed []observation) {
	const bytesPerOutcome = 300 // roughly, without its data
	size := 0
	for _, o := range observed {
		for _, outcome := range o {
			size += bytesPerOutcome + len(outcome.Data) + len(outcome.Message)
		}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if a.discarded || a.bytes+size > mostAnswerBytes {
		return
	}
	if a.byRequest == nil {
		a.byRequest = map[requestDigest][]observation{}
	}
	a.byRequest[request] = observed
	a.bytes += size
}

// discard drops all answers, and keeps no more. It is for a baseline that varies: if a marshaler
// reads the clock, an old answer differs from a candidate's in more places than a new one does.
func (a *baselineAnswers) discard() {
	if a == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.discarded = true
	a.byRequest = nil
}
