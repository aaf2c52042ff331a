package trial

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// This file says how two printed values differ. They may be JSON, or Go values as fmt prints them.

// These mismatches have many possible causes, so they are not stored. They only keep apart tests that fail on one line.
const (
	valueAdded  result.MismatchCode = "value-added"
	valueLost   result.MismatchCode = "value-lost"
	otherNumber result.MismatchCode = "other-number"
	otherValue  result.MismatchCode = "other-value"
)

func isVague(m result.Mismatch) bool {
	return slices.Contains([]result.MismatchCode{valueAdded, valueLost, otherNumber, otherValue}, m.Code)
}

var (
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\[\]|\{\}|[\[\]{}:]|[^\s\p{Z}\[\]{}:,"]+`)
	// nilValue and compositeType match how fmt prints nil, and the type before a list, a map or a struct.
	nilValue      = regexp.MustCompile(`<nil>|[\w.*\[\]()]+\(nil\)|:[\s\p{Z}]*nil\b`)
	compositeType = regexp.MustCompile(`&?(?:\[\]|map\[\w+\]|\*)*[A-Za-z][\w.]*(?: \{\})?(\{)|\bmap(\[)`)
	// optionalEscape matches the escapes that some libraries write and others do not.
	optionalEscape = regexp.MustCompile(`\\u00(3c|3e|26)|\\u202[89]|\\/`)
)

// A member is a value with its key. The key is empty in a list. The value of
// one that has others within it is its opening bracket.
type member struct{ key, value string }

func (m member) isNull() bool { return m.value == "null" }

func (m member) isEmptyComposite() bool { return m.value == "[]" || m.value == "{}" }

func (m member) isComposite() bool { return m.isEmptyComposite() || m.value == "[" || m.value == "{" }

func (m member) isEmpty() bool {
	return m.isNull() || m.isEmptyComposite() || slices.Contains([]string{"", `""`, "0", "false"}, m.value)
}

func (m member) isNumber() bool { return strings.IndexAny(m.value, "-0123456789") == 0 }

// membersOf returns the members of a value at any depth, in order.
func membersOf(value string) []member {
	value = nilValue.ReplaceAllStringFunc(value, func(found string) string {
		if strings.HasPrefix(found, ":") {
			return ":null"
		}
		return "null"
	})
	tokens := tokensOf(compositeType.ReplaceAllString(value, "$1$2"))
	isKey := func(i int) bool { return i+1 < len(tokens) && tokens[i+1] == ":" }
	isValue := func(i int) bool {
		return i < len(tokens) && !isKey(i) && !slices.Contains([]string{":", "]", "}"}, tokens[i])
	}
	var members []member
	for i := 0; i < len(tokens); i++ {
		switch {
		case isKey(i) && isValue(i+2):
			members = append(members, member{key: strings.Trim(tokens[i], `"`), value: tokens[i+2]})
			i += 2
		case isKey(i):
			// fmt prints nothing for an empty string.
			members = append(members, member{key: strings.Trim(tokens[i], `"`)})
		case isValue(i):
			members = append(members, member{value: tokens[i]})
		}
	}
	return members
}

// mismatchesOf returns each way in which got differs from want once, sorted by code.
func mismatchesOf(got, want string) []result.Mismatch {
	found := mismatchSet{}
	if len(optionalEscape.FindAllString(got, -1)) != len(optionalEscape.FindAllString(want, -1)) {
		found.add(result.OtherEscaping, "")
	}
	unescape := strings.NewReplacer(
		`\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029", `\/`, "/").Replace
	gotMembers, wantMembers := membersOf(unescape(got)), membersOf(unescape(want))
	extra, missing := without(gotMembers, wantMembers), without(wantMembers, gotMembers)

	switch {
	case len(extra)+len(missing) > 0:
		found.addMembers(extra, missing)
	case !slices.Equal(gotMembers, wantMembers):
		found.add(result.OtherOrder, "")
	case got != want && slices.Equal(tokensOf(got), tokensOf(want)):
		found.add(result.OtherSpacing, "")
	}
	return slices.SortedFunc(maps.Values(found), func(a, b result.Mismatch) int { return cmp.Compare(a.Code, b.Code) })
}

func tokensOf(value string) []string { return token.FindAllString(value, -1) }

// without returns the members that are left when each of the others has taken away one that equals it.
func without(members, others []member) []member {
	counts := map[member]int{}
	for _, m := range others {
		counts[m]++
	}
	var left []member
	for _, m := range members {
		counts[m]--
		if counts[m] < 0 {
			left = append(left, m)
		}
	}
	return left
}

// A mismatchSet has the first mismatch of each code.
type mismatchSet map[result.MismatchCode]result.Mismatch

func (s mismatchSet) add(code result.MismatchCode, key string) {
	if _, ok := s[code]; !ok {
		s[code] = result.Mismatch{Code: code, Key: key}
	}
}

// addMembers adds the mismatches of the members that only got has, and of those that only want has.
func (s mismatchSet) addMembers(extra, missing []member) {
	wanted := map[string][]member{}
	for _, m := range missing {
		wanted[m.key] = append(wanted[m.key], m)
	}
	for _, got := range extra {
		sameKey := wanted[got.key]
		if len(sameKey) == 0 {
			s.addUnmatched(got, result.EmptyAdded, valueAdded)
			continue
		}
		want := sameKey[0]
		wanted[got.key] = sameKey[1:]
		// If both are lists or objects, the members within them show how they differ.
		if !got.isComposite() || !want.isComposite() {
			s.add(changeOf(got, want), got.key)
		}
	}
	for _, m := range missing {
		if slices.Contains(wanted[m.key], m) {
			s.addUnmatched(m, result.EmptyDropped, valueLost)
		}
	}
}

// addUnmatched adds the mismatch of a member that the other side lacks.
func (s mismatchSet) addUnmatched(m member, ifEmpty, otherwise result.MismatchCode) {
	switch {
	case m.value == "{" || m.value == "[":
		// The members within it say whether it is empty.
	case m.isEmpty() && m.key != "":
		s.add(ifEmpty, m.key)
	default:
		s.add(otherwise, m.key)
	}
}

// changeOf returns the mismatch of a member that has another value than is wanted.
func changeOf(got, want member) result.MismatchCode {
	switch {
	case want.isNull() && got.isEmptyComposite():
		return result.NullAsEmpty
	case got.isNull() && want.isEmptyComposite():
		return result.EmptyAsNull
	case got.isEmpty():
		return valueLost
	case got.isNumber() && want.isNumber():
		return otherNumber
	}
	return otherValue
}
