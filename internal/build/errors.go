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
	// Target is the ID of the first refused target. It is empty if the codec is at fault.
	Target string
	// Targets has the compiler's message for every refused target of the recipe, by ID.
	Targets map[string]string

	message string
}

func (e *SymbolError) Error() string { return e.message }

// join adds the targets of a later error to e, which may be nil. Each keeps its first message.
func (e *SymbolError) join(later *SymbolError) *SymbolError {
	if e == nil {
		return later
	}
	for id, message := range later.Targets {
		if _, known := e.Targets[id]; !known {
			e.Targets[id] = message
		}
	}
	return e
}

// A CompileError is what the go command said when a build failed.
type CompileError struct {
	Output string

	// inGenerated has the messages in Output that are about a generator's code, by the index of the declaration.
	inGenerated map[int][]string
}

func (e *CompileError) Error() string { return "does not build: " + e.Output }

// Patterns for the go command's output.
var (
	typePosition      = regexp.MustCompile(typeFile + `(\d+):`)
	textAfterPosition = regexp.MustCompile(`:\d+: (.*)`)
	codecErrorLine    = regexp.MustCompile(codecFile + `:[\d:]+ (.*)`)
	generatedPosition = regexp.MustCompile(generatedFile + `(\d+):`)
	goFilePosition    = regexp.MustCompile(`\.go:\d+`)
	packageHeading    = regexp.MustCompile(`(?m)^# (\S+)`)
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
	var symbolErr *SymbolError
	var lines []string
	for _, line := range messagesIn(failure.Output) {
		if refused := symbolErrorIn(line, r); refused != nil {
			symbolErr = symbolErr.join(refused)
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
	if symbolErr != nil && !goFilePosition.MatchString(compileErr.Output) {
		return symbolErr
	}
	if networkFailure.MatchString(compileErr.Output) {
		compileErr.Output += "\nrun once with access to your module proxy, so that the go command can download it"
	}
	return compileErr
}

// messagesIn splits the go command's output into messages. The indented lines after
// a message, such as the place of another declaration, are part of it.
func messagesIn(output string) []string {
	var messages []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case packageHeading.MatchString(line):
		case strings.HasPrefix(line, "\t") && len(messages) > 0:
			messages[len(messages)-1] += "\n" + line
		default:
			messages = append(messages, line)
		}
	}
	return messages
}

// symbolErrorIn returns an error if a message in the compiler's output is about a
// target's expression or the codec's name, and else nil.
func symbolErrorIn(line string, r Recipe) *SymbolError {
	// The position may be that of a second line, as in "other declaration of".
	position := typePosition.FindStringSubmatch(line)
	text := textAfterPosition.FindStringSubmatch(line)
	if position != nil && text != nil {
		index, err := strconv.Atoi(position[1])
		if err == nil && index < len(r.Targets) {
			t := r.Targets[index]
			return &SymbolError{
				Target:  t.ID(),
				Targets: map[string]string{t.ID(): text[1]},
				message: fmt.Sprintf("%s cannot be measured: %s", t.Name, text[1]),
			}
		}
	}
	if match := codecErrorLine.FindStringSubmatch(line); match != nil && r.Codec != nil {
		return &SymbolError{Targets: map[string]string{}, message: fmt.Sprintf(
			"%s is not a codec: it needs the methods Marshal(any) ([]byte, error) and Unmarshal([]byte, any) error (%s)",
			r.Codec.Name, strings.ReplaceAll(match[1], "marshalbenchCodec", r.Codec.Expr))}
	}
	return nil
}
