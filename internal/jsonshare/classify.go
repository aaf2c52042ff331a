package jsonshare

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/callstack"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A class says whose time a sample is. Its op is empty if the stack does not tell.
type class struct {
	owner owner
	op    result.Op
}

// An owner is the name of a library, or one of the constants.
type owner string

const (
	notJSON owner = ""
	// standard is encoding/json, whether or not it runs on json/v2.
	standard owner = "std"
	// directV2 is json/v2 or jsontext where the program calls them itself.
	directV2 owner = "jsonv2"
	// truncatedV2 is the standard library's json/v2 or jsontext in a stack that has lost its
	// outer frames. The runtime keeps only the innermost 64, and a nested document needs more.
	truncatedV2 owner = "jsonv2, truncated"
)

// libraryModules returns the JSON libraries that are not in the standard library, by their module paths.
func libraryModules() map[string]owner {
	modules := map[string]owner{}
	for _, library := range catalog.Libraries() {
		if library.HasJSONModule() {
			modules[library.Module] = owner(library.Name)
		}
	}
	return modules
}

// classify returns the class of a stack, which has its outermost function first.
func classify(stack []string, modules map[string]owner) class {
	libraryOf := func(function string) owner {
		for path, library := range modules {
			if callstack.IsBeneath(function, []string{path}) {
				return library
			}
		}
		return notJSON
	}
	isJSON := func(function string) bool { return isStandard(function) || libraryOf(function) != notJSON }

	outermost := -1
	for i, function := range stack {
		switch {
		case isJSON(function) && outermost < 0:
			outermost = i
		case !isJSON(function) && i > 0 && isJSON(stack[i-1]) && isStreamCall(stack[i-1], function):
			outermost = -1 // unless the reader or writer uses JSON itself
		}
	}
	if outermost < 0 {
		return class{owner: notJSON}
	}
	function := stack[outermost]
	if library := libraryOf(function); library != notJSON {
		return class{library, opOf(stack[outermost:], isJSON)}
	}
	op := opOf(stack[outermost:], isStandard)
	truncated := outermost == 0 || !isExported(function)
	switch {
	case op == "" && !truncated:
		return class{owner: notJSON} // such as Number.Int64, which a switch does not replace
	case strings.HasPrefix(function, "encoding/json."):
		return class{standard, op}
	case truncated:
		return class{truncatedV2, op}
	}
	return class{directV2, op}
}

func isStandard(function string) bool {
	return callstack.IsBeneath(function, []string{"encoding/json"})
}

// isStreamCall reports whether a library's function calls the reader or writer that it was given.
func isStreamCall(caller, callee string) bool {
	if callee == "bytes.(*Buffer).Write" {
		return strings.HasSuffix(caller, "Encoder).Encode") // elsewhere, it is the library's own buffer
	}
	return strings.HasSuffix(callee, ".Read") || strings.HasSuffix(callee, ".Write")
}

// The words by which the names of a library's functions tell their operation.
// Those in json/v2 that are named like makeStructArshaler.func2 do not tell it.
var (
	decodeWords = regexp.MustCompile(`(?i)unmarshal|decode|valid$|\.readval$`)
	encodeWords = regexp.MustCompile(`(?i)marshal|encode|indent|compact|htmlescape|\.writeval$`)
)

// opOf returns the operation of the outermost function of a library that tells one, or "".
func opOf(stack []string, isInLibrary func(function string) bool) result.Op {
	for _, function := range stack {
		name := localName(function)
		switch {
		case !isInLibrary(function):
		case decodeWords.MatchString(name):
			return wire.Decode
		case encodeWords.MatchString(name):
			return wire.Encode
		}
	}
	return ""
}

var typeArguments = regexp.MustCompile(`\[.*\]`)

// localName returns a function's name without its package and its type arguments.
func localName(function string) string {
	_, name, _ := strings.Cut(typeArguments.ReplaceAllString(function, ""), ".")
	return name
}

// isExported reports whether code outside the standard library can call one of its functions by name.
func isExported(function string) bool {
	parts := strings.FieldsFunc(localName(function), func(r rune) bool { return strings.ContainsRune("(*).", r) })
	return !slices.ContainsFunc(parts, func(part string) bool { return !token.IsExported(part) })
}
