package probe

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Shrink returns the smallest form of a probe that it can find for which shows is still true.
// It calls shows at most tries times. It tries to drop the Base, then each edit, and then
// members and elements of the Input and of the Base.
func Shrink(p Probe, tries int, shows func(Probe) bool) Probe {
	s := shrinker{best: p, triesLeft: tries, shows: shows}
	if len(p.Base) > 0 {
		smaller := s.best
		smaller.Base = nil
		s.try(smaller)
	}
	for i := len(p.Edits) - 1; i >= 0 && len(s.best.Edits) > 1; i-- {
		smaller := s.best
		smaller.Edits = slices.Delete(slices.Clone(smaller.Edits), i, i+1)
		s.try(smaller)
	}
	s.shrinkText(s.best.Input, func(text []byte) bool {
		smaller := s.best
		smaller.Input = text
		return s.try(smaller)
	})
	s.shrinkText(s.best.Base, func(text []byte) bool {
		smaller := s.best
		smaller.Base = text
		return s.try(smaller)
	})
	return s.best
}

// A shrinker holds the smallest form of a probe that has been found so far.
type shrinker struct {
	best      Probe
	triesLeft int
	shows     func(Probe) bool
}

// try keeps a smaller probe if it still shows the difference, and reports whether it did.
func (s *shrinker) try(smaller Probe) bool {
	if s.triesLeft <= 0 {
		return false
	}
	s.triesLeft--
	if !s.shows(smaller) {
		return false
	}
	s.best = smaller
	return true
}

// shrinkText drops members and elements from a text, as far as accept allows. It handles outer
// arrays and objects before inner ones. It goes by commas and brackets alone, since the text
// need not be valid JSON.
func (s *shrinker) shrinkText(text []byte, accept func([]byte) bool) {
	for offset := 0; offset < len(text) && s.triesLeft > 0; offset = nextOffset(text, offset) {
		if text[offset] != '{' && text[offset] != '[' {
			continue
		}
		// Drop half of the items at a time, then a quarter, and so on.
		for count := len(separators(text, offset)) / 2; count > 0; count /= 2 {
			text = s.dropItems(text, offset, count, accept)
		}
	}
}

// dropItems goes through the array or object that starts at offset open, and tries to drop
// count adjacent items at a time. It leaves at least one, and returns the remaining text.
func (s *shrinker) dropItems(text []byte, open, count int, accept func([]byte) bool) []byte {
	first := 0
	for s.triesLeft > 0 {
		marks := separators(text, open)
		items := len(marks) - 1
		end := first + count
		if end > items || count >= items {
			break
		}
		// The comma after the items goes with them. The last items take the comma before them.
		from, to := marks[first]+1, marks[end]+1
		if end == items {
			from, to = marks[first], marks[end]
		}
		smaller := slices.Concat(text[:from], text[to:])
		if accept(smaller) {
			text = smaller
		} else {
			first = end
		}
	}
	return text
}

// separators returns the offsets of an opening bracket, of the commas between its items, and
// of its closing bracket. If it is never closed, the last offset is the length of the text.
func separators(text []byte, open int) []int {
	marks := []int{open}
	depth := 0
	for i := open; i < len(text); i = nextOffset(text, i) {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return append(marks, i)
			}
		case ',':
			if depth == 1 {
				marks = append(marks, i)
			}
		}
	}
	return append(marks, len(text))
}

// nextOffset returns the offset after the byte at i, or after the whole string if one starts there.
func nextOffset(text []byte, i int) int {
	if text[i] == '"' {
		if s, err := rawjson.Next(text, i, rawjson.MaxDepth); err == nil {
			return s.End()
		}
	}
	return i + 1
}
