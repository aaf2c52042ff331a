package fspath

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// longestName leaves room for what callers add, within the 255 bytes that file systems allow.
const longestName = 100

// Shorten returns a name that is short enough for a file. A hash keeps long names apart that start alike.
func Shorten(name string) string {
	if len(name) <= longestName {
		return name
	}
	hash := sha256.Sum256([]byte(name))
	ending := fmt.Sprintf("-%x", hash[:4])
	return strings.ToValidUTF8(name[:longestName-len(ending)], "") + ending
}
