package compose

import (
	"go/version"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// nextStep returns a sentence with the command that tries a switch to a candidate.
func (a audit) nextStep(id candidate.ID) string {
	inUse := a.InUse()
	std := candidate.Std().Name
	isToolchain := version.IsValid(id.Version)
	isInUse := id.HasConfigOf(inUse)
	switch {
	case id == inUse:
		return "Your code is on " + id.Title() + " already."
	case a.hasOptionsFromCode(id):
		return "Your code has these options already."
	case id.IsAuto() && id.Name == inUse.Name && inUse.Options != "":
		return "Your code is on " + briefTitle(inUse) + " already; to change those, edit Options in its package jsoncodec."
	case isInUse && isToolchain:
		return "Next: " + string(shellCommand("marshalbench", "try", std+"@"+id.Version))
	case isInUse:
		return upgradeStep(id)
	case !catalog.IsSource(inUse.Name):
		return "try cannot rewrite the calls of " + inUse.Name + ", so that switch is yours to make."
	}

	prefix := "Next: "
	if isToolchain && id.Name != std {
		// try refuses to change a library and the toolchain at once.
		prefix += "GOTOOLCHAIN=" + string(shellCommand(id.Version)) + " "
		id.Version = ""
	}
	words := []string{"marshalbench", "try", id.String()}
	if inUse.Name != std {
		words = append(words, "--from", inUse.Name)
		// With a tag, a framework may be what is on that library.
		if tags := a.result.Environment.Build["-tags"]; tags != "" {
			words = append(words, "--tags", tags)
		}
	}
	return prefix + string(shellCommand(words...))
}

func (a audit) hasOptionsFromCode(id candidate.ID) bool {
	c := a.Candidate(id)
	return c != nil && c.Search != nil && c.Search.Package != ""
}

// nextStepNotes say which of the code's calls the next step is about, where the code uses several libraries.
func (a audit) nextStepNotes(id candidate.ID) []string {
	inUse := a.InUse()
	if id.Name == inUse.Name || !catalog.IsSource(inUse.Name) {
		return nil
	}
	var notes, others []string
	for _, use := range a.Libraries {
		name := use.ID.Name
		if name != inUse.Name && name != id.Name && catalog.IsSource(name) {
			others = append(others, name)
		}
	}
	others = lists.Distinct(others)
	if len(others) > 0 {
		titles := lists.Map(others, func(name string) string { return candidate.ID{Name: name}.Title() })
		notes = append(notes, "That leaves your calls of "+strings.Join(titles, " and ")+". --from "+inUse.Name+","+
			strings.Join(others, ",")+" switches them too, but this audit compared only with "+a.Baseline.Title()+".")
	}
	hasSwitchedSome := slices.ContainsFunc(a.Libraries, func(use result.LibraryCalls) bool { return use.ID.Name == id.Name })
	if hasSwitchedSome && a.Libraries[0].ThroughFramework > 0 {
		notes = append(notes, "Your code calls "+id.Name+" already, but "+a.Libraries[0].Framework+" is on "+inUse.Title()+
			" in this build. If a build tag switches it, give audit that tag after --tags.")
	}
	return notes
}

// upgradeStep is for another version of the library in use, for which try has nothing to rewrite.
func upgradeStep(id candidate.ID) string {
	c, err := catalog.Parse(id.String())
	if err != nil {
		return "That is another version of the library that your code is on."
	}
	return "Next: " + string(shellCommand("go", "get", c.Library.Module+"@"+id.Version))
}
