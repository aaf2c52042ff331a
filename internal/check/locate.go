package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A spot is a value in a document, with its JSON Pointer.
type spot struct {
	path  string
	value rawjson.Value
	// recased is set if the document spells a key on the way in another case.
	recased bool
}

// lookup follows a path as encoding/json does, as far as the document has it.
func lookup(document rawjson.Value, path string) spot {
	at := spot{value: document}
	for _, step := range strings.Split(path, "/")[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		child, recased := childOf(at.value, step)
		if child.Raw == nil {
			break
		}
		at = spot{rawjson.Pointer(at.path, step), child, at.recased || recased}
	}
	return at
}

func childOf(v rawjson.Value, step string) (child rawjson.Value, recased bool) {
	if index, err := strconv.Atoi(step); err == nil && v.Kind() == rawjson.Array {
		for item := range v.Items() {
			if index--; index == -1 {
				return item, false
			}
		}
	}
	for key, value := range v.Members() {
		if name := key.Text(); name == step || (child.Raw == nil || recased) && strings.EqualFold(name, step) {
			child, recased = value, name != step
		}
	}
	return child, recased
}

// A locator narrows a failure down to the innermost value that causes it, by
// trying ever smaller parts of the document. That works for any library, and
// also for errors from nested decoders, whose offsets are of no use.
type locator struct {
	fails func(document []byte) bool
	tries int // that are left

	// before and after wrap the current value into a document.
	before, after []byte
}

func locate(document rawjson.Value, tries int, fails func([]byte) bool) spot {
	l := locator{fails: fails, tries: tries}
	for at := (spot{value: document}); ; {
		var inner spot
		switch kind := at.value.Kind(); {
		case kind == rawjson.Object && !l.try([]byte("{}")):
			inner = l.member(at)
		case kind == rawjson.Array && !l.try([]byte("[]")):
			inner = l.item(at)
		}
		if inner.value.Raw == nil {
			return at
		}
		at = inner
	}
}

func (l *locator) try(parts ...[]byte) bool {
	l.tries--
	return l.tries >= 0 && l.fails(slices.Concat(l.before, slices.Concat(parts...), l.after))
}

func (l *locator) enter(before []byte, after string) {
	l.before, l.after = slices.Concat(l.before, before), slices.Concat([]byte(after), l.after)
}

// member looks for a member that fails alone, and then for a nested one that
// fails beside the scalars, one of which may say what type the object has.
func (l *locator) member(at spot) spot {
	var scalars []byte
	for _, withScalars := range []bool{false, true} {
		for key, value := range at.value.Members() {
			nested := value.Kind() == rawjson.Object || value.Kind() == rawjson.Array
			if l.tries <= 0 || withScalars && !nested {
				continue
			}
			opening := slices.Concat([]byte("{"), key.Raw, []byte(":"))
			if withScalars {
				opening = slices.Insert(opening, 1, scalars...)
			} else if !nested {
				scalars = slices.Concat(scalars, key.Raw, []byte(":"), value.Raw, []byte(","))
			}
			if l.try(opening, value.Raw, []byte("}")) {
				l.enter(opening, "}")
				return spot{path: rawjson.Pointer(at.path, key.Text()), value: value}
			}
		}
	}
	return spot{}
}

// item halves the array until one element is left.
func (l *locator) item(at spot) spot {
	items := slices.Collect(at.value.Items())
	fails := func(from, to int) bool {
		start, end := items[from].Offset-at.value.Offset, items[to-1].End()-at.value.Offset
		return l.try([]byte("["), at.value.Raw[start:end], []byte("]"))
	}
	from, to := 0, len(items)
	for to-from > 1 {
		if middle := (from + to) / 2; fails(from, middle) {
			to = middle
		} else {
			from = middle
		}
	}
	if from == to || !fails(from, to) {
		return spot{}
	}
	l.enter([]byte("["), "]")
	return spot{path: rawjson.Pointer(at.path, strconv.Itoa(from)), value: items[from]}
}
