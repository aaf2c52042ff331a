package run

import (
	"context"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Schema returns the text of the protobuf schema that a run of the first workload would derive.
func Schema(ctx context.Context, o Options) (string, error) {
	defer o.Progress.End()
	o.Codecs = nil
	o.BaselineCodec = nil
	s, err := openStages(ctx, o)
	if err != nil {
		return "", err
	}
	defer s.builder.Close()

	w := o.Workloads[0]
	w.Baseline = catalog.Baseline()
	w.Candidates = []catalog.Candidate{catalog.Protobuf()}
	p, err := s.plan(ctx, w)
	if err != nil {
		return "", err
	}
	if p.target.Message != nil {
		return "", fmt.Errorf("%s is a generated message, so its schema is the .proto file that it was generated from", p.target.Name)
	}
	baseline, err := s.buildBaseline(ctx, p, []target.Symbol{p.target})
	if err != nil {
		return "", err
	}
	samples, _, err := s.loadSamples(ctx, p, baseline)
	if err != nil {
		return "", err
	}

	s.begin("deriving the schema", 1)
	recipe := withSamples(p.candidates, samples.Documents)[0].recipe
	recipe.Targets = baseline.recipe.Targets
	return s.builder.Schema(ctx, recipe)
}
