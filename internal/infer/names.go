package infer

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
)

// goName returns an exported Go name for a key. Both trace_id and traceId become TraceID.
func goName(key string) string {
	var name strings.Builder
	for _, word := range splitWords(key) {
		name.WriteString(capitalize(word))
	}
	if !token.IsExported(name.String()) {
		return "X" + name.String()
	}
	return name.String()
}

// capitalize puts a word's first letter in upper case, or all of a common initialism.
func capitalize(word string) string {
	switch upper := strings.ToUpper(word); upper {
	case "API", "HTTP", "ID", "IP", "JSON", "RPC", "SKU", "URI", "URL", "UUID":
		return upper
	}
	letters := []rune(word)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// splitWords splits a key at punctuation, and between a lower-case and an upper-case letter.
func splitWords(key string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !isLetterOrDigit(r) })
}

// elementName returns the name for an element of a collection: Span for Spans,
// Entry for Entries, and DataItem for Data.
func elementName(collection string) string {
	if stem, ok := strings.CutSuffix(collection, "ies"); ok && stem != "" {
		return stem + "y"
	}
	// Address and Status are not plurals.
	isSingular := strings.HasSuffix(collection, "ss") || strings.HasSuffix(collection, "us")
	if stem, ok := strings.CutSuffix(collection, "s"); ok && stem != "" && !isSingular {
		return stem
	}
	if collection == Root {
		return "Item"
	}
	return collection + "Item"
}

// A nameSet has the names that are taken in one scope.
type nameSet map[string]bool

// take returns the first of name, name2, name3, … that is free, and marks it as taken.
func (s nameSet) take(name string) string {
	free := name
	for i := 2; s[free]; i++ {
		free = name + strconv.Itoa(i)
	}
	s[free] = true
	return free
}
