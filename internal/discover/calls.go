package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// jsonFunctions knows the functions and methods outside the user's code that encode or decode an argument.
type jsonFunctions struct {
	libraries swap.JSONLibraries
	// frameworks has the names of functions and methods by the import path of a module, without its major version.
	frameworks map[string][]string
}

func knownJSONFunctions() jsonFunctions {
	return jsonFunctions{
		libraries: swap.KnownJSONLibraries(),
		frameworks: map[string][]string{
			"github.com/gin-gonic/gin": {
				"JSON", "IndentedJSON", "SecureJSON", "PureJSON", "AsciiJSON", "JSONP",
				"AbortWithStatusJSON", "AbortWithStatusPureJSON", "BindJSON", "ShouldBindJSON", "ShouldBindBodyWithJSON",
			},
			"github.com/labstack/echo": {"JSON", "JSONPretty", "JSONP", "Bind"},
			"github.com/gofiber/fiber": {"JSON", "JSONP", "BodyParser"},
			"github.com/go-chi/render": {"JSON", "DecodeJSON"},
		},
	}
}

// has reports whether a function encodes or decodes its arguments of type any.
func (j jsonFunctions) has(function *types.Func) bool {
	if function.Pkg() == nil {
		return false
	}
	path := function.Pkg().Path()
	if path == "encoding/json" || j.libraries.NameOf(path) != "" {
		// Libraries add variants such as MarshalToString and DecodeContext.
		return slices.ContainsFunc([]string{"Marshal", "Unmarshal", "Encode", "Decode"}, func(verb string) bool {
			return strings.HasPrefix(function.Name(), verb)
		})
	}
	for module, names := range j.frameworks {
		if path == module || strings.HasPrefix(path, module+"/v") {
			return slices.Contains(names, function.Name())
		}
	}
	return false
}
