package compose

import (
	"go/version"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
)

// nextStep returns a sentence with the command that tries a switch to a candidate.
func (a audit) nextStep(id candidate.ID) string {
	inUse := a.InUse()
	std := candidate.Std().Name
	isToolchain := version.IsValid(id.Version)
	isInUse := id.Name == inUse.Name && id.Config == inUse.Config
	switch {
	case id == inUse:
		return "Your code is on " + id.Title() + " already."
	case isInUse && isToolchain:
		return "Next: " + string(shellCommand("marshalbench", "try", std+"@"+id.Version))
	case isInUse:
		return upgradeStep(id)
	case !slices.Contains(catalog.SourceNames(), inUse.Name):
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

// upgradeStep is for another version of the library in use, for which try has nothing to rewrite.
func upgradeStep(id candidate.ID) string {
	c, err := catalog.Parse(id.String())
	if err != nil {
		return "That is another version of the library that your code is on."
	}
	return "Next: " + string(shellCommand("go", "get", c.Library.Module+"@"+id.Version))
}
