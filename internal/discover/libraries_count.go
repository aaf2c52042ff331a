package discover

import "github.com/marshalbench/marshalbench/internal/result"

// CountCalls is like [Module.CountCalls], without the search for the code's types.
func CountCalls(scope Scope) []result.LibraryCalls {
	m := newModule(scope, indexPackages(scope.Program.Packages()))
	m.indexCalls()
	return m.CountCalls()
}
