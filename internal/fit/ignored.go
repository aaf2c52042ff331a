package fit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// trialBytes bounds the documents that are decoded to find out which keys an unmarshaler reads.
const trialBytes = 8 << 20

// ignored returns the outermost keys that nothing reads, and the bytes they take up.
func ignored(unmatched []*unmatchedKey, decode Decode) (patterns []string, size int) {
	budget := trialBytes
	for _, s := range unmatched {
		pattern := diff.Display(s.pattern)
		if slices.ContainsFunc(patterns, func(outer string) bool { return strings.HasPrefix(pattern, outer+"/") }) {
			continue
		}
		if s.underUnmarshaler {
			if budget <= 0 {
				continue
			}
			budget -= len(s.document)
			if s.isRead(decode) {
				continue
			}
		}
		patterns = append(patterns, pattern)
		size += s.bytes
	}
	return patterns, size
}

// isRead finds out whether an unmarshaler reads a key, by changing its value and
// by renaming it. Either trial alone can miss: the value may be the default, so
// that its absence changes nothing, or the other value may have the same effect.
func (s *unmatchedKey) isRead(decode Decode) bool {
	original := decode(s.document)
	changes := func(at rawjson.Value, replacement string) bool {
		changed := slices.Concat(s.document[:at.Offset], []byte(replacement), s.document[at.End():])
		return !bytes.Equal(decode(changed), original)
	}
	return original == nil || changes(s.value, otherThan(s.value)) || changes(s.key, `"marshalbench renamed this key"`)
}

func otherThan(v rawjson.Value) string {
	switch v.Kind() {
	case rawjson.Number:
		if v.Exact() == "1e0" {
			return "2"
		}
		return "1"
	case rawjson.Bool:
		if v.IsEmpty() {
			return "true"
		}
		return "false"
	default:
		return `"marshalbench changed this value"`
	}
}
