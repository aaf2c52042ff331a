package build

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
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
		if strings.HasPrefix(line, "# ") {
			continue // a heading with a package's import path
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
