package wording

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Skip returns the reason that a type was not checked, such as "its package does not build".
// The first line of the skip's detail follows, if there is one.
func Skip(s result.Skip) string {
	reason := skipReason(s.Code)
	detail, _, _ := strings.Cut(strings.TrimSpace(s.Detail), "\n")
	if detail == "" {
		return reason
	}
	return reason + ": " + detail
}

func skipReason(code result.SkipCode) string {
	switch code {
	case result.NoTypeArguments:
		return "it is generic, and neither the code nor the tests give it type arguments"
	case result.CannotBeNamed:
		return "it cannot be named outside the place that declares it"
	case result.DoesNotBuild:
		return "its package does not build"
	case result.DoesNotStart:
		return "its package exits or hangs while it is initialised"
	case result.BaselineFails:
		return "the baseline itself fails on it, so there is nothing to compare with"
	case result.NoDocuments:
		return "the tests gave it no document that could be used, and the probes are turned off"
	case result.GeneratedMessage:
		return "it is a generated protobuf message, and no JSON library but protojson is known to handle it"
	case result.NotReached:
		return "the run was interrupted before its turn"
	}
	return string(code) // from a later release
}

// Uncompared returns the reason that a candidate was not compared on a type, or only in part.
func Uncompared(c result.Check) string {
	switch {
	case c.Reason != "":
		return c.Reason
	case c.Samples == result.Failed:
		return "it refuses or crashes on the type or its documents, so the probes were not run"
	}
	return "it cannot take the probes of every operation"
}
