package swap

import "fmt"

// A keepReason says why a use stays although the library could take it over.
type keepReason struct {
	code keepCode
	// name is the function, type or declaration that the reason is about.
	name string
	// origin is the use that keeps this one, for [keptWithOther] and [keptForPrivateType].
	origin *Site
}

type keepCode int

const (
	keptByUser keepCode = iota
	keptIncompatible
	keptOutsidePackages
	keptGenerated
	keptTest
	keptWithOther
	keptForDependency
	keptErrorCheck
	keptForPrivateType
	keptForForeignField
)

// isAboutFile reports whether the reason is the kind of file that a use is in.
func (c keepCode) isAboutFile() bool {
	return c == keptOutsidePackages || c == keptGenerated || c == keptTest
}

// keptSites lists the kept uses with their reasons. A reason that holds for much of a file is listed once for it.
func (r *rewriter) keptSites(f *file) []Site {
	var sites []Site
	isListed := map[keepCode]bool{}
	for _, u := range f.uses {
		why, isKept := r.kept[u.expr.End()]
		if !isKept || isListed[why.code] || why.code == keptWithOther && r.followsValue(u) {
			continue
		}
		isListed[why.code] = why.code.isAboutFile()
		site := r.program.siteOf(u)
		site.Reason = why.String()
		sites = append(sites, site)
	}
	return sites
}

func (r keepReason) String() string {
	switch r.code {
	case keptByUser:
		return "--keep names it"
	case keptIncompatible:
		return fmt.Sprintf("it handles %s, which no tag or option makes the same", r.name)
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
	case keptForPrivateType:
		return fmt.Sprintf("its value may hold a %s that stays (%s:%d), and no other library knows that type",
			r.name, r.origin.File, r.origin.Line)
	case keptForForeignField:
		return fmt.Sprintf("the field %s is in a dependency, and has a type that no other library knows", r.name)
	case keptErrorCheck:
		return fmt.Sprintf("it checks an error of %s, which is not swapped", r.name)
	}
	panic(fmt.Sprintf("swap: reason %d for keeping has no wording", r.code))
}
