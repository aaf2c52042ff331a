package catalog

import "golang.org/x/mod/semver"

// A TagDialect is a way of reading json tags that differs from encoding/json's, and that edits of tags can make up for.
type TagDialect int

// The dialects.
const (
	// NoTagEdits is for the libraries for which no tag is edited.
	NoTagEdits TagDialect = iota
	// V2Tags is the dialect of json/v2. It refuses what encoding/json ignores, and its
	// omitempty goes by the JSON and not by the Go value.
	V2Tags
	// NoOmitZero is the dialect of libraries that ignore omitzero.
	NoOmitZero
)

// A tagReading is how a library reads json tags.
type tagReading struct {
	dialect TagDialect
	// ownEmptiness is set if the library has its own rules for what is empty or zero.
	ownEmptiness bool
	// omitZeroSince is the first version that is known to treat omitzero as encoding/json does. Earlier
	// ones may too, but have not been checked. It is empty if the version makes no difference.
	omitZeroSince string
}

// TagDialect returns the candidate's way of reading json tags.
func (c Candidate) TagDialect() TagDialect {
	if c.hasV2API() {
		return V2Tags
	}
	return c.Library.tags.dialect
}

// NeedsOmitEmpty reports whether omitzero may be no substitute for omitempty to a version of the library.
func (l Library) NeedsOmitEmpty(version string) bool {
	isTooOld := l.tags.omitZeroSince != "" && semver.Compare(version, l.tags.omitZeroSince) < 0
	return isTooOld || l.tags.dialect == NoOmitZero || l.tags.ownEmptiness
}
