package swap

import "fmt"

// A keepReason says why a use stays although the library could take it over.
type keepReason struct {
	code keepCode
	// name is the function or declaration that the reason is about.
	name string
	// origin is the use that keeps this one, for [keptWithOther].
	origin *Site
}

type keepCode int

const (
	keptByUser keepCode = iota
	keptOutsidePackages
	keptGenerated
	keptTest
	keptWithOther
	keptForDependency
	keptErrorCheck
)

// isAboutFile reports whether the reason is the kind of file that a use is in.
func (c keepCode) isAboutFile() bool {
	return c == keptOutsidePackages || c == keptGenerated || c == keptTest
}

func (r keepReason) String() string {
	switch r.code {
	case keptByUser:
		return "--keep names it"
	case keptOutsidePackages:
		return "the file is not in the packages that you named"
	case keptGenerated:
		return "the file is generated; to switch it, change its generator"
	case keptTest:
		return "the file has tests that check your code as its callers would"
	case keptWithOther:
		return fmt.Sprintf("it shares a value with code that stays (%s:%d)", r.origin.File, r.origin.Line)
	case keptForDependency:
		return fmt.Sprintf("%s is in a dependency, and has this type", r.name)
	case keptErrorCheck:
		return fmt.Sprintf("it checks an error of %s, which is not swapped", r.name)
	}
	panic(fmt.Sprintf("swap: reason %d for keeping has no wording", r.code))
}
