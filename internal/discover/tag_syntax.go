package discover

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// The options that encoding/json knows in every release from Go 1.24 on.
const (
	omitEmpty    = "omitempty"
	omitZero     = "omitzero"
	stringOption = "string"
)

// isV2Option reports whether a word is an option only to json/v2, and so to encoding/json from Go 1.27 on.
func isV2Option(word string) bool { return word == "case" || word == "embed" || word == "format" }

// A jsonTag is the value of a tag's key json.
type jsonTag struct {
	name    string
	options []string
}

func parseJSONTag(value string) jsonTag {
	parts := strings.Split(value, ",")
	return jsonTag{name: parts[0], options: parts[1:]}
}

func (t jsonTag) String() string { return strings.Join(append([]string{t.name}, t.options...), ",") }

func (t jsonTag) has(option string) bool { return slices.Contains(t.options, option) }

func (t jsonTag) without(unwanted ...string) jsonTag {
	return jsonTag{name: t.name, options: lists.Without(t.options, unwanted)}
}

// replacing puts some options in the place of one. An option that the tag has already is not repeated.
func (t jsonTag) replacing(old string, replacements ...string) jsonTag {
	at := slices.Index(t.options, old)
	return jsonTag{name: t.name, options: lists.Distinct(slices.Concat(t.options[:at], replacements, t.options[at+1:]))}
}

// withoutMistakes drops the options that are empty, repeated or misspelt. It keeps any
// other, such as default=5, even if json/v2 refuses it: another package may read that.
func (t jsonTag) withoutMistakes() jsonTag {
	isMeant := func(option string) bool {
		normal := strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(option))
		isMisspelt := normal != option && (isStandardOption(normal) || isV2Option(normal))
		return normal != "" && !isMisspelt
	}
	return jsonTag{name: t.name, options: lists.Distinct(lists.Filter(t.options, isMeant))}
}

// dependsOnToolchain reports whether encoding/json reads the tag differently from Go 1.27 on.
// It then accepts more names and options, and takes the identifier at the start of a malformed one.
// nameIsValid says whether earlier releases accept the name.
func (t jsonTag) dependsOnToolchain(nameIsValid bool) bool {
	v2IgnoresName := t.name == "" || strings.ContainsAny(t.name, "\\'\"`") && leadingIdentifier(t.name) == ""
	if !nameIsValid && !v2IgnoresName {
		return true
	}
	return slices.ContainsFunc(t.options, func(option string) bool {
		word := leadingIdentifier(option)
		isCaseRule := option == "case:ignore" || option == "case:strict" // which no edit bears on
		return isStandardOption(word) && word != option || isV2Option(word) && !isCaseRule
	})
}

// leadingIdentifier returns the identifier that a text starts with, or "".
func leadingIdentifier(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	if unicode.IsNumber(first) {
		return ""
	}
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) })
	return strings.TrimSuffix(text, rest)
}

// withJSONValue returns a whole tag with another value for its key json. "" removes the key.
// It returns false if the tag is too malformed for that.
func withJSONValue(tag, value string) (edited string, ok bool) {
	pair := "json:" + strconv.Quote(value)
	start, end, found := findJSONPair(tag)
	switch {
	case !found:
		edited = strings.TrimSpace(tag + " " + pair)
	case value == "":
		edited = strings.TrimSpace(tag[:start] + strings.TrimLeft(tag[end:], " "))
	default:
		edited = tag[:start] + pair + tag[end:]
	}
	return edited, reflect.StructTag(edited).Get("json") == value
}

// findJSONPair returns where a tag has json:"...".
func findJSONPair(tag string) (start, end int, found bool) {
	for {
		start = len(tag) - len(strings.TrimLeft(tag[end:], " "))
		key, rest, _ := strings.Cut(tag[start:], ":")
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return 0, 0, false
		}
		end = start + len(key) + len(":") + len(quoted)
		if key == "json" {
			return start, end, true
		}
	}
}

// tagLiteral returns a tag as Go source, in the quotes of the literal that it replaces, which may be "".
func tagLiteral(tag, replaced string) string {
	switch {
	case tag == "":
		return ""
	case strings.HasPrefix(replaced, `"`) || !strconv.CanBackquote(tag):
		return strconv.Quote(tag)
	}
	return "`" + tag + "`"
}
