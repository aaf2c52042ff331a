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

// A twin is the target under another name, which the generated methods belong to.
// Workers and the tests of findings reach it through the same source.
const (
	// NewTwin and UnmarshalTwin are functions, from their parameters on.
	NewTwin       = "() interface{} { return new(marshalbenchTwin) }"
	UnmarshalTwin = "(data []byte, v interface{}) error { return " + TwinLibrary + ".Unmarshal(data, v.(*marshalbenchTwin)) }"
	// TwinLibrary is the name under which UnmarshalTwin needs the library imported.
	TwinLibrary = "marshalbenchLibrary"
)

// DeclareTwin returns the twin's declaration. It is an alias for a target that has the methods already.
func DeclareTwin(t target.Symbol, alias bool) string {
	expr := strings.TrimLeft(t.Expr, "*")
	if alias {
		expr = "= " + expr
	}
	return "type marshalbenchTwin " + expr
}

// generatedWorker builds twice: the library's generator around the target, and
// then the worker with the code that it made. All of that stays in the overlay.
func (b *Builder) generatedWorker(ctx context.Context, r Recipe) (*Binary, error) {
	// Generated code names the target's parts, so it has to be in their package.
	target := r.Targets[0]
	target.Unexported = true
	exportTwin := func(w *workspace, alias bool) (export, error) {
		return b.export(w, target, "MarshalbenchTwin", NewTwin+"\n\n"+DeclareTwin(target, alias))
	}

	generator, err := b.goWorker(ctx, r, func(w *workspace, _ export) (librarySource, error) {
		twin, err := exportTwin(w, false)
		return librarySource{r.Candidate.Adapter() + "/generate", "Library(%[1]s, %[2]s)", []export{twin}}, err
	})
	if err != nil {
		return nil, err
	}
	code, err := b.generate(ctx, generator, r.Limits)
	if err != nil {
		return nil, err
	}

	binary, err := b.goWorker(ctx, r, func(w *workspace, _ export) (librarySource, error) {
		twin, err := exportTwin(w, code == "")
		if err != nil {
			return librarySource{}, err
		}
		if code != "" {
			w.addSource(twin.site, "generated", "//line generated code:1\n"+code)
		}
		w.addFile(twin.site, "unmarshal", map[string]string{TwinLibrary: r.Candidate.Library.Module},
			"func MarshalbenchUnmarshal"+UnmarshalTwin)
		return librarySource{r.Candidate.Adapter(), "Library(%[2]s, %[3]s)", []export{twin, {twin.site, "MarshalbenchUnmarshal"}}}, nil
	})
	if err == nil {
		binary.Generated = code
	}
	return binary, err
}

func (b *Builder) generate(ctx context.Context, generator *Binary, limits process.Limits) (string, error) {
	limits.Memory = min(limits.Memory, generatorMemory)
	worker, err := process.Program{Path: generator.Path, Dir: b.dir, Limits: limits}.Start(ctx)
	if fault := process.AsFault(err); fault != nil && fault.Limit {
		return "", fmt.Errorf("its generator runs away on this type (it %s), as it does on a recursive map", wording.Fault(fault.Cause))
	} else if fault != nil {
		return "", fmt.Errorf("its generator %w", fault)
	} else if err != nil {
		return "", err
	}
	defer worker.Close()
	if reason := worker.Hello.Unavailable; reason != "" {
		return "", errors.New(reason)
	}
	return worker.Hello.Generated, nil
}
