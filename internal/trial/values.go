package trial

import (
	"regexp"
	"strconv"
	"strings"
)

// This file finds the value that a test got, and the one that it wants, in its message.

var (
	// beforeWanted and beforeGot match the words between the two values, and so say which is the second.
	beforeWanted = regexp.MustCompile(`(?i)\b(want(ed)?|expect(s|ed)?|exp|to (be|equal)|should (be|equal))\b`)
	beforeGot    = regexp.MustCompile(`(?i)\b(got|actual|but|have|received)\b`)
	// typeName matches what joins the parts of one value, as in []pkg.T{…}.
	typeName = regexp.MustCompile(`^[\w.*]*$`)
	// diffLegend matches the "(-want +got)" that goes with the output of go-cmp.
	diffLegend = regexp.MustCompile(`(?i)([-+])(want|expected)\b`)
	// byteList matches a []byte as %v and %#v print it.
	byteList = regexp.MustCompile(`^\[([\d ]+)\]$|^\[\]byte\{([\dxa-f, ]+)\}$`)
)

// gotAndWant returns the two lists, structs, maps or strings that a message compares.
func gotAndWant(message string) (got, want string, ok bool) {
	if got, want, ok = sidesOfDiff(message); ok {
		return got, want, true
	}
	const longestGap = 60
	values := valuesIn(message)
	for i := 1; i < len(values); i++ {
		first, second := message[values[i-1].start:values[i-1].end], message[values[i].start:values[i].end]
		switch gap := message[values[i-1].end:values[i].start]; {
		case len(gap) > longestGap:
		case beforeWanted.MatchString(gap):
			return asText(first), asText(second), true
		case beforeGot.MatchString(gap):
			return asText(second), asText(first), true
		}
	}
	return "", "", false
}

// sidesOfDiff returns the changed lines of each side of a diff by go-cmp.
func sidesOfDiff(message string) (got, want string, ok bool) {
	title, diff, _ := strings.Cut(message, "\n")
	legend := diffLegend.FindStringSubmatch(title)
	// Of a long text, go-cmp shows pieces that may start and end within a word.
	if legend == nil || strings.Contains(diff, ".Join({") {
		return "", "", false
	}
	for line := range strings.Lines(diff) {
		switch line[:1] {
		case legend[1]:
			want += line[1:]
		case "+", "-":
			got += line[1:]
		}
	}
	return got, want, got != "" || want != ""
}

// A span is a part of a message.
type span struct{ start, end int }

// valuesIn returns the parts of a message that are in quotes or brackets.
func valuesIn(message string) []span {
	var values []span
	var depth, start int
	for i := 0; i < len(message); i++ {
		if depth == 0 {
			start = i
		}
		switch c := message[i]; {
		case c == '{' || c == '[':
			depth++
		case (c == '}' || c == ']') && depth > 0:
			depth--
		case c == '"':
			literal, err := strconv.QuotedPrefix(message[i:])
			if err != nil {
				continue
			}
			i += len(literal) - 1
		default:
			continue
		}
		if depth > 0 {
			continue
		}
		if last := len(values) - 1; last >= 0 && typeName.MatchString(message[values[last].end:start]) {
			values[last].end = i + 1
		} else {
			values = append(values, span{start, i + 1})
		}
	}
	return values
}

// asText undoes the quoting of a string, and the numbers in which fmt prints JSON that is a []byte.
func asText(value string) string {
	if text, err := strconv.Unquote(value); err == nil {
		return text
	}
	match := byteList.FindStringSubmatch(value)
	if match == nil {
		return value
	}
	var text []byte
	for field := range strings.FieldsSeq(strings.ReplaceAll(match[1]+match[2], ",", " ")) {
		b, err := strconv.ParseUint(field, 0, 8)
		if err != nil {
			return value
		}
		text = append(text, byte(b))
	}
	if strings.IndexAny(string(text), `{["`) != 0 {
		return value
	}
	return string(text)
}
