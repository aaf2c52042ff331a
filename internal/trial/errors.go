package trial

import (
	"regexp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file finds a JSON library's error within the words that a test has put around it.

var (
	// errorStart matches the start of an error. The alternatives are for the standard library
	// with those that imitate it, for sonic, for jsoniter, and for a stream that has ended.
	errorStart = regexp.MustCompile(`\bjson(text)?: |\binvalid character '|\bunexpected end of JSON input|` +
		`\bSyntax error at index |\bMismatch type |` +
		`\b\w+: [^:\n]+, error found in #|` +
		`(^|[:=(\[] ?|\b(got|returned|with) )(?P<eof>(unexpected )?EOF)($|[,;.)\]\n]| [\[(])`)
	// errorEnd matches what follows an error: a further line, a note in brackets, another
	// labelled value, or the piece of the input that jsoniter quotes.
	errorEnd = regexp.MustCompile(`\n|\\n\\n| \[\pL|[,;] (\w+:|(but )?(want|expected|got)\b)|, error found in #`)
	// errorDetail matches what json/v2 adds to only some errors of a kind.
	errorDetail = regexp.MustCompile(` (within|after offset) ` + mask)
	// inputEnded matches jsoniter's errors for an input that ends too soon. They differ in what was to come next.
	inputEnded = regexp.MustCompile(`^.*but found \x00$`)
	// role matches the words that tell an error that a test wants from one that it got.
	role = regexp.MustCompile(`(?i)\b(?P<want>want(ed)?|expect(s|ed)?)\b( no\b| nil\b)?|\b(got|actual|but|received|returned)\b`)
)

// A libraryError is an error of a JSON library that a test has printed.
type libraryError struct {
	text string
	// wanted is set if it is the error that the test expects.
	wanted bool
}

// libraryErrorsIn returns the errors in a message, in order.
func libraryErrorsIn(message string) []libraryError {
	var found []libraryError
	for offset := 0; ; {
		match := errorStart.FindStringSubmatchIndex(message[offset:])
		if match == nil {
			return found
		}
		start := offset + match[0]
		text := errorAt(message, start)
		if eof := match[2*errorStart.SubexpIndex("eof"):]; eof[0] >= 0 {
			start = offset + eof[0]
			text = message[start : offset+eof[1]]
		}
		if isOwnWords(message[:start], text) {
			offset += match[1]
			continue
		}
		found = append(found, libraryError{text: text, wanted: isWanted(message[:start])})
		offset = max(start+len(text), offset+match[1])
	}
}

// isOwnWords reports whether a text that starts like an error of encoding/json is the
// test's own, as in "order.json: the files differ" and "wrong json: got 1, want 2".
func isOwnWords(before, text string) bool {
	message, ok := strings.CutPrefix(text, "json: ")
	return ok && (strings.HasSuffix(before, ".") || uncommonWords(pattern(message)) == 0)
}

// errorAt returns the error that begins at an offset of a message.
func errorAt(message string, start int) string {
	text := message[start:]
	// With %q, the whole error is one string.
	if start > 0 && message[start-1] == '"' {
		if end := quoted.FindStringIndex(message[start-1:]); end != nil && end[0] == 0 {
			text = text[:end[1]-2]
		}
	}
	if end := errorEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	// The test may have put it in brackets.
	for _, pair := range []string{"()", "[]"} {
		if strings.HasSuffix(text, pair[1:]) && strings.Count(text, pair[1:]) > strings.Count(text, pair[:1]) {
			text = text[:len(text)-1]
		}
	}
	return strings.TrimSpace(text)
}

// isWanted reports whether the text before an error says that the test expects it.
func isWanted(before string) bool {
	roles := role.FindAllStringSubmatch(before, -1)
	if len(roles) == 0 {
		return false
	}
	last := roles[len(roles)-1]
	return last[0] == last[role.SubexpIndex("want")] // and not "expected no"
}

// pattern returns what errors of one cause have in common.
func (e libraryError) pattern() string {
	text := strings.ReplaceAll(e.text, `\"`, `"`)
	// json/v2 changes between these words from one process to the next.
	text = strings.Replace(text, "unable to ", "cannot ", 1)
	text = inputEnded.ReplaceAllString(text, "the input has ended")
	text = innermost(errorDetail.ReplaceAllString(pattern(text), ""))
	if e.wanted {
		return "wanted " + text
	}
	return text
}

// errorsPattern returns what messages with the same errors in them have in common.
func errorsPattern(errors []libraryError) string {
	return strings.Join(lists.Distinct(lists.Map(errors, libraryError.pattern)), "\n")
}
