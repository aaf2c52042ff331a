package run

import (
	"context"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// muchSpacing is the share of white space from which MB/s misleads.
const muchSpacing = 0.2

// load generates the documents if there are none, which is left until now
// because those of all workloads would not fit into memory well.
func (p *pipeline) load(ctx context.Context) error {
	p.found = result.Workload{
		Name: p.symbol.Name, Ops: p.Ops, Warnings: []result.Warning{}, Checks: []result.Check{}, Timings: []result.Timing{},
	}
	if w := p.BuiltIn; w != nil {
		p.found.Name, p.generated = w.Name, len(p.Samples.Documents) == 0
	}
	if w := p.BuiltIn; p.generated {
		p.found.Params = w.Values
		for data := range w.Generate(p.Seed, w.Indented) {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.Samples.Documents = append(p.Samples.Documents, sample.Document{
				Data: data, Sample: w.FileName(len(p.Samples.Documents)), Line: 1,
			})
		}
	} else if err := p.unwrapArrays(ctx); err != nil {
		return err
	}
	p.found.Documents, p.found.Bytes, p.found.Digest = len(p.Samples.Documents), p.Samples.Bytes(), p.Samples.Digest()
	p.warnOfSamples()
	return nil
}

// unwrapArrays takes an array for its elements if the target cannot take it whole.
func (p *pipeline) unwrapArrays(ctx context.Context) error {
	refuses, err := check.RefusesArrays(ctx, p.program(p.entries[0]), p.Samples.Documents)
	if err != nil || !refuses {
		return err
	}
	others := len(p.Samples.Documents)
	elements, arrays, err := sample.Elements(p.Samples.Documents, sample.DefaultLimits())
	if err != nil {
		return err
	}
	p.Samples.Documents = elements
	message := fmt.Sprintf("%s cannot take an array, so the documents are the %s of %s",
		p.symbol.Name, units.Count(len(elements)-others+arrays, "element"), units.Count(arrays, "array"))
	if p.BuiltIn == nil && p.Source == "" {
		message += "; if your program reads them whole, give the type " + p.Target.Within("[]").Quoted()
	}
	p.warn(result.Warning{Code: result.ArrayElements, Message: message})
	return nil
}

func (p *pipeline) warnOfSamples() {
	if skipped := p.Samples.Skipped; len(skipped) > 0 {
		p.warn(result.Warning{Code: result.SkippedFiles, Message: "left out " + units.Count(len(skipped), "file") +
			" of other kinds; name any that is a sample: " + units.List(skipped, 3)})
	}
	if invalid := p.Samples.Invalid; invalid.Places > 0 {
		places := units.List(invalid.First, len(invalid.First))
		if invalid.Places > len(invalid.First) {
			places += ", …"
		}
		p.warn(result.Warning{Code: result.SkippedInvalid, Message: fmt.Sprintf("left out %s as invalid (%s in all), at %s",
			units.Count(invalid.Places, "value"), units.Size(float64(invalid.Bytes)), places)})
	}
	if p.Time == 0 {
		return
	}
	if share := p.Samples.Spacing(); share >= muchSpacing {
		p.warn(result.Warning{Code: result.Indented, Message: fmt.Sprintf("%.0f%% of the documents is indentation, which is quick to skip "+
			"and inflates MB/s; if your program gets them without, add --compact", 100*share)})
	}
}
