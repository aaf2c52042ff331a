package build

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A schemaCode is what the generator of a schema made for one target, and where that goes.
type schemaCode struct {
	wire.Code
	at wire.Placement
}

// needsSchemaCode is false for a message that a library for protobuf takes as it is.
func (r Recipe) needsSchemaCode(t target.Symbol) bool {
	return !t.IsMessage() || r.Candidate.Library.Name == "vtprotobuf" && !t.Message.HasVTMethods
}

// schemaWorker builds twice, as [Builder.generatedWorker] does: the generator around the targets, and then the
// worker with the messages and conversions that it made. A target without usable code is unavailable in the worker.
func (b *Builder) schemaWorker(ctx context.Context, r Recipe) (*Binary, error) {
	codes, err := b.generateSchemas(ctx, r)
	if err != nil {
		return nil, err
	}
	for {
		if len(codes) == 1 && codes[0].Unavailable != "" {
			return nil, errors.New(codes[0].Unavailable)
		}
		binary, err := b.goWorker(ctx, r, func(w *workspace, index int, _ export) (libraryCall, error) {
			return b.addSchemaCode(ctx, w, r, codes[index])
		})
		if err == nil {
			binary.schemas = map[string]string{}
			for i, t := range r.Targets {
				binary.schemas[t.ID()] = codes[i].Schema
			}
			return binary, nil
		}
		// Code that does not compile costs only its own target: build again without it.
		failure, ok := errors.AsType[*CompileError](err)
		if !ok || len(failure.inGenerated) == 0 {
			return nil, err
		}
		for index, messages := range failure.inGenerated {
			own := CompileError{Output: strings.Join(messages, "\n")}
			codes[index].Code = wire.Code{Unavailable: own.Error()}
		}
	}
}

// Schema returns the text of the schema that is derived for a recipe's only target.
func (b *Builder) Schema(ctx context.Context, r Recipe) (string, error) {
	codes, err := b.generateSchemas(ctx, r)
	if err != nil {
		return "", err
	}
	if codes[0].Unavailable != "" {
		return "", errors.New(codes[0].Unavailable)
	}
	return codes[0].Schema, nil
}

// Converts reports whether the worker runs its library on messages that were derived for the target with an ID.
func (b *Binary) Converts(targetID string) bool { return b.schemas[targetID] != "" }

// generateSchemas builds the generator, and returns its code for each target.
func (b *Builder) generateSchemas(ctx context.Context, r Recipe) ([]schemaCode, error) {
	binary, err := b.goWorker(ctx, r, plainLink(r.Candidate.Adapter()+"/generate"))
	if err != nil {
		return nil, err
	}
	g := &generator{program: process.Program{Path: binary.Path, Dir: b.dir, Limits: r.Limits}}
	defer g.close()

	codes := make([]schemaCode, len(r.Targets))
	for i, t := range r.Targets {
		codes[i].at = placementOf(t, i)
		err := g.selectTarget(ctx, t)
		if err == nil {
			codes[i].Code, err = g.worker.Generate(ctx, codes[i].at, r.Samples)
		}
		if fault := process.AsFault(err); fault != nil {
			g.close()
			codes[i].Unavailable = "its generator " + fault.Error()
		} else if err != nil {
			return nil, err
		}
	}
	return codes, nil
}

// placementOf says where the code goes for the target with the given index. The conversions
// are in the target's package, since they may need its unexported names.
func placementOf(t target.Symbol, index int) wire.Placement {
	home := ownGluePackage()
	if pkg := t.Package; pkg != nil && !pkg.Standard {
		home = gluePackage{importPath: pkg.ImportPath, name: pkg.Name, module: pkg.Module.Path}
	}
	at := wire.Placement{
		Home:     home.importPath,
		HomeName: home.name,
		Module:   home.module,
		Messages: messagesPackage(home, index).importPath,
		Alias:    fmt.Sprint("marshalbenchTarget", index),
		Form:     fmt.Sprint("MarshalbenchForm", index),
		Index:    index,
	}
	if home.name == "main" {
		at.Home = "main" // as reflection has it
	}
	return at
}

// messagesPackage returns the package for a target's messages. Beneath the target's own, it may import whatever that may.
func messagesPackage(home gluePackage, index int) gluePackage {
	name := fmt.Sprint("marshalbench_messages", index)
	return home.newPackage(home.importPath, name, name)
}

// addSchemaCode adds one target's code to a workspace, and returns the call for its library.
func (b *Builder) addSchemaCode(ctx context.Context, w *workspace, r Recipe, code schemaCode) (libraryCall, error) {
	if code.Unavailable != "" {
		return unavailableCall(code.Unavailable), nil
	}
	index := code.at.Index
	t := r.Targets[index]
	t.Unexported = true
	home, err := b.declare(w, t, fmt.Sprint("target", index), fmt.Sprintf("type %s = %s", code.at.Alias, t.Expr))
	if err != nil {
		return libraryCall{}, err
	}

	for _, file := range code.Files {
		into := home
		switch file.Package {
		case code.at.Home:
		case code.at.Messages:
			into = messagesPackage(home, index)
		default:
			into, err = b.packageAt(ctx, w, file.Package)
			if err != nil {
				return libraryCall{}, err
			}
		}
		// A hash, unlike the name itself, cannot end in _test or in the name of a system.
		name := files{file.Name: ""}.key()
		w.addSource(into, name, fmt.Sprintf("//line %s%d:1\n%s", generatedFile, index, file.Source))
	}

	call := libraryCall{adapter: r.Candidate.Adapter(), format: "Library()"}
	if code.HasForm {
		call.format = "LibraryWith(%s())"
		call.exports = []export{{home, code.at.Form}}
	}
	return call, nil
}

// packageAt returns the package with an import path, so that files can be added to it.
func (b *Builder) packageAt(ctx context.Context, w *workspace, importPath string) (gluePackage, error) {
	packages, err := b.list(ctx, b.newWorkspace(b.tool), importPath)
	if err != nil {
		return gluePackage{}, err
	}
	if len(packages) != 1 || packages[0].Module == nil {
		return gluePackage{}, fmt.Errorf("the go command does not find %s, which has generated messages", importPath)
	}
	return b.gluePackageIn(w, packages[0])
}
