package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (p *pipeline) resolve(ctx context.Context) (err error) {
	resolver := p.builder.Resolver(p.Dir)
	if p.symbol, err = resolver.Type(ctx, p.Target); err != nil {
		return err
	}
	var tailored []string
	if p.BuiltIn != nil {
		tailored = p.BuiltIn.Tailored
	}
	for _, c := range p.Candidates {
		p.entries = append(p.entries, &entry{
			id: c.ID(), unavailable: c.Library.WhyNot(p.symbol.Untyped(), tailored),
			recipe: build.Recipe{Targets: []target.Symbol{p.symbol}, Candidate: c, Tailored: slices.Contains(tailored, c.Library.Name), Limits: p.Limits},
		})
	}
	for _, spec := range p.Codecs {
		codec, err := resolver.Codec(ctx, spec)
		if err != nil {
			return fmt.Errorf("--codec: %w", err)
		}
		e := &entry{id: candidate.ID{Name: codec.Name}, recipe: build.Recipe{Targets: []target.Symbol{p.symbol}, Codec: &codec}}
		i := slices.IndexFunc(p.entries, func(other *entry) bool { return other.id == e.id })
		if i < 0 {
			p.entries = append(p.entries, e)
		} else if p.entries[i].recipe.Key() != e.recipe.Key() {
			return fmt.Errorf("--codec: two codecs would have the id %s; rename one, or run them one at a time", e.id)
		}
	}
	return nil
}

func (p *pipeline) buildBaseline(ctx context.Context) (err error) {
	p.begin("building the baseline", 1)
	baseline := p.entries[0]
	baseline.binary, err = p.builder.Worker(ctx, baseline.recipe)
	if failure, ok := errors.AsType[*build.CompileError](err); ok {
		return fmt.Errorf("%s does not build:\n%s", p.symbol.Name, failure.Output)
	} else if err != nil {
		return err
	}

	var flags []string
	for _, flag := range []string{"-race", "-msan", "-asan", "-cover", "-gcflags"} {
		if baseline.binary.Settings[flag] != "" {
			flags = append(flags, flag)
		}
	}
	if len(flags) > 0 && p.Time > 0 {
		p.warn(result.Warning{Code: result.Instrumented, Message: "GOFLAGS has " + strings.Join(flags, " and ") +
			", which changes the speed of some libraries more than that of others; leave it out unless production has it too"})
	}
	return nil
}

// buildOthers builds each binary once. A failure costs only the rows that need it.
func (p *pipeline) buildOthers(ctx context.Context) error {
	if err := p.planSwaps(ctx); err != nil {
		return err
	}
	var keys []string
	sharing := map[string][]*entry{}
	for _, e := range p.entries[1:] {
		if e.unavailable != "" {
			continue
		}
		key := e.recipe.Key()
		if key == p.entries[0].recipe.Key() {
			e.binary = p.entries[0].binary
			continue
		}
		if sharing[key] = append(sharing[key], e); len(sharing[key]) == 1 {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return nil
	}

	p.begin("building "+units.Count(len(keys), "worker"), len(keys))
	reuse, err := p.builder.NewReuse(p.entries[0].binary)
	if err != nil {
		return err
	}
	building, stop := context.WithCancel(ctx)
	defer stop()
	if err := parallel.Each(keys, func(key string) error {
		defer p.Progress.Advance(1)
		recipe := sharing[key][0].recipe
		recipe.Reuse = reuse
		binary, err := p.builder.Worker(building, recipe)
		if _, typed := errors.AsType[*build.SymbolError](err); typed {
			stop()
			return err
		}
		for _, e := range sharing[key] {
			if e.binary = binary; err != nil {
				e.unavailable = firstLines(err.Error(), 6)
			}
		}
		return ctx.Err()
	}); err != nil {
		return err
	}
	return p.builder.Keep(ctx, reuse, p.symbol)
}

func firstLines(text string, most int) string {
	if lines := strings.Split(text, "\n"); len(lines) > most {
		return strings.Join(lines[:most], "\n") + "\n…"
	}
	return text
}
