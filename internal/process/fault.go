package process

import (
	"errors"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A Fault is a failure of the code under test.
type Fault struct {
	// Kind is Crash, Hang or Rejects.
	Kind  result.Kind
	Cause cause.Code
	// Detail is the evidence, such as a panic's message. It may quote the samples.
	Detail string
	// Limit is set if the worker was ended for passing one of its limits.
	Limit bool
}

func (f *Fault) Error() string { return wording.Fault(f.Cause) + ": " + f.Detail }

// AsFault returns the fault in err, or nil if the library is not to blame.
func AsFault(err error) *Fault {
	fault, _ := errors.AsType[*Fault](err)
	return fault
}

// A RefusedError is a request that a worker cannot serve, such as one for a target
// that it was not built for. The library is not to blame, and the worker goes on.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return "the worker refuses a request: " + e.Reason }

// errorIn returns the refusal or the failed call that a reply reports, or nil.
func errorIn(reply wire.Reply) error {
	switch {
	case reply.Refusal != "":
		return &RefusedError{Reason: reply.Refusal}
	case reply.Failure == nil:
		return nil
	case reply.Failure.Panicked:
		return &Fault{Kind: result.Crash, Cause: cause.Panics, Detail: reply.Failure.Message}
	}
	return &Fault{Kind: result.Rejects, Cause: cause.ReturnsError, Detail: reply.Failure.Message}
}
