// Package pointer builds and splits JSON Pointers (RFC 6901), which name a place
// in a JSON document.
//
// A pointer is a sequence of steps, each a "/" followed by an object key or an
// array index: "/items/0/name". The empty pointer names the whole document.
// Within a step, "~" is written "~0" and "/" is written "~1".
//
// All other bytes pass unchanged, so a key need not be valid UTF-8.
package pointer

import "strings"

// Append returns the pointer to a key or index beneath the place that pointer names.
func Append(pointer, key string) string {
	return pointer + "/" + Escape(key)
}

// Escape returns key as it is written in a pointer.
func Escape(key string) string {
	if !strings.ContainsAny(key, "~/") {
		return key
	}
	// "~" goes first, or the "~" of each new "~1" would be escaped too.
	key = strings.ReplaceAll(key, "~", "~0")
	return strings.ReplaceAll(key, "/", "~1")
}

// Unescape returns the key that one step of a pointer stands for.
func Unescape(step string) string {
	if !strings.Contains(step, "~") {
		return step
	}
	// "~1" goes first, or "~01" would become "/" instead of "~1".
	step = strings.ReplaceAll(step, "~1", "/")
	return strings.ReplaceAll(step, "~0", "~")
}

// Steps returns the keys and indexes of a pointer, unescaped. The empty pointer
// has none. Steps does not check that the pointer is well formed.
func Steps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = Unescape(step)
	}
	return steps
}
