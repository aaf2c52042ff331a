package build

import (
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/result"
)

// CountCalls counts the user's calls of each JSON library in some code, as [discover.CountCalls] does.
func (b *Builder) CountCalls(code *Code) []result.LibraryCalls {
	return discover.CountCalls(discover.Scope{Program: code.program, FileName: b.fileName})
}
