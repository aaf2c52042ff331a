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

// mostAnswerBytes bounds the memory of an [answerStore].
const mostAnswerBytes = 48 << 20

// An answer is what a worker has made of some probes.
type answer interface {
	// memory returns roughly how many bytes it takes.
	memory() int
}

// An answerStore is the part of a [Memo] that keeps one kind of answer. A nil pointer keeps nothing.
type answerStore[A answer] struct {
	mu        sync.Mutex
	byRequest map[requestDigest]A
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
func (s *answerStore[A]) recallOrAsk(
	program process.Program, op result.Op, probes []probe.Probe, ask func() (A, error),
) (A, error) {
	if s == nil {
		return ask()
	}
	request := digestOf(program, op, probes)
	kept, isKept := s.recall(request)
	if isKept {
		return kept, nil
	}
	asked, err := ask()
	if err == nil {
		s.keep(request, asked)
	}
	return asked, err
}

func (s *answerStore[A]) recall(request requestDigest) (kept A, isKept bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept, isKept = s.byRequest[request]
	return kept, isKept
}

func (s *answerStore[A]) keep(request requestDigest, asked A) {
	size := asked.memory()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.discarded || s.bytes+size > mostAnswerBytes {
		return
	}
	if s.byRequest == nil {
		s.byRequest = map[requestDigest]A{}
	}
	s.byRequest[request] = asked
	s.bytes += size
}

// discard drops all answers, and keeps no more. It is for a baseline that varies: if a marshaler
// reads the clock, an old answer differs from a candidate's in more places than a new one does.
func (s *answerStore[A]) discard() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discarded = true
	s.byRequest = nil
}

// probeAnswers has an observation for each probe of a request.
type probeAnswers []observation

func (a probeAnswers) memory() int {
	const bytesPerOutcome = 300 // roughly, without its data
	size := 0
	for _, o := range a {
		for _, outcome := range o {
			size += bytesPerOutcome + len(outcome.Data) + len(outcome.Message)
		}
	}
	return size
}
