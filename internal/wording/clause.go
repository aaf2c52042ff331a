// Package wording turns causes and warnings into the sentences that users read.
// Nothing else depends on how they are worded.
package wording

import "github.com/marshalbench/marshalbench/internal/cause"

// Fault returns the clause for a cause that ends a call or a worker, such as "hangs".
func Fault(code cause.Code) string {
	switch code {
	case cause.ReturnsError:
		return "returns an error"
	case cause.Panics:
		return "panics"
	case cause.Exits:
		return "ends the process"
	case cause.Hangs:
		return "hangs"
	case cause.OutOfMemory:
		return "takes too much memory"
	}
	return string(code)
}
