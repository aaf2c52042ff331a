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
	// Deep is set if it also replaces the calls of JSON libraries inside the user's code,
	// such as those in MarshalJSON methods.
	Deep bool

	// named are the options in the id, and chosen those from [Candidate.With].
	named, chosen []candidate.Option
	// reasons are from [Candidate.WithReasons].
	reasons      map[string]string
	configurable bool
	// build is from [Candidate.ForBuild].
	build BuildFacts
}

// ID returns the candidate's id.
func (c Candidate) ID() candidate.ID {
	return candidate.ID{
		Name:    c.Library.Name,
		Config:  c.Config.Name,
		Version: cmp.Or(c.Version, c.Toolchain), // at most one is set
		Deep:    c.Deep,
	}.WithOptions(c.named)
}

// Outer returns the same candidate without Deep, so that it replaces only the outermost call.
func (c Candidate) Outer() Candidate {
	c.Deep = false
	return c
}

// IsStandard reports whether the candidate is encoding/json with its defaults.
func (c Candidate) IsStandard() bool { return c.ID().IsStandard() && len(c.ExtraOptions()) == 0 }

// Adapter returns the folder of the candidate's adapter under kit/codec.
func (c Candidate) Adapter() string { return cmp.Or(c.Config.Adapter, c.Library.Name) }

// All returns every library in every configuration but auto.
func All() []Candidate {
	return slices.DeleteFunc(Listed(), func(c Candidate) bool { return c.ID().IsAuto() })
}

// Listed returns every library in every configuration that an id can name.
func Listed() []Candidate {
	var all []Candidate
	for _, library := range Libraries() {
		for _, config := range library.Configs {
			all = append(all, Candidate{Library: library, Config: config})
		}
		if library.Auto != "" {
			all = append(all, Candidate{Library: library, Config: Config{Name: candidate.Auto, Summary: library.Auto}})
		}
	}
	return all
}

// find returns the candidate with the given library and configuration names.
func find(name candidate.ID) (Candidate, bool) {
	for _, c := range Listed() {
		if c.ID() == name {
			return c, true
		}
	}
	return Candidate{}, false
}

// Baseline returns encoding/json, which the other candidates are compared with.
func Baseline() Candidate { return mustFind(candidate.Std()) }

// MessageBaseline returns protojson, which takes the place of [Baseline] for a generated message.
func MessageBaseline() Candidate { return mustFind(candidate.Protojson()) }

// Protobuf returns google.golang.org/protobuf.
func Protobuf() Candidate { return mustFind(candidate.ID{Name: "protobuf"}) }

func mustFind(id candidate.ID) Candidate {
	c, ok := find(id)
	if !ok {
		panic("the catalog has no entry for " + id.String())
	}
	return c
}

// MessageDefaults returns the candidates that a generated message has without --libs, besides the [Defaults].
func MessageDefaults() []Candidate {
	return slices.DeleteFunc(All(), func(c Candidate) bool { return c.Library.Kind != Schema })
}

// Defaults returns the candidates that run without --libs.
func Defaults() []Candidate {
	return slices.DeleteFunc(All(), func(c Candidate) bool { return !c.Config.Default })
}

