package process

import (
	"errors"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Fault is a failure of the code under test.
type Fault struct {
	// Kind is Crash, Hang or Rejects.
	Kind result.Kind
	// What is a clause such as "crashes", and Detail is the evidence.
	What, Detail string
	// Limit is set if the worker was ended for passing one of its limits.
	Limit bool
}

func (f *Fault) Error() string { return f.What + ": " + f.Detail }

// AsFault returns the fault in err, or nil if the library is not to blame.
func AsFault(err error) *Fault {
	fault, _ := errors.AsType[*Fault](err)
	return fault
}

func faultOf(o wire.Outcome) *Fault {
	if o.Panicked {
		return &Fault{Kind: result.Crash, What: "panics", Detail: o.Message}
	}
	return &Fault{Kind: result.Rejects, What: "returns an error", Detail: o.Message}
}
