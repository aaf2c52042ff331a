package probe

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Shrink returns the smallest form of a probe that it finds, in a bounded
// number of tries, for which shows is still true.
func Shrink(p Probe, tries int, shows func(Probe) bool) Probe {
	try := func(smaller Probe) bool {
		if tries--; tries < 0 || !shows(smaller) {
			return false
		}
		p = smaller
		return true
	}
	with := func(change func(*Probe)) bool {
		smaller := p
		change(&smaller)
		return try(smaller)
	}

	if len(p.Base) > 0 {
		with(func(p *Probe) { p.Base = nil })
	}
	for i := len(p.Edits) - 1; i >= 0 && len(p.Edits) > 1; i-- {
		with(func(p *Probe) { p.Edits = slices.Delete(slices.Clone(p.Edits), i, i+1) })
	}
	shrinkText(p.Input, &tries, func(text []byte) bool { return with(func(p *Probe) { p.Input = text }) })
	shrinkText(p.Base, &tries, func(text []byte) bool { return with(func(p *Probe) { p.Base = text }) })
	return p
}

// shrinkText drops runs of members or elements, first long ones and outer ones.
// It goes by commas and brackets alone, since the text need not be valid.
func shrinkText(text []byte, tries *int, accept func([]byte) bool) {
	for open := 0; open < len(text) && *tries > 0; open = nextOpening(text, open) {
		if text[open] != '{' && text[open] != '[' {
			continue
		}
		for run := len(separators(text, open)) / 2; run > 0; run /= 2 {
			for i := 0; *tries > 0; {
				marks := separators(text, open)
				if i+run >= len(marks) || len(marks) <= run+1 {
					break
				}
				// A run takes the comma after it along, or at the end the one before.
				from, to := marks[i]+1, marks[i+run]+1
				if i+run == len(marks)-1 {
					from, to = marks[i], marks[i+run]
				}
				if smaller := slices.Concat(text[:from], text[to:]); accept(smaller) {
					text = smaller
				} else {
					i += run
				}
			}
		}
	}
}

// separators returns the offsets of an opening bracket, its commas and its end.
func separators(text []byte, open int) []int {
	marks, depth := []int{open}, 0
	for i := open; i < len(text); i = after(text, i) {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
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

func nextOpening(text []byte, i int) int {
	for i = after(text, i); i < len(text) && text[i] != '{' && text[i] != '['; {
		i = after(text, i)
	}
	return i
}

// after returns the offset after the byte at i, or after the string that starts there.
func after(text []byte, i int) int {
	if text[i] == '"' {
		if s, err := rawjson.Next(text, i, rawjson.MaxDepth); err == nil {
			return s.End()
		}
	}
	return i + 1
}
