package discover

import (
	"regexp"
	"strconv"
	"strings"
)

// errorWords is what a library's error mentions.
type errorWords struct {
	// words has the identifiers, and the pairs of them that a dot joins, such as time.Duration.
	words map[string]bool
	// fields has the identifiers that are called fields.
	fields map[string]bool
	// pointers has the quoted JSON Pointers. Their keys do not count as words.
	pointers []string
}

var (
	quotedPointer = regexp.MustCompile(`"/(?:[^"\\]|\\.)*"`)
	dottedWords   = regexp.MustCompile(`[\pL\pN_]+(?:\.[\pL\pN_]+)*`)
	fieldMention  = regexp.MustCompile(`\bfields? ([\pL\pN_]+)(?: and ([\pL\pN_]+))?`)
)

func readError(text string) errorWords {
	e := errorWords{words: map[string]bool{}, fields: map[string]bool{}}
	for _, quoted := range quotedPointer.FindAllString(text, -1) {
		if unquoted, err := strconv.Unquote(quoted); err == nil {
			e.pointers = append(e.pointers, unquoted)
		}
	}
	text = OriginalNames(quotedPointer.ReplaceAllString(text, " "))
	for _, dotted := range dottedWords.FindAllString(text, -1) {
		words := strings.Split(dotted, ".")
		for i, word := range words {
			e.words[word] = true
			if i > 0 {
				e.words[words[i-1]+"."+word] = true
			}
		}
	}
	for _, match := range fieldMention.FindAllStringSubmatch(text, -1) {
		e.fields[match[1]] = true
		e.fields[match[2]] = true
	}
	return e
}

func (e errorWords) mentionsAny(words map[string]bool) bool {
	for word := range e.words {
		if words[word] {
			return true
		}
	}
	return false
}
