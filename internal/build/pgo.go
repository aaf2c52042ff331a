package build

import (
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/target"
)

// profileFor returns the profile that guides the compiler for all Go workers of the
// targets, or "" if there is none. Only -pgo in GOFLAGS asks for one, since a
// default.pgo that happens to be there knows only the library in use today.
//
// With -pgo=auto, the go command takes the default.pgo of whichever main package
// it builds. That package is the same for all workers only if a target is in it.
// A codec's package main would give the codec alone a profile, so it does not count.
func (b *Builder) profileFor(targets []target.Symbol) string {
	switch flag := b.tool.Flag("pgo"); {
	case flag == "" || flag == "off":
		return ""
	case flag == "auto":
		return defaultProfile(targets)
	case filepath.IsAbs(flag):
		return flag
	default:
		return filepath.Join(b.dir, flag)
	}
}

// defaultProfile returns the default.pgo beside a target in package main, or "".
func defaultProfile(targets []target.Symbol) string {
	for _, t := range targets {
		if t.Package == nil || t.Package.Name != "main" {
			continue
		}
		profile := filepath.Join(t.Package.Dir, "default.pgo")
		if _, err := os.Stat(profile); err == nil {
			return profile
		}
	}
	return ""
}

// pgoOff is the value of [Binary.PGO] without a profile.
const pgoOff = "off"

// pgoOf returns the file name of the profile that a binary was built with, or pgoOff.
func pgoOf(info *debug.BuildInfo) string {
	for _, setting := range info.Settings {
		if setting.Key == "-pgo" {
			return filepath.Base(setting.Value)
		}
	}
	return pgoOff
}
