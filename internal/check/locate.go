package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A search for the place of a failure gets fewer tries if each of them costs a process.
const searchTries, fatalSearchTries = 300, 12

// A position is a value in a document, with its JSON Pointer.
type position struct {
	path  string
	value rawjson.Value
	// otherCase is set if the document spells a key on the way in another case.
	otherCase bool
	// key is the last key on the way as the document has it. It is empty after an index.
	key []byte
}

// lookup follows a path as encoding/json does, as far as the document has it.
func lookup(document rawjson.Value, path string) position {
	at := position{value: document}
	for _, step := range pointer.Steps(path) {
		child := childOf(at.value, step)
		if child.value.Raw == nil {
			break
		}
		child.path = pointer.Append(at.path, step)
		child.otherCase = child.otherCase || at.otherCase
		at = child
	}
	return at
}

// childOf returns an element or a member of v. A key that matches exactly wins over
// one that matches in another case, and a later key over an earlier one.
func childOf(v rawjson.Value, step string) (child position) {
	if index, err := strconv.Atoi(step); err == nil && v.Kind() == rawjson.Array {
		for item := range v.Items() {
			if index == 0 {
				return position{value: item}
			}
			index--
		}
	}
	for key, value := range v.Members() {
		name := key.Text()
		hasExactMatch := child.value.Raw != nil && !child.otherCase
		if name == step || !hasExactMatch && strings.EqualFold(name, step) {
			child = position{value: value, otherCase: name != step, key: key.Raw}
		}
	}
	return child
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

// locate returns the innermost value of a document on which fails is still true.
func locate(document rawjson.Value, tries int, fails func([]byte) bool) position {
	l := locator{fails: fails, tries: tries}
	at := position{value: document}
	for {
		var inner position
		// If an empty container fails too, the container itself is the cause.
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

// try reports whether the document fails with the parts in place of the current value.
func (l *locator) try(parts ...[]byte) bool {
	l.tries--
	return l.tries >= 0 && l.fails(slices.Concat(l.before, slices.Concat(parts...), l.after))
}

// enter goes one level deeper.
func (l *locator) enter(before []byte, after string) {
	l.before = slices.Concat(l.before, before)
	l.after = slices.Concat([]byte(after), l.after)
}

// member looks for a member that fails alone, and then for a nested one that
// fails beside the scalars, one of which may say what type the object has.
func (l *locator) member(at position) position {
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
				return position{path: pointer.Append(at.path, key.Text()), value: value}
			}
		}
	}
	return position{}
}

// item halves the array until one element is left.
func (l *locator) item(at position) position {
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
		return position{}
	}
	l.enter([]byte("["), "]")
	return position{path: pointer.Append(at.path, strconv.Itoa(from)), value: items[from]}
}
