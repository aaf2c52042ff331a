package infer

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// exported returns a Go name for a key: trace_id and traceId become TraceID.
func exported(key string) string {
	var name strings.Builder
	for _, word := range words(key) {
		if upper := strings.ToUpper(word); slices.Contains([]string{"API", "HTTP", "ID", "IP", "JSON", "RPC", "SKU", "URI", "URL", "UUID"}, upper) {
			name.WriteString(upper)
		} else {
			letters := []rune(word)
			name.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	if !token.IsExported(name.String()) {
		return "X" + name.String()
	}
	return name.String()
}

// words splits at what is neither letter nor digit, and before a capital that follows a small letter.
func words(key string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// singular names one of several: an element of Spans is a Span.
func singular(name string) string {
	if stem, ok := strings.CutSuffix(name, "ies"); ok && stem != "" {
		return stem + "y"
	}
	if stem, ok := strings.CutSuffix(name, "s"); ok && stem != "" && !strings.HasSuffix(stem, "s") && !strings.HasSuffix(stem, "u") {
		return stem
	}
	if name == Root {
		return "Item"
	}
	return name + "Item"
}

// A scope hands out each name once.
type scope map[string]bool

func (s scope) claim(name string) string {
	free := name
	for i := 2; s[free]; i++ {
		free = name + strconv.Itoa(i)
	}
	s[free] = true
	return free
}
