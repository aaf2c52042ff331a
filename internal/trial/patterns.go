package trial

import (
	"regexp"
	"slices"
	"strings"
)

// This file takes out of a message what differs between tests that fail for one cause.

var (
	// number matches a word with a digit in it, such as a count, an address or a random name, but not a type such as int64.
	number      = regexp.MustCompile(`[\w.]*\d\w*`)
	numericType = regexp.MustCompile(`^(u?int|float|complex)(8|16|32|64|128)$`)
	// quoted matches strings and characters.
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']+|\\')'`)
	// goName matches pkg.Type and Type.field, with any * or [] before them, and names in camel case.
	goName = regexp.MustCompile(`(\*|\[\])*(\w*(\.[A-Za-z_]\w*)+|\b\w*[a-z][A-Z]\w*)`)
	// composite matches a list or a struct that has no other within it.
	composite = regexp.MustCompile(`\{[^{}]*\}|\[[^\[\]]*\]`)
)

// mask stands for what a pattern leaves out.
const mask = "_"

func withoutNumbers(message string) string {
	return number.ReplaceAllStringFunc(message, func(word string) string {
		if numericType.MatchString(word) {
			return word
		}
		return mask
	})
}

// pattern returns a message without its values and the names of Go's types, fields and functions.
func pattern(message string) string {
	const longest = 4000 // of a long message, the rest is data
	message = quoted.ReplaceAllString(message[:min(len(message), longest)], mask)
	message = goName.ReplaceAllString(withoutNumbers(message), mask)
	for composite.MatchString(message) {
		message = composite.ReplaceAllString(message, mask)
	}
	return strings.Join(strings.Fields(message), " ")
}

var (
	word = regexp.MustCompile(`\pL{2,}`)
	// commonWord matches the words that assertions use whatever they are about.
	commonWord = regexp.MustCompile(`^(?i:an|the|is|are|was|be|to|of|in|for|but|and|with|not|no|did|does|should|` +
		`got|want(ed)?|(un)?expect(s|ed)?|actual|received|return(s|ed)?|err(or)?|fail(s|ed)?|nil|none|true|false|` +
		`equal|match|mismatch|diff|differs?|result|value|output|test|case)$`)
)

// isDistinctive reports whether a pattern says enough to stand for a cause.
// One such as "expected an error but got nil" could come from anything.
func isDistinctive(pattern string) bool {
	const leastWords = 3
	return uncommonWords(pattern) >= leastWords
}

func uncommonWords(pattern string) int {
	return len(slices.DeleteFunc(word.FindAllString(pattern, -1), commonWord.MatchString))
}

// namesItsSubject reports whether a message is a sentence about some code, as
// "Recv did not return io.EOF" is. Its names then say what its other words do not.
func namesItsSubject(message string) bool {
	const leastWords = 5
	return goName.MatchString(message) && len(strings.Fields(message)) >= leastWords
}

// innermost returns the last part of a pattern such as "loading: reading: no such file", if that
// is distinctive. Errors are wrapped from the left, so it is the cause and the rest is context.
func innermost(pattern string) string {
	parts := strings.Split(pattern, ": ")
	for i := range slices.Backward(parts) {
		if tail := strings.Join(parts[i:], ": "); isDistinctive(tail) {
			return tail
		}
	}
	return pattern
}
