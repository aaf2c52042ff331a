package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// The import paths of the frameworks, without their major versions.
const (
	ginPath   = "github.com/gin-gonic/gin"
	hertzPath = "github.com/cloudwego/hertz/pkg/app"
	echoPath  = "github.com/labstack/echo"
	fiberPath = "github.com/gofiber/fiber"
	chiPath   = "github.com/go-chi/render"
)

// jsonFunctions knows the functions and methods outside the user's code that encode or decode an argument.
type jsonFunctions struct {
	libraries swap.JSONLibraries
	// frameworks has the names of functions and methods by the framework's import path.
	frameworks map[string][]string
}

func jsonFunctionsOf(program *swap.Program) jsonFunctions {
	return jsonFunctions{
		libraries: program.JSONLibraries(),
		frameworks: map[string][]string{
			ginPath: {
				"JSON", "IndentedJSON", "SecureJSON", "PureJSON", "AsciiJSON", "JSONP",
				"AbortWithStatusJSON", "AbortWithStatusPureJSON", "BindJSON", "ShouldBindJSON", "ShouldBindBodyWithJSON",
			},
			hertzPath: {"JSON", "IndentedJSON", "PureJSON", "AbortWithStatusJSON", "BindJSON"},
			echoPath:  {"JSON", "JSONPretty", "JSONP", "Bind"},
			fiberPath: {"JSON", "JSONP", "BodyParser"},
			chiPath:   {"JSON", "DecodeJSON"},
		},
	}
}

// has reports whether a function encodes or decodes its arguments of type any.
func (j jsonFunctions) has(function *types.Func) bool {
	if function.Pkg() == nil {
		return false
	}
	path := function.Pkg().Path()
	if j.libraryAt(path) != "" {
		return decodesByName(function) || hasAnyPrefix(function.Name(), "Marshal", "Encode", "Append", "WriteVal")
	}
	return slices.Contains(j.frameworks[j.frameworkAt(path)], function.Name())
}

// decodesByName takes a function of a JSON library. Libraries add variants such as UnmarshalFromString and DecodeContext.
func decodesByName(function *types.Func) bool {
	return hasAnyPrefix(function.Name(), "Unmarshal", "Decode", "Parse", "ReadVal", "ToVal")
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// libraryAt returns the name of the library that a package belongs to, or "".
func (j jsonFunctions) libraryAt(path string) string {
	if path == "encoding/json" {
		return "std"
	}
	return j.libraries.NameOf(path)
}

// frameworkAt returns the framework that has a package, by its import path, or "".
func (j jsonFunctions) frameworkAt(path string) string {
	for framework := range j.frameworks {
		if path == framework || strings.HasPrefix(path, framework+"/v") {
			return framework
		}
	}
	return ""
}

// takesAnyValue reports whether a parameter of a JSON function is the one for the Go value: an any, a T or a *T.
func takesAnyValue(parameter *types.Var) bool {
	t := parameter.Type()
	if isType[*types.TypeParam](pointee(t)) {
		return true
	}
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}
