package catalog

import (
	"cmp"
	"fmt"
	"go/version"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// A Candidate is a library in one configuration, at one version.
type Candidate struct {
	Library Library
	Config  Config
	// Version is the module version that the user typed, if any.
	Version string
	// Toolchain is the Go version that the user typed, if any.
	Toolchain string
	// Deep is set if it also takes over the calls of encoding/json in the user's code.
	Deep bool
}

// ID returns the candidate's id.
func (c Candidate) ID() candidate.ID {
	return candidate.ID{Name: c.Library.Name, Config: c.Config.Name, Version: cmp.Or(c.Version, c.Toolchain), Deep: c.Deep}
}

// Outer returns the candidate that takes over only the outermost call.
func (c Candidate) Outer() Candidate {
	c.Deep = false
	return c
}

// Adapter returns the folder of the candidate's adapter under kit/codec.
func (c Candidate) Adapter() string { return cmp.Or(c.Config.Adapter, c.Library.Name) }

// All returns every library in every configuration, the baseline first.
func All() []Candidate {
	var all []Candidate
	for _, library := range Libraries() {
		for _, config := range library.Configs {
			all = append(all, Candidate{Library: library, Config: config})
		}
	}
	return all
}

// Defaults returns the candidates that run without --libs.
func Defaults() []Candidate {
	return slices.DeleteFunc(All(), func(c Candidate) bool { return !c.Config.Default })
}

// Select returns the baseline and the candidates with the given ids, each once.
// No ids means the defaults, and the id "all" means all.
func Select(ids []string) ([]Candidate, error) {
	if len(ids) == 0 {
		return Defaults(), nil
	}
	selected := All()[:1]
	for _, id := range ids {
		named := All()
		if id = strings.TrimSpace(id); id != "all" {
			c, err := Parse(id)
			if err != nil {
				return nil, err
			}
			named = []Candidate{c}
		}
		for _, c := range named {
			if !slices.ContainsFunc(selected, func(other Candidate) bool { return other.ID() == c.ID() }) {
				selected = append(selected, c)
			}
		}
	}
	return selected, nil
}

// Parse returns the candidate with the given id.
func Parse(id string) (Candidate, error) {
	outer, deep := strings.CutSuffix(id, candidate.DeepSuffix)
	if strings.Contains(strings.TrimSuffix(outer, "+incompatible"), "+") {
		return Candidate{}, fmt.Errorf("%s: only +deep can be added to an id, and it comes last, as in sonic/std@v1.15.5+deep", id)
	}
	c, err := parseOuter(outer)
	if err == nil && deep {
		_, err = c.StandIn(false)
	}
	c.Deep = deep
	return c, err
}

func parseOuter(id string) (Candidate, error) {
	name, typed, versioned := strings.Cut(id, "@")
	all := All()
	i := slices.IndexFunc(all, func(c Candidate) bool { return c.ID().String() == name })
	if i < 0 {
		return Candidate{}, fmt.Errorf("unknown candidate %q%s", name, hint(name))
	}
	c := all[i]
	switch {
	case !versioned:
	case c.Library.Kind == CPP:
		return c, fmt.Errorf("%s: %s is built from the headers that your compiler finds, so no version can be picked", id, name)
	case version.IsValid(typed) && version.Compare(typed, gotool.Oldest) < 0:
		return c, fmt.Errorf("%s: workers need %s or later", id, gotool.Oldest)
	case version.IsValid(typed) && version.Lang(typed) != typed:
		c.Toolchain = typed
	case version.IsValid(typed):
		return c, fmt.Errorf("%s: name a release of Go, such as %s@%s.0", id, name, typed)
	case c.Library.Module == "":
		return c, fmt.Errorf("%s: the version of %s is that of Go, such as %s@go1.27.3", id, name, name)
	case semver.IsValid(typed) || typed == "latest" || regexp.MustCompile(`^[0-9a-f]{7,40}$`).MatchString(typed):
		c.Version = typed
	case semver.IsValid("v" + typed):
		return c, fmt.Errorf("%s: a version starts with v%s", id, suggest.Offer(name+"@v"+typed))
	default:
		return c, fmt.Errorf("%s: after @ comes a version such as v1.2.3, a commit, latest, or a toolchain such as go1.27.3", id)
	}
	return c, nil
}

func hint(typed string) string {
	var ids []string
	for _, c := range All() {
		// People also know a library by its import path.
		for _, path := range []string{c.Library.Module, c.Library.Standard} {
			if len(typed) > len("json") && (strings.HasSuffix(path, typed) || strings.Contains(path, "/"+typed+"/")) {
				return suggest.Offer(c.ID().String())
			}
		}
		ids = append(ids, c.ID().String())
	}
	return suggest.HintOr(typed, ids, "marshalbench list shows them all")
}
