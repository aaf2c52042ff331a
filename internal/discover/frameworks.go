package discover

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/framework"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// useOfFramework returns the library that the framework with a package calls, in this build of the module.
func (s *librarySearch) useOfFramework(path string) result.LibraryCalls {
	if use, ok := s.frameworks[path]; ok {
		return use
	}
	var use result.LibraryCalls
	known := lists.Find(framework.All(), func(f framework.Framework) bool { return strings.HasPrefix(path+"/", f.Module+"/") })
	switch {
	case known == nil:
	case known.HasTags():
		use.ID = known.Imported(s.librariesImportedBy)
	case known.Name == "fiber":
		use = s.givenToFiber()
	case known.Name == "echo":
		use = s.givenToEcho()
	}
	if known != nil {
		use.Framework = known.Name
	}
	use.ID = cmp.Or(use.ID, candidate.Std())
	s.frameworks[path] = use
	return use
}

// librariesImportedBy names the JSON library of each import of a package, with the build tags in effect.
func (s *librarySearch) librariesImportedBy(path string) []string {
	pkg := s.module.packages.byPath[path]
	if pkg == nil {
		return nil
	}
	return lists.Map(pkg.Listed.Imports, s.functions.libraries.NameOf)
}

// givenToFiber returns the library whose function the code sets as fiber's JSONEncoder or JSONDecoder.
func (s *librarySearch) givenToFiber() result.LibraryCalls {
	flow := s.module.flow
	settings := slices.DeleteFunc(slices.Collect(maps.Keys(flow.sources)), func(v *types.Var) bool {
		isSetting := v.IsField() && (v.Name() == "JSONEncoder" || v.Name() == "JSONDecoder")
		return !isSetting || s.functions.frameworkAt(v.Pkg().Path()) != fiberPath
	})
	slices.SortFunc(settings, func(a, b *types.Var) int { return cmp.Compare(b.Name(), a.Name()) })
	for _, setting := range settings {
		for _, source := range flow.sources[setting] {
			for _, callee := range flow.callees(source) {
				if callee.function != nil && s.functions.has(callee.function) {
					return s.configurationAt(s.functions.libraryAt(callee.function.Pkg().Path()), source)
				}
			}
		}
	}
	return result.LibraryCalls{}
}

// givenToEcho returns the library that the code calls in the method Serialize of a JSONSerializer.
func (s *librarySearch) givenToEcho() result.LibraryCalls {
	for _, argument := range s.module.flow.arguments {
		method := s.module.flow.methodOf[variableOf(argument.expression)]
		library := s.functions.libraryAt(argument.function.Pkg().Path())
		if library != "" && method != nil && method.Name() == "Serialize" && s.takesEchoContext(method) {
			return s.configurationAt(library, argument.expression)
		}
	}
	return result.LibraryCalls{}
}

func (s *librarySearch) takesEchoContext(method *types.Func) bool {
	first, ok := pointee(method.Signature().Params().At(0).Type()).(*types.Named)
	return ok && first.Obj().Pkg() != nil && s.functions.frameworkAt(first.Obj().Pkg().Path()) == echoPath
}
