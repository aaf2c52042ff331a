package sample

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// parsePointer returns the keys and indexes of a JSON Pointer.
func parsePointer(pointer string) ([]string, error) {
	if !regexp.MustCompile(`^(/([^~]|~[01])*)?$`).MatchString(pointer) {
		return nil, fmt.Errorf("--at %s is not a JSON Pointer: write /result or /data/0, with ~1 for / and ~0 for ~ in a key", pointer)
	}
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
	}
	return steps, nil
}

// envelopes yields the values that steps apply to. If they start with a key, an
// array of objects is a batch, as in JSON-RPC, and they apply to each element.
func envelopes(v rawjson.Value, steps []string) iter.Seq[rawjson.Value] {
	return func(yield func(rawjson.Value) bool) {
		if len(steps) == 0 || strings.Trim(steps[0], "0123456789") == "" || !startsWithObject(v) {
			yield(v)
			return
		}
		v.Items()(yield)
	}
}

func startsWithObject(v rawjson.Value) bool {
	return v.Kind() == rawjson.Array && v.Raw[rawjson.SkipSpace(v.Raw, 1)] == '{'
}

// follow returns the value that steps lead to, or with an error the last on the way.
func follow(v rawjson.Value, steps []string) (rawjson.Value, error) {
	for _, step := range steps {
		var found rawjson.Value
		var keys []string
		// Of repeated keys the last counts, as in encoding/json.
		for key, value := range v.Members() {
			if name := key.Text(); name == step {
				found = value
			} else if len(keys) < 100 {
				keys = append(keys, name)
			}
		}
		items := 0
		if v.Kind() == rawjson.Array {
			for item := range v.Items() {
				if items++; strconv.Itoa(items-1) == step {
					found = item
					break
				}
			}
		}
		switch {
		case found.Raw != nil:
			v = found
		case len(keys) > 0:
			return v, fmt.Errorf("this object has no key %q%s", step, suggest.HintOr(step, keys, "it has "+units.List(keys, 6)))
		case v.Kind() == rawjson.Array:
			return v, fmt.Errorf("this array of %s has no index %q", units.Count(items, "element"), step)
		default:
			return v, fmt.Errorf("this %s has no key %q", v.Kind(), step)
		}
	}
	return v, nil
}
