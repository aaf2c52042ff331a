package build

import (
	"golang.org/x/mod/modfile"
)

// Pins are the library versions in marshalbench's own go.mod, with their checksums.
type Pins struct {
	versions map[string]string // by module path
	sum      string            // the content of go.sum
}

// ParsePins reads marshalbench's go.mod and go.sum.
func ParsePins(goMod, goSum []byte) (Pins, error) {
	mod, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return Pins{}, err
	}
	pins := Pins{versions: map[string]string{}, sum: string(goSum)}
	for _, r := range mod.Require {
		pins.versions[r.Mod.Path] = r.Mod.Version
	}
	return pins, nil
}

// Version returns a module's pinned version, or "".
func (p Pins) Version(module string) string { return p.versions[module] }
