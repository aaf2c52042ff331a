package build

import "golang.org/x/mod/semver"

// NewerThanIndirect returns the pinned version of a module. ok is set if the user's go.mod
// requires an older one, and only for the sake of a dependency.
func (b *Builder) NewerThanIndirect(path string) (pinned string, ok bool) {
	pinned = b.pins.Version(path)
	isOlder := semver.Compare(b.project.requires[path], pinned) < 0
	return pinned, b.project.isIndirect(path) && isOlder && !b.project.replaced[path]
}

// isIndirect reports whether a module is required, and every go.mod that does so marks it as indirect.
func (p *project) isIndirect(path string) bool { return p.requires[path] != "" && !p.direct[path] }
