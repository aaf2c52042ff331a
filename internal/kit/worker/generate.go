package worker

import "github.com/marshalbench/marshalbench/internal/kit/wire"

// generate runs the generator of a schema. It leaves out the documents that do not fit the target, which the check reports.
func (s *session) generate(at wire.Placement, documents [][]byte) wire.Code {
	var samples []any
	for _, document := range documents {
		ptr, outcome := s.buildValue(document)
		if !outcome.Failed {
			samples = append(samples, ptr)
		}
	}
	code, err := s.generator(s.targetType(), samples, at)
	if err != nil {
		return wire.Code{Unavailable: err.Error()}
	}
	return code
}
