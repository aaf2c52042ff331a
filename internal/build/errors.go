package build

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A SymbolError is a target or a codec that the compiler refuses as such,
// although the code around it compiles.
type SymbolError struct{ message string }

func (e *SymbolError) Error() string { return e.message }

// A CompileError is what the go command said when a build failed.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return "does not build: " + e.Output }

// explain turns the go command's output into an error about the user's own
// files, or about what they typed.
func explain(err error, r Recipe) error {
	failure, ok := errors.AsType[*gotool.Error](err)
	if !ok {
		return err
	}
	generated := regexp.MustCompile(`(` + typeFile + `|` + codecFile + `):[\d:]+ (.*)`)
	var lines []string
	var symbolErr error
	for line := range strings.Lines(failure.Output) {
		switch match := generated.FindStringSubmatch(line); {
		case match == nil:
			if !strings.HasPrefix(line, "# ") {
				lines = append(lines, strings.TrimRight(line, "\r\n"))
			}
		case symbolErr != nil:
		case match[1] == typeFile:
			symbolErr = &SymbolError{fmt.Sprintf("%s cannot be measured: %s", r.Targets[0].Name, match[2])}
		default:
			symbolErr = &SymbolError{fmt.Sprintf(
				"%s is not a codec: it needs the methods Marshal(any) ([]byte, error) and Unmarshal([]byte, any) error (%s)",
				r.Codec.Name, strings.ReplaceAll(match[2], "marshalbenchCodec", r.Codec.Expr))}
		}
	}
	text := strings.Join(lines, "\n")
	// An error in the user's files comes first, since it may cause the other.
	if symbolErr != nil && !regexp.MustCompile(`\.go:\d+`).MatchString(text) {
		return symbolErr
	}
	if regexp.MustCompile(`GOPROXY=off|dial tcp|no such host`).MatchString(text) {
		text += "\nrun once with access to your module proxy, so that the go command can download it"
	}
	return &CompileError{text}
}
