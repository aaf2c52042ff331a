package infer

import (
	"slices"
	"strings"
	"unicode"
)

// fitsInTag reports whether every library accepts a key as the name in a struct tag.
func fitsInTag(key string) bool {
	if key == "" || key == "-" {
		return false
	}
	const allowedPunctuation = "!#$%&()*+-./:;<=>?@[]^_{|}~ "
	for _, r := range key {
		if !isLetterOrDigit(r) && !strings.ContainsRune(allowedPunctuation, r) {
			return false
		}
	}
	return true
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isMap reports whether the objects of n should be a map and not a struct. It
// guesses whether their keys are data or the names of fields. A wrong guess loses
// nothing, because either type can hold all the values that were seen.
func (n *node) isMap() bool {
	keyCount := len(n.keys)
	if n.mapValues != nil || keyCount == 0 {
		return true
	}
	var valueKinds kindSet
	occurrences := 0
	dataKeys := 0
	for key, field := range n.fields {
		valueKinds |= field.kinds
		occurrences += field.count
		if looksLikeData(key) {
			dataKeys++
		}
	}
	if dataKeys == keyCount {
		return true
	}

	hasManyKeys := keyCount >= 64
	// The average key occurs in at most a quarter of the objects.
	keysAreRare := keyCount >= 8 && 4*occurrences <= keyCount*n.objectCount
	if valueKinds.isMixed() {
		// Values of different kinds suggest a struct, so it takes both signs.
		return keysAreRare && hasManyKeys
	}
	mostKeysAreData := 2*dataKeys > keyCount
	return keysAreRare || hasManyKeys || mostKeysAreData || keyCount >= 5 && n.fieldsHaveSameKeys()
}

// fieldsHaveSameKeys reports whether all the fields hold objects with the same keys.
func (n *node) fieldsHaveSameKeys() bool {
	first := n.fields[n.keys[0]]
	for _, field := range n.fields {
		if len(field.keys) == 0 || !slices.Equal(field.keys, first.keys) {
			return false
		}
	}
	return true
}

// looksLikeData reports whether a key looks like a number, date, hash, ID, email
// address, URL or path. The key must not be empty.
func looksLikeData(key string) bool {
	digits, letters := 0, 0
	for _, r := range key {
		if unicode.IsDigit(r) {
			digits++
		} else if unicode.IsLetter(r) {
			letters++
		}
	}
	isNumeric := digits > 0 && letters == 0
	isID := digits >= 4 && 4*digits >= letters
	isEmail := strings.Contains(key[1:], "@") // but "@type" is a name
	isLocation := strings.Contains(key, "://") || key[0] == '/'
	return isNumeric || isID || isEmail || isLocation
}
