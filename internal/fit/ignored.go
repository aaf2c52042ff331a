package fit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// experimentBudget limits the total size of the documents that are changed and decoded
// to find out which keys an unmarshaler reads.
const experimentBudget = 8 << 20

// ignoredKeys returns the patterns of the unmatched keys that nothing reads, and the bytes
// that they take up in the samples. It does not list the keys inside an ignored key.
func ignoredKeys(unmatched []*unmatchedKey, decode Decode) (patterns []string, size int) {
	budget := experimentBudget
	for _, key := range unmatched {
		pattern := diff.EscapeInvalidUTF8(key.pattern)
		if isInsideAny(pattern, patterns) {
			continue
		}
		if key.underUnmarshaler {
			if budget <= 0 {
				// It cannot be tested, so assume that it is read.
				continue
			}
			budget -= len(key.document)
			if key.isRead(decode) {
				continue
			}
		}
		patterns = append(patterns, pattern)
		size += key.bytes
	}
	return patterns, size
}

// isInsideAny reports whether a pattern lies beneath one of the outer patterns.
func isInsideAny(pattern string, outerPatterns []string) bool {
	for _, outer := range outerPatterns {
		if strings.HasPrefix(pattern, outer+"/") {
			return true
		}
	}
	return false
}

// isRead finds out whether an unmarshaler reads a key. It decodes the document with the key's
// value changed, and with the key renamed, and looks for a different result. Both are
// needed: the new value may have the same effect as the old one, and renaming has no
// effect if the old value is the default.
func (k *unmatchedKey) isRead(decode Decode) bool {
	original := decode(k.document)
	if original == nil {
		// There is nothing to compare with, so assume that it is read.
		return true
	}
	withOtherValue := replace(k.document, k.value, differentValue(k.value))
	if !bytes.Equal(decode(withOtherValue), original) {
		return true
	}
	withOtherKey := replace(k.document, k.key, `"marshalbench renamed this key"`)
	return !bytes.Equal(decode(withOtherKey), original)
}

// replace returns a copy of a document in which one part is replaced.
func replace(document []byte, part rawjson.Value, replacement string) []byte {
	return slices.Concat(document[:part.Offset], []byte(replacement), document[part.End():])
}

// differentValue returns JSON for a value other than v. A number stays a number and a
// boolean a boolean; anything else becomes a string.
func differentValue(v rawjson.Value) string {
	switch v.Kind() {
	case rawjson.Number:
		isOne := v.Exact() == "1e0"
		if isOne {
			return "2"
		}
		return "1"
	case rawjson.Bool:
		isFalse := v.IsEmpty()
		if isFalse {
			return "true"
		}
		return "false"
	default:
		return `"marshalbench changed this value"`
	}
}