// Select returns the candidates with the given ids, in that order and without duplicates.
// With no ids it returns the defaults. The id "all" stands for every candidate.
func Select(ids []string) ([]Candidate, error) {
	if len(ids) == 0 {
		return Defaults(), nil
	}
	var selected []Candidate
	seen := map[candidate.ID]bool{}
	for _, id := range ids {
		candidates, err := expandID(strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		for _, c := range candidates {
			if !seen[c.ID()] {
				seen[c.ID()] = true
				selected = append(selected, c)
			}
		}
	}
	return selected, nil
}

// expandID returns the candidates that one item of --libs stands for.
func expandID(id string) ([]Candidate, error) {
	if id == "all" {
		return All(), nil
	}
	c, err := Parse(id)
	if err != nil {
		return nil, err
	}
	return []Candidate{c}, nil
}

// Parse returns the candidate for an id that the user typed: name[/config][:option]...[@version][+deep].
func Parse(text string) (Candidate, error) {
	id := candidate.Parse(text)
	if err := checkSyntax(id); err != nil {
		return Candidate{}, fmt.Errorf("%s: %w", text, err)
	}

	name := candidate.ID{Name: id.Name, Config: id.Config}
	c, ok := find(name)
	if !ok {
		return Candidate{}, fmt.Errorf("unknown candidate %q%s", name, unknownCandidateHint(name.String()))
	}
	c, err := c.withNamedOptions(id.NamedOptions())
	if err != nil {
		return Candidate{}, fmt.Errorf("%s: %w", text, err)
	}
	c, err = c.withVersion(id.Version)
	if err != nil {
		return Candidate{}, fmt.Errorf("%s: %w", id.Outer(), err)
	}
	if id.Deep {
		// Only a library with rewrite rules can be deep.
		if _, err := c.RewriteRules(false); err != nil {
			return Candidate{}, err
		}
		c.Deep = true
	}
	return c, nil
}

const versionAdvice = "after @ comes a version such as v1.2.3, a commit, latest, or a toolchain such as go1.27.3"

// checkSyntax refuses a misplaced colon, + or @. [candidate.Parse] accepts any text, and
// leaves such a character in one of the id's parts.
func checkSyntax(id candidate.ID) error {
	// A colon with nothing after it stays in the name.
	if strings.Contains(id.Name+id.Config+id.Version, ":") {
		return errors.New(optionAdvice)
	}
	names := id.Name + id.Config + id.Options
	// A plus sign is valid in a version such as v2.0.0+incompatible.
	plainVersion := strings.TrimSuffix(id.Version, "+incompatible")
	if strings.Contains(names, "+") || strings.Contains(plainVersion, "+") {
		return errors.New("only +deep can be added to an id, and it comes last, as in sonic/std@v1.15.5+deep")
	}
	// An @ with nothing after it stays in the name. And @base is only for the ids that gate makes.
	if strings.Contains(names, "@") || id.AtBase {
		return errors.New(versionAdvice)
	}
	return nil
}

// commitPattern matches a git commit's hash, which may be abbreviated.
var commitPattern = regexp.MustCompile(`^[0-9a-f]{7,40}$`)

// withVersion returns the candidate at what the user typed after @: a version of
// the module, a Go toolchain, or nothing.
func (c Candidate) withVersion(typed string) (Candidate, error) {
	if typed == "" {
		return c, nil
	}
	name := c.ID()
	switch {
	case c.Library.Kind == CPP:
		return c, fmt.Errorf("%s is built from the headers that your compiler finds, so no version can be picked", name)
	case version.IsValid(typed):
		return c.withToolchain(typed)
	case c.Library.Module == "":
		return c, fmt.Errorf("the version of %s is that of Go, such as %s@go1.27.3", name, name)
	case semver.IsValid(typed) || typed == "latest" || commitPattern.MatchString(typed):
		c.Version = typed
		return c, nil
	case semver.IsValid("v" + typed):
		return c, fmt.Errorf("a version starts with v%s", suggest.Offer(name.String()+"@v"+typed))
	default:
		return c, errors.New(versionAdvice)
	}
}

// withToolchain returns the candidate as built by a release of Go, such as go1.27.3.
func (c Candidate) withToolchain(toolchain string) (Candidate, error) {
	if version.Compare(toolchain, candidate.OldestGo) < 0 {
		return c, fmt.Errorf("workers need %s or later", candidate.OldestGo)
	}
	// go1.27 is a version of the language. Its first release is go1.27.0.
	if version.Lang(toolchain) == toolchain {
		return c, fmt.Errorf("name a release of Go, such as %s@%s.0", c.ID(), toolchain)
	}
	c.Toolchain = toolchain
	return c, nil
}

// unknownCandidateHint returns the advice that ends the error for an unknown id.
func unknownCandidateHint(typed string) string {
	if library, isAuto := strings.CutSuffix(typed, "/"+candidate.Auto); isAuto {
		if _, ok := find(candidate.ID{Name: library}); ok {
			return "; " + library + " has no option that saves time or brings it closer to encoding/json, so auto has nothing to choose"
		}
	}
	var ids []string
	for _, c := range Listed() {
		id := c.ID().String()
		// People also know a library by its import path.
		if namesImportPath(typed, c.Library.Module) || namesImportPath(typed, c.Library.Standard) {
			return suggest.Offer(id)
		}
		ids = append(ids, id)
	}
	return suggest.HintOr(typed, ids, "marshalbench list shows them all")
}

// namesImportPath reports whether typed is the end of an import path, or whole elements within it.
func namesImportPath(typed, path string) bool {
	// Anything as short as "json" would match too many paths.
	if len(typed) <= len("json") {
		return false
	}
	return strings.HasSuffix(path, typed) || strings.Contains(path, "/"+typed+"/")
}
