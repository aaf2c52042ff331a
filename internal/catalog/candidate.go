package catalog

import (
	"cmp"
	"errors"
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

// All returns every library in every configuration.
func All() []Candidate {
	var all []Candidate
	for _, library := range Libraries() {
		for _, config := range library.Configs {
			all = append(all, Candidate{Library: library, Config: config})
		}
	}
	return all
}

// Baseline returns encoding/json, which the other candidates are compared with.
func Baseline() Candidate {
	all := All()
	return all[slices.IndexFunc(all, func(c Candidate) bool { return c.ID() == candidate.Std() })]
}

// Defaults returns the candidates that run without --libs.
func Defaults() []Candidate {
	return slices.DeleteFunc(All(), func(c Candidate) bool { return !c.Config.Default })
}

// Select returns the candidates with the given ids, each once.
// No ids means the defaults, and the id "all" means all.
func Select(ids []string) ([]Candidate, error) {
	if len(ids) == 0 {
		return Defaults(), nil
	}
	var selected []Candidate
	for _, id := range ids {
		id = strings.TrimSpace(id)
		named := All()
		if id != "all" {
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

// Parse returns the candidate whose id the user has typed.
func Parse(text string) (Candidate, error) {
	id := candidate.Parse(text)
	// A plus sign is also part of a version such as v2.0.0+incompatible.
	if strings.Contains(id.Name+id.Config+strings.TrimSuffix(id.Version, "+incompatible"), "+") {
		return Candidate{}, fmt.Errorf("%s: only +deep can be added to an id, and it comes last, as in sonic/std@v1.15.5+deep", text)
	}
	// Only gate makes ids that end in @base, and an id with nothing after its @ has that in its name.
	if id.AtBase || strings.Contains(id.Name+id.Config, "@") {
		return Candidate{}, fmt.Errorf("%s: %s", text, versionAdvice)
	}

	name := candidate.ID{Name: id.Name, Config: id.Config}
	all := All()
	i := slices.IndexFunc(all, func(c Candidate) bool { return c.ID() == name })
	if i < 0 {
		return Candidate{}, fmt.Errorf("unknown candidate %q%s", name, hint(name.String()))
	}
	c, err := all[i].at(id.Version)
	if err != nil {
		return Candidate{}, fmt.Errorf("%s: %w", id.Outer(), err)
	}
	if id.Deep {
		if _, err := c.RewriteRules(false); err != nil {
			return Candidate{}, err
		}
		c.Deep = true
	}
	return c, nil
}

const versionAdvice = "after @ comes a version such as v1.2.3, a commit, latest, or a toolchain such as go1.27.3"

var commitPattern = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// at returns the candidate at a module version or a toolchain, as the user typed it after @.
func (c Candidate) at(typed string) (Candidate, error) {
	name := c.ID()
	isGoVersion := version.IsValid(typed)
	switch {
	case typed == "":
	case c.Library.Kind == CPP:
		return c, fmt.Errorf("%s is built from the headers that your compiler finds, so no version can be picked", name)
	case isGoVersion && version.Compare(typed, gotool.Oldest) < 0:
		return c, fmt.Errorf("workers need %s or later", gotool.Oldest)
	case isGoVersion && version.Lang(typed) == typed:
		return c, fmt.Errorf("name a release of Go, such as %s@%s.0", name, typed)
	case isGoVersion:
		c.Toolchain = typed
	case c.Library.Module == "":
		return c, fmt.Errorf("the version of %s is that of Go, such as %[1]s@go1.27.3", name)
	case semver.IsValid(typed) || typed == "latest" || commitPattern.MatchString(typed):
		c.Version = typed
	case semver.IsValid("v" + typed):
		return c, fmt.Errorf("a version starts with v%s", suggest.Offer(name.String()+"@v"+typed))
	default:
		return c, errors.New(versionAdvice)
	}
	return c, nil
}

// hint returns advice for an id that names no candidate.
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
