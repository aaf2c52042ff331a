package build

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A generation is what a library's generator made of one target.
type generation struct {
	twin Twin
	// home is the import path of the package that declares the twin.
	home string
	// code is the generator's output. It is empty if the target has the library's methods already.
	code string
	// methods are the twin's. They lead to all the other generated code that the target needs.
	methods []*declaration
	// corrections are as in the generator's Hello.
	corrections map[string]string
	// clashes is set if the twin's package declares the name under which the generator imports encoding/json.
	clashes bool
	// failure says why the target cannot be served, or is nil.
	failure error
}

// countServed counts the generations without a failure.
func countServed(generations []generation) int {
	served := 0
	for _, g := range generations {
		if g.failure == nil {
			served++
		}
	}
	return served
}

// generatedWorker builds twice: the library's generator around the targets, and
// then the worker with the code that it made. All of that stays in the overlay.
// The targets of one package share the functions for the types that they contain.
//
// A target without usable code is unavailable in the worker, whose Hello says why.
// If it was the only typed target, no worker is built, and that reason is the error.
func (b *Builder) generatedWorker(ctx context.Context, r Recipe) (*Binary, error) {
	generations := make([]generation, len(r.Targets))
	var typed []int
	clashing := packagesThatDeclare("json", r.Targets)
	for i, t := range r.Targets {
		generations[i].twin.Name = twinName(i)
		generations[i].clashes = t.Package != nil && clashing[t.Package.ImportPath]
		if reason := r.Candidate.Library.WhyNotApplicable(catalog.Target{Untyped: t.Untyped()}); reason != "" {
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
	declarations := splitGenerated(generations)

	for {
		failBroken(generations)
		if len(typed) == 1 && generations[typed[0]].failure != nil {
			return nil, generations[typed[0]].failure
		}
		binary, err := b.goWorker(ctx, r, b.generatedLink(r, generations))
		if err == nil {
			binary.generations = map[string]generation{}
			for i, t := range r.Targets {
				binary.generations[t.ID()] = generations[i]
			}
			return binary, nil
		}
		// Code that does not compile costs only the targets that need it: build again without it.
		failure, ok := errors.AsType[*CompileError](err)
		if !ok || len(failure.inGenerated) == 0 {
			return nil, err
		}
		for index, messages := range failure.inGenerated {
			declarations[index].errors = messages
		}
	}
}

// failBroken sets the failure of each target that needs a declaration with errors.
func failBroken(generations []generation) {
	const maxMessages = 10 // as the compiler shows
	for i, g := range generations {
		var messages []string
		for _, d := range neededBy(g.methods) {
			messages = append(messages, d.errors...)
		}
		if len(messages) > 0 {
			output := strings.Join(messages[:min(len(messages), maxMessages)], "\n")
			generations[i] = generation{twin: g.twin, failure: &CompileError{Output: output}}
		}
	}
}

// generatedLink returns the function that adds each target's twin to a workspace. With
// the first twin of a package, it adds the generated code for all of them.
func (b *Builder) generatedLink(r Recipe, generations []generation) linkFunc {
	pending := map[string][]*declaration{} // the methods that are not added yet, by their package
	for _, g := range generations {
		pending[g.home] = append(pending[g.home], g.methods...)
	}
	return func(w *workspace, index int, _ export) (libraryCall, error) {
		g := generations[index]
		if g.failure != nil {
			return unavailableCall(g.failure.Error()), nil
		}
		twin, err := b.exportTwin(w, r.Targets[index], index, g.twin)
		if err != nil {
			return libraryCall{}, err
		}
		if methods := pending[g.home]; len(methods) > 0 {
			w.addFile(twin.gluePackage, "generated", nil, locatedSource(neededBy(methods)))
			delete(pending, g.home)
		}
		unmarshal := export{twin.gluePackage, fmt.Sprint("MarshalbenchUnmarshal", index)}
		imports := map[string]string{TwinLibrary: r.Candidate.Library.Module}
		w.addFile(twin.gluePackage, fmt.Sprint("unmarshal", index), imports, "func "+unmarshal.function+g.twin.Unmarshal())
		return libraryCall{
			adapter: r.Candidate.Adapter(),
			format:  "Library(%s, %s)",
			exports: []export{twin, unmarshal},
		}, nil
	}
}
