package run

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// isGenerated reports whether the workload is a built-in one, on its own documents.
func (w Workload) isGenerated() bool { return w.BuiltIn != nil && len(w.Samples.Documents) == 0 }

// loadSamples returns the documents to check and time, with warnings about them.
func (s stages) loadSamples(ctx context.Context, p plan, baseline builtCandidate) (sample.Set, []result.Warning, error) {
	samples := p.Samples
	var warnings []result.Warning
	var err error
	if p.isGenerated() {
		samples.Documents, err = generate(ctx, p.BuiltIn, s.Seed)
	} else {
		samples.Documents, warnings, err = unwrapArrays(ctx, p, baseline)
	}
	if err != nil {
		return sample.Set{}, nil, err
	}
	return samples, append(warnings, sampleWarnings(samples, s.Time)...), nil
}

// generate makes a built-in workload's documents. That is left until the workload
// runs, because those of all workloads together would take much memory.
func generate(ctx context.Context, w *catalog.Workload, seed uint64) ([]sample.Document, error) {
	var documents []sample.Document
	for data := range w.Generate(seed, w.Indented) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		documents = append(documents, sample.Document{Data: data, Sample: w.FileName(len(documents)), Line: 1})
	}
	return documents, nil
}

// unwrapArrays returns the user's documents. If the target cannot take an array,
// each array among them is replaced by its elements.
func unwrapArrays(ctx context.Context, p plan, baseline builtCandidate) ([]sample.Document, []result.Warning, error) {
	documents := p.Samples.Documents
	refuses, err := check.RefusesArrays(ctx, baseline.forCheck(), documents)
	if err != nil || !refuses {
		return documents, nil, err
	}
	unwrapped, arrays, err := sample.Elements(documents, sample.DefaultLimits())
	if err != nil {
		return nil, nil, err
	}
	unchanged := len(documents) - arrays
	args := &result.WarningArgs{Target: p.target.Name, Count: arrays, Total: len(unwrapped) - unchanged}
	if userNamedType := p.BuiltIn == nil && !p.isInferred(); userNamedType {
		args.ListType = p.Target.Within("[]").Quoted()
	}
	return unwrapped, []result.Warning{{Code: result.ArrayElements, Args: args}}, nil
}

// muchIndentation is the share of white space from which MB/s misleads.
const muchIndentation = 0.2

// sampleWarnings says what was left out of the samples, and what would distort their times.
func sampleWarnings(samples sample.Set, measuring time.Duration) []result.Warning {
	var warnings []result.Warning
	if skipped := samples.Skipped; len(skipped) > 0 {
		const named = 3
		warnings = append(warnings, result.Warning{Code: result.SkippedFiles, Args: &result.WarningArgs{
			Count: len(skipped), Samples: skipped[:min(len(skipped), named)],
		}})
	}
	if invalid := samples.Invalid; invalid.Places > 0 {
		warnings = append(warnings, result.Warning{Code: result.SkippedInvalid, Args: &result.WarningArgs{
			Count: invalid.Places, Bytes: invalid.Bytes, Samples: invalid.First,
		}})
	}
	if measuring == 0 {
		return warnings
	}
	if share := samples.Spacing(); share >= muchIndentation {
		warnings = append(warnings, result.Warning{Code: result.Indented, Args: &result.WarningArgs{Share: share}})
	}
	return warnings
}

// previewSamples is like [checkFit], and adds the warnings about what is encoded. Each
// of the two has a worker of its own, so they run side by side.
func previewSamples(
	ctx context.Context, p plan, baseline builtCandidate, documents []sample.Document,
) ([]string, []result.Warning, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var encoding errgroup.Group
	var aboutEncoding []result.Warning
	if p.BuiltIn == nil {
		encoding.Go(func() (err error) {
			aboutEncoding, err = check.EncodingWarnings(ctx, baseline.forCheck(), p.target.Name, p.Ops, documents)
			return err
		})
	}
	keys, warnings, fitErr := checkFit(ctx, p, baseline, documents)
	if fitErr != nil {
		stop()
		_ = encoding.Wait() // its result is of no use now
		return keys, warnings, fitErr
	}
	encodingErr := encoding.Wait()
	return keys, append(warnings, aboutEncoding...), encodingErr
}

// checkFit returns the keys that the target declares, and warnings on how the user's documents fit it.
func checkFit(
	ctx context.Context, p plan, baseline builtCandidate, documents []sample.Document,
) ([]string, []result.Warning, error) {
	if p.isGenerated() {
		return nil, nil, nil
	}
	keys, warnings, err := check.Fit(ctx, baseline.forCheck(), p.Target, p.target.Name, documents)
	if p.isInferred() {
		keys = nil // an inferred type has its keys from the samples, so redaction must not keep them
	}
	return keys, warnings, err
}
