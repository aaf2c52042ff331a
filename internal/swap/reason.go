package swap

import "fmt"

// A reason says why a piece of code is not swapped. [reason.String] words it.
type reason struct {
	code reasonCode
	// library is the library that the code would be switched to, or already uses.
	library string
	// name is the function, method or declaration that the reason is about.
	name string
	// stream is set if the reason is about a Decoder or an Encoder.
	stream streamKind
	// origin is set if the obstacle is on another line than the code that stays.
	origin *Site
}

type reasonCode int

const (
	libraryLacksName reasonCode = iota
	dependencyNeedsStream
	usedByUnbuiltFile
	streamIsInterface
	methodBecomesFunction
	embeddedMethodBecomesFunction
	fileIsUnbuilt
	usesOtherLibrary
	usesSameLibrary
	marshalerInDependency
)

func (r reason) String() string {
	if r.origin != nil {
		return fmt.Sprintf("%s (%s:%d)", r.sentence(), r.origin.File, r.origin.Line)
	}
	return r.sentence()
}

func (r reason) sentence() string {
	switch r.code {
	case libraryLacksName:
		return fmt.Sprintf("%s has no %s", r.library, r.name)
	case dependencyNeedsStream:
		return fmt.Sprintf("%s is in a dependency, and needs the %s of encoding/json", r.name, r.stream)
	case usedByUnbuiltFile:
		return fmt.Sprintf("a file that build constraints leave out uses %s; --tags can bring it in", r.name)
	case streamIsInterface:
		return fmt.Sprintf("the %s of %s is an interface, and this is a struct", r.stream, r.library)
	case methodBecomesFunction:
		return fmt.Sprintf("in this configuration of %s, a function takes the place of the method %s", r.library, r.name)
	case embeddedMethodBecomesFunction:
		return fmt.Sprintf(
			"it is embedded, and in this configuration of %s a function takes the place of its method", r.library)
	case fileIsUnbuilt:
		return "build constraints leave this file out; --tags can bring it in"
	case usesOtherLibrary:
		return "it already uses " + r.library
	case usesSameLibrary:
		return "it already uses " + r.library + ", as it is set up there"
	case marshalerInDependency:
		return "it is in a dependency, and those stay on encoding/json"
	}
	panic(fmt.Sprintf("swap: reason %d has no wording", r.code))
}
