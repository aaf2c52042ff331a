package fit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// trialBytes bounds the documents that are decoded to settle doubtful keys.
const trialBytes = 8 << 20

// ignored returns the outermost strays that nothing reads, and the bytes they take up.
func ignored(strays []*stray, decode Decode) (patterns []string, size int) {
	budget := trialBytes
	for _, s := range strays {
		pattern := diff.Display(s.pattern)
		if slices.ContainsFunc(patterns, func(outer string) bool { return strings.HasPrefix(pattern, outer+"/") }) {
			continue
		}
		if s.doubtful {
			if budget <= 0 {
				continue
			}
			if budget -= len(s.document); s.isRead(decode) {
				continue
			}
		}
		patterns, size = append(patterns, pattern), size+s.bytes
	}
	return patterns, size
}

// isRead finds out by trial whether an unmarshaler reads a key. It takes both
// trials, since the value may be the default, or one of many with one effect.
func (s *stray) isRead(decode Decode) bool {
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
