package build

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// generatorMemory is many times what a large type needs. The generator never
// ends on a recursive map, and this stops it in about a second.
const generatorMemory = 500e6

// A twin is a new type with the target's structure: "type marshalbenchTwin Target".
// The generated methods belong to it, so the target itself stays as it is. Workers
// and the tests of findings reach the twin through the same source.
const (
	// NewTwin and UnmarshalTwin are functions, from their parameters on.
	NewTwin       = "() interface{} { return new(marshalbenchTwin) }"
	UnmarshalTwin = "(data []byte, v interface{}) error { return " +
		TwinLibrary + ".Unmarshal(data, v.(*marshalbenchTwin)) }"
	// TwinLibrary is the name under which UnmarshalTwin needs the library imported.
	TwinLibrary = "marshalbenchLibrary"
)

const twinName = "marshalbenchTwin"

// DeclareTwin returns the twin's declaration. It is an alias for a target that has the methods already.
func DeclareTwin(t target.Symbol, alias bool) string {
	expr := strings.TrimLeft(t.Expr, "*")
	if alias {
		expr = "= " + expr
	}
	return "type " + twinName + " " + expr
}

// A generation is what a library's generator made of one target.
type generation struct {
	// code is empty if the target has the library's methods already.
	code string
	// failure says why the target cannot be served, or is nil.
	failure error
}

// generatedWorker builds twice: the library's generator around the targets, and
// then the worker with the code that it made. All of that stays in the overlay.
//
// A target without usable code is unavailable in the worker, whose Hello says why.
// If it was the only typed target, no worker is built, and that reason is the error.
func (b *Builder) generatedWorker(ctx context.Context, r Recipe) (*Binary, error) {
	generations := make([]generation, len(r.Targets))
	var typed []int
	for i, t := range r.Targets {
		if reason := r.Candidate.Library.WhyNotApplicable(t.Untyped(), nil); reason != "" {
			generations[i].failure = errors.New(reason)
		} else {
			typed = append(typed, i)
		}
	}
	if len(typed) == 0 {
		return nil, generations[0].failure
	}
	if err := b.generate(ctx, r, generations); err != nil {
		return nil, err
	}

	link := func(w *workspace, index int, _ export) (libraryCall, error) {
		return b.linkGenerated(w, r, index, generations[index])
	}
	for {
		if len(typed) == 1 && generations[typed[0]].failure != nil {
			return nil, generations[typed[0]].failure
		}
		binary, err := b.goWorker(ctx, r, link)
		if err == nil {
			binary.Generated = codeByTarget(r.Targets, generations)
			return binary, nil
		}
		// Code that does not compile costs only its own target: build again without it.
		failure, ok := errors.AsType[*CompileError](err)
		if !ok || len(failure.inGenerated) == 0 {
			return nil, err
		}
		for index, lines := range failure.inGenerated {
			generations[index] = generation{failure: &CompileError{Output: strings.Join(lines, "\n")}}
		}
	}
}

// codeByTarget returns the value of [Binary.Generated]. In each target's code the twin has its plain name.
func codeByTarget(targets []target.Symbol, generations []generation) map[string]string {
	code := map[string]string{}
	for i, t := range targets {
		code[t.ID()] = strings.ReplaceAll(generations[i].code, numberTwin(twinName, i), twinName)
	}
	return code
}

// generate builds the generator, and runs it for each target that has no failure yet.
func (b *Builder) generate(ctx context.Context, r Recipe, generations []generation) error {
	binary, err := b.goWorker(ctx, r, func(w *workspace, index int, newValue export) (libraryCall, error) {
		if failure := generations[index].failure; failure != nil {
			return unavailableCall(failure.Error()), nil
		}
		twin, err := b.exportTwin(w, r.Targets[index], index, false)
		return libraryCall{
			adapter: r.Candidate.Adapter() + "/generate",
			format:  "Library(%s, %s)",
			exports: []export{newValue, twin},
		}, err
	})
	if err != nil {
		return err
	}

	g := &generator{program: process.Program{Path: binary.Path, Dir: b.dir, Limits: r.Limits}}
	g.program.Limits.Memory = min(r.Limits.Memory, generatorMemory)
	defer g.close()
	for i, t := range r.Targets {
		if generations[i].failure != nil {
			continue
		}
		generations[i], err = g.generate(ctx, t)
		if err != nil {
			return err
		}
	}
	return nil
}

// A generator is a worker whose Hello has the generated code for a target. One
// process serves all targets, and is replaced when one of them ends it.
type generator struct {
	program process.Program
	worker  *process.Worker // nil while none is running
}

func (g *generator) generate(ctx context.Context, t target.Symbol) (generation, error) {
	var err error
	if g.worker == nil {
		g.program.Target = t.ID()
		g.worker, err = g.program.Start(ctx)
	} else {
		err = g.worker.SetTarget(ctx, t.ID())
	}
	if fault := process.AsFault(err); fault != nil {
		g.close()
		return generation{failure: generatorFailure(fault)}, nil
	}
	if err != nil {
		return generation{}, err
	}
	if reason := g.worker.Hello.Unavailable; reason != "" {
		return generation{failure: errors.New(reason)}, nil
	}
	return generation{code: g.worker.Hello.Generated}, nil
}

func (g *generator) close() {
	if g.worker != nil {
		g.worker.Close()
		g.worker = nil
	}
}

func generatorFailure(fault *process.Fault) error {
	if fault.Limit {
		return fmt.Errorf("its generator runs away on this type (it %s), as it does on a recursive map",
			wording.Fault(fault.Cause))
	}
	return fmt.Errorf("its generator %w", fault)
}

// linkGenerated adds a target's twin and its generated code to the workspace, and
// returns the library's call for it.
func (b *Builder) linkGenerated(w *workspace, r Recipe, index int, g generation) (libraryCall, error) {
	if g.failure != nil {
		return unavailableCall(g.failure.Error()), nil
	}
	twin, err := b.exportTwin(w, r.Targets[index], index, g.code == "")
	if err != nil {
		return libraryCall{}, err
	}
	if g.code != "" {
		source := fmt.Sprintf("//line %s%d:1\n%s", generatedFile, index, g.code)
		w.addSource(twin.gluePackage, fmt.Sprint("generated", index), source)
	}
	unmarshal := export{twin.gluePackage, fmt.Sprint("MarshalbenchUnmarshal", index)}
	imports := map[string]string{TwinLibrary: r.Candidate.Library.Module}
	definition := "func " + unmarshal.function + numberTwin(UnmarshalTwin, index)
	w.addFile(twin.gluePackage, fmt.Sprint("unmarshal", index), imports, definition)
	return libraryCall{
		adapter: r.Candidate.Adapter(),
		format:  "Library(%s, %s)",
		exports: []export{twin, unmarshal},
	}, nil
}

// exportTwin declares the twin of the target with the given index, and adds its constructor.
func (b *Builder) exportTwin(w *workspace, t target.Symbol, index int, alias bool) (export, error) {
	// Generated code names the target's unexported parts, so it has to be in their package.
	t.Unexported = true
	definition := fmt.Sprintf("%s\n\n//line %s%d:1\n%s", NewTwin, typeFile, index, DeclareTwin(t, alias))
	return b.export(w, t, fmt.Sprint("MarshalbenchTwin", index), numberTwin(definition, index))
}

// numberTwin adds a target's index to the twin's name in Go source, so that one
// package can have several twins. The first target's twin keeps the plain name.
func numberTwin(source string, index int) string {
	if index == 0 {
		return source
	}
	return strings.ReplaceAll(source, twinName, fmt.Sprint(twinName, index))
}
