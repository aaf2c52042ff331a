package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A SymbolError is a target or a codec that the compiler refuses as it was typed,
// although the code around it compiles.
type SymbolError struct {
	// Target is the ID of the target. It is empty if the codec is at fault.
	Target  string
	message string
}

func (e *SymbolError) Error() string { return e.message }

// A CompileError is what the go command said when a build failed.
type CompileError struct {
	Output string
	// Targets has the IDs of the targets whose packages, or packages that those import,
	// do not build. It is empty if the fault lies elsewhere, as in the library.
	Targets []string

	// packages has the import paths of the packages that the compiler refused.
	packages []string
	// inGenerated has the lines of Output that are about a generator's code, by the index of its target.
	inGenerated map[int][]string
}

func (e *CompileError) Error() string { return "does not build: " + e.Output }

// Patterns for the go command's output.
var (
	typeErrorLine     = regexp.MustCompile(typeFile + `(\d+):[\d:]+ (.*)`)
	codecErrorLine    = regexp.MustCompile(codecFile + `:[\d:]+ (.*)`)
	generatedPosition = regexp.MustCompile(generatedFile + `(\d+):`)
	goFilePosition    = regexp.MustCompile(`\.go:\d+`)
	networkFailure    = regexp.MustCompile(`GOPROXY=off|dial tcp|no such host`)
)

// explain turns the go command's output into an error about the user's own
// files, or about what they typed. Other errors are returned as they are.
func explain(err error, r Recipe) error {
	failure, ok := errors.AsType[*gotool.Error](err)
	if !ok {
		return err
	}
	compileErr := &CompileError{inGenerated: map[int][]string{}}
	var symbolErrs []*SymbolError
	var lines []string
	for line := range strings.Lines(failure.Output) {
		line = strings.TrimRight(line, "\r\n")
		if importPath, ok := strings.CutPrefix(line, "# "); ok {
			compileErr.packages = append(compileErr.packages, importPath)
			continue
		}
		if symbolErr := symbolErrorIn(line, r); symbolErr != nil {
			symbolErrs = append(symbolErrs, symbolErr)
			continue
		}
		if match := generatedPosition.FindStringSubmatch(line); match != nil {
			index, _ := strconv.Atoi(match[1])
			line = strings.Replace(line, match[0], "generated code:", 1)
			compileErr.inGenerated[index] = append(compileErr.inGenerated[index], line)
		}
		lines = append(lines, line)
	}
	compileErr.Output = strings.Join(lines, "\n")

	// An error in the user's files comes first, since it may cause the other.
	if len(symbolErrs) > 0 && !goFilePosition.MatchString(compileErr.Output) {
		return symbolErrs[0]
	}
	if networkFailure.MatchString(compileErr.Output) {
		compileErr.Output += "\nrun once with access to your module proxy, so that the go command can download it"
	}
	return compileErr
}

// explainBuild is like explain, and also finds the targets that a [*CompileError] is about.
func (b *Builder) explainBuild(ctx context.Context, err error, r Recipe) error {
	err = explain(err, r)
	if compileErr, ok := errors.AsType[*CompileError](err); ok {
		compileErr.Targets = b.brokenTargets(ctx, r.Targets, compileErr.packages)
	}
	return err
}

// symbolErrorIn returns an error if a line of the compiler's output is about a
// target's expression or the codec's name, and else nil.
func symbolErrorIn(line string, r Recipe) *SymbolError {
	if match := typeErrorLine.FindStringSubmatch(line); match != nil {
		if index, err := strconv.Atoi(match[1]); err == nil && index < len(r.Targets) {
			t := r.Targets[index]
			return &SymbolError{Target: t.ID(), message: fmt.Sprintf("%s cannot be measured: %s", t.Name, match[2])}
		}
	}
	if match := codecErrorLine.FindStringSubmatch(line); match != nil && r.Codec != nil {
		return &SymbolError{message: fmt.Sprintf(
			"%s is not a codec: it needs the methods Marshal(any) ([]byte, error) and Unmarshal([]byte, any) error (%s)",
			r.Codec.Name, strings.ReplaceAll(match[1], "marshalbenchCodec", r.Codec.Expr))}
	}
	return nil
}

// brokenTargets returns the IDs of the targets that are built from a package that
// failed to compile, or from one that the go command cannot load.
func (b *Builder) brokenTargets(ctx context.Context, targets []target.Symbol, failedPackages []string) []string {
	packages, err := b.listTargets(ctx, targets)
	if err != nil {
		return nil // the build's own error says more
	}
	broken := map[string]bool{}
	isBroken := func(importPath string) bool { return broken[importPath] }
	// go list puts each package after those that it imports.
	for _, p := range packages {
		failed := p.Error != nil || slices.Contains(failedPackages, p.ImportPath)
		broken[p.ImportPath] = failed || slices.ContainsFunc(p.Imports, isBroken)
	}
	var ids []string
	for _, t := range targets {
		if slices.ContainsFunc(rootsOf(t), isBroken) {
			ids = append(ids, t.ID())
		}
	}
	return ids
}
