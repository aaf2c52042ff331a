package infer

import (
	"slices"
	"strings"
	"unicode"
)

// fitsTag reports whether a struct tag can name a key, for every library.
func fitsTag(key string) bool {
	return key != "" && key != "-" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// isMap guesses whether an object's keys are data, and not the names of fields.
// A wrong guess loses nothing: either type takes all that was seen.
func (n *node) isMap() bool {
	if len(n.keys) == 0 {
		return true
	}
	var kinds kindSet
	uses, data, alike := 0, 0, true
	for _, key := range n.keys {
		field := n.fields[key]
		kinds, uses = kinds|field.kinds, uses+field.seen
		alike = alike && len(field.keys) > 0 && slices.Equal(field.keys, n.fields[n.keys[0]].keys)
		if looksLikeData(key) {
			data++
		}
	}
	// Most keys occur in few of the objects.
	scattered := len(n.keys) >= 8 && 4*uses <= len(n.keys)*n.objects
	switch {
	case data == len(n.keys):
		return true
	case kinds&(kinds-1) != 0:
		return scattered && len(n.keys) >= 64
	}
	return scattered || 2*data > len(n.keys) || alike && len(n.keys) >= 5 || len(n.keys) >= 64
}

// looksLikeData is true of numbers, dates, hashes, ids, paths and addresses.
func looksLikeData(key string) bool {
	digits, letters := 0, 0
	for _, r := range key {
		if unicode.IsDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	return digits > 0 && letters == 0 || digits >= 4 && 4*digits >= letters || strings.Contains(key[1:], "@") || strings.Contains(key, "://") || key[0] == '/'
}
