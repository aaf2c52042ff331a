package worker

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/kit/caller"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// call makes one call off the clock. It sends a heartbeat first, so that the
// host's timeout applies to a call and not to a whole request.
func (s *session) call(step wire.Step, f func() error) wire.Outcome {
	s.host.heartbeat()
	var err error
	outcome := attempt(step, func() error {
		err = f()
		return err
	})
	if err == nil || outcome.Panicked {
		return outcome
	}
	outcome.Error = caller.Identify(err, s.codec)
	if s.codec.Where != nil {
		outcome.Path = s.codec.Where(err)
	}
	return outcome
}

// callForData is like call, for a function whose result is the outcome's data.
func (s *session) callForData(step wire.Step, f func() ([]byte, error)) wire.Outcome {
	var data []byte
	outcome := s.call(step, func() (err error) {
		data, err = f()
		return err
	})
	if !outcome.Failed {
		outcome.Data = data
	}
	return outcome
}

// attempt calls f, and turns its error or panic into an outcome.
func attempt(step wire.Step, f func() error) (outcome wire.Outcome) {
	// The outcome is a panic until f returns, because under an old go line,
	// recover cannot tell panic(nil) from a return.
	outcome = wire.Outcome{Step: step, Failed: true, Panicked: true}
	defer func() {
		value := recover()
		if outcome.Panicked {
			outcome.Message = fmt.Sprint("panic: ", value)
		}
	}()
	if err := f(); err != nil {
		return wire.Outcome{Step: step, Failed: true, Message: err.Error()}
	}
	return wire.Outcome{Step: step}
}

// failureIn returns the outcome if it is a failure. Otherwise it returns nil, and allocates nothing.
func failureIn(outcome wire.Outcome) *wire.Outcome {
	if !outcome.Failed {
		return nil
	}
	return new(outcome)
}
