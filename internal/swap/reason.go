package swap

import "fmt"

// A reason says why a piece of code is not swapped. [reason.String] words it.
type reason struct {
	code reasonCode
	// library is the library that the code would be switched to, or already uses.
	library string
	// from is the library that the code would be switched from.
	from string
	// name is the function, method or declaration that the reason is about.
	name string
	// stream is the name of the traced type that the reason is about, such as Decoder.
	stream string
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
	libraryNotSelected
	registrationIsBypassed
	configHasExtension
	settingsAreUnknown
	settingWouldBeLost
	codeNeedsInterface
	caseWouldRepeat
	embeddedTypeWouldChange
	variableIsKept
	streamCrossesModules
	streamIsExported
	sharedPackageDiffers
)

func (r reason) String() string {
	if r.origin != nil {
		return fmt.Sprintf("%s (%s:%d)", r.sentence(), r.origin.File, r.origin.Line)
	}
	return r.sentence()
}

func (r reason) sentence() string {
	library, from := libraryTitle(r.library), libraryTitle(r.from)
	switch r.code {
	case libraryLacksName:
		return fmt.Sprintf("%s has no %s", library, r.name)
	case dependencyNeedsStream:
		return fmt.Sprintf("%s is in a dependency, and needs the %s of %s", r.name, r.stream, from)
	case usedByUnbuiltFile:
		return fmt.Sprintf("a file that build constraints leave out uses %s; --tags can bring it in", r.name)
	case streamIsInterface:
		return fmt.Sprintf("the %s of %s is an interface, and this is a struct", r.stream, library)
	case methodBecomesFunction:
		return fmt.Sprintf("in this configuration of %s, a function takes the place of the method %s", library, r.name)
	case embeddedMethodBecomesFunction:
		return fmt.Sprintf(
			"it is embedded, and in this configuration of %s a function takes the place of its method", library)
	case fileIsUnbuilt:
		return "build constraints leave this file out; --tags can bring it in"
	case usesOtherLibrary:
		return "it already uses " + library
	case usesSameLibrary:
		return "it already uses " + library + ", as it is set up there"
	case marshalerInDependency:
		return "it is in a dependency, and those stay on " + from
	case libraryNotSelected:
		return fmt.Sprintf("it uses %s; --from %s rewrites it", from, r.from)
	case registrationIsBypassed:
		if r.name == "" {
			return "the calls that are switched to " + library + " no longer use what this registers"
		}
		return fmt.Sprintf("the calls that are switched to %s no longer use this codec for %s", library, r.name)
	case configHasExtension:
		return "its configuration has an extension, which a switch would lose"
	case settingsAreUnknown:
		return "its Config is not a literal with plain values, so the settings cannot be carried over"
	case settingWouldBeLost:
		return fmt.Sprintf("this configuration of %s cannot be given the setting %s", library, r.name)
	case codeNeedsInterface:
		return fmt.Sprintf("the code implements, extends or takes apart the interface %s", displayName(r.from, r.stream))
	case caseWouldRepeat:
		return fmt.Sprintf("a type switch also has a case for another library's %s, which this could come to repeat", r.stream)
	case embeddedTypeWouldChange:
		return "it is embedded, and the struct's methods or the field's name would change"
	case variableIsKept:
		return "it goes through the variable " + r.name + ", which is left as it is"
	case streamCrossesModules:
		return fmt.Sprintf("the %s passes between modules, and with these options each module would have its own type for it", r.stream)
	case streamIsExported:
		return fmt.Sprintf("%s is exported and has this %s in its type, which would become one that other modules cannot name",
			r.name, r.stream)
	case sharedPackageDiffers:
		return "an earlier patch added it with another library or other options, and its callers keep those"
	}
	panic(fmt.Sprintf("swap: reason %d has no wording", r.code))
}
