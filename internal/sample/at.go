package sample

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// This file implements Options.At, which picks the document out of each value.

var validPointer = regexp.MustCompile(`^(/([^~]|~[01])*)?$`)

// parseAt returns the keys and indexes of the JSON Pointer at.
func parseAt(at string) ([]string, error) {
	if !validPointer.MatchString(at) {
		return nil, fmt.Errorf("--at %s is not a JSON Pointer: write /result or /data/0, with ~1 for / and ~0 for ~ in a key", at)
	}
	return pointer.Steps(at), nil
}

// isBatch reports whether steps apply to each element of v, and not to v itself.
// They do if they start with a key and v is an array of objects, such as a batch
// of JSON-RPC responses.
func isBatch(v rawjson.Value, steps []string) bool {
	startsWithKey := len(steps) > 0 && strings.Trim(steps[0], "0123456789") != ""
	if !startsWithKey || v.Kind() != rawjson.Array {
		return false
	}
	firstElement := rawjson.SkipSpace(v.Raw, 1)
	return v.Raw[firstElement] == '{'
}

// follow returns the value that steps lead to from v. If a step leads nowhere, it
// returns an error together with the last value that it reached.
func follow(v rawjson.Value, steps []string) (rawjson.Value, error) {
	for _, step := range steps {
		lookUp := memberAt
		if v.Kind() == rawjson.Array {
			lookUp = elementAt
		}
		child, err := lookUp(v, step)
		if err != nil {
			return v, err
		}
		v = child
	}
	return v, nil
}

func elementAt(array rawjson.Value, index string) (rawjson.Value, error) {
	count := 0
	for element := range array.Items() {
		if strconv.Itoa(count) == index {
			return element, nil
		}
		count++
	}
	return rawjson.Value{}, fmt.Errorf("this array of %s has no index %q", units.Count(count, "element"), index)
}

// memberAt returns the value of a key. If the key is repeated, the last one counts,
// as in encoding/json.
func memberAt(v rawjson.Value, key string) (rawjson.Value, error) {
	const maxKeysForHint = 100
	var found rawjson.Value
	var otherKeys []string
	for rawKey, value := range v.Members() {
		if name := rawKey.Text(); name == key {
			found = value
		} else if len(otherKeys) < maxKeysForHint {
			otherKeys = append(otherKeys, name)
		}
	}
	if found.Raw != nil {
		return found, nil
	}
	hint := ""
	if len(otherKeys) > 0 {
		hint = suggest.HintOr(key, otherKeys, "it has "+units.List(otherKeys, 6))
	}
	return rawjson.Value{}, fmt.Errorf("this %s has no key %q%s", v.Kind(), key, hint)
}
