package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

const optionAdvice = "each option follows a colon, after the configuration and before the version, " +
	"as in sonic/std:CopyString=false@v1.15.5"

// withNamedOptions returns the candidate with the options that the user typed in an id.
// It keeps them in the order of their declaration, so that one set has one id.
func (c Candidate) withNamedOptions(typed []candidate.Option) (Candidate, error) {
	if len(typed) > 0 && len(c.Options()) == 0 {
		return c, fmt.Errorf("%s has no options", c.Library.Name)
	}
	var named []candidate.Option
	for _, text := range typed {
		option, err := c.parseOption(text.String())
		if err != nil {
			return c, err
		}
		if err := c.checkAgainst(option, named); err != nil {
			return c, err
		}
		named = append(named, option)
	}
	order := optionNames(c.Options())
	slices.SortFunc(named, func(a, b candidate.Option) int {
		return slices.Index(order, a.Name) - slices.Index(order, b.Name)
	})
	c.named = slices.Compact(named)
	return c, nil
}

// parseOption reads Name, Name=true or Name=false.
func (c Candidate) parseOption(text string) (candidate.Option, error) {
	name, value, hasValue := strings.Cut(text, "=")
	names := optionNames(c.Options())
	switch {
	case name == "" || strings.Contains(text, "/"):
		return candidate.Option{}, errors.New(optionAdvice)
	case !slices.Contains(names, name):
		return candidate.Option{}, fmt.Errorf("%s has no option %q%s", c.ID(), name, c.unknownOptionHint(name))
	case hasValue && value != "true" && value != "false":
		return candidate.Option{}, fmt.Errorf("an option is true or false, not %q; write %s or %[2]s=false", value, name)
	}
	return candidate.Option{Name: name, Off: value == "false"}, nil
}

// unknownOptionHint returns the advice that ends the error for an unknown option.
func (c Candidate) unknownOptionHint(typed string) string {
	asConfig := candidate.ID{Name: c.Library.Name, Config: typed}
	if _, isConfig := find(asConfig); isConfig {
		return suggest.Offer(asConfig.String())
	}
	owner := candidate.ID{Name: c.Library.Name}
	if c.Config.ownOptions != nil {
		owner.Config = c.ID().Config
	}
	return suggest.HintOr(typed, optionNames(c.Options()), "marshalbench list "+owner.String()+" shows its options")
}

// checkAgainst returns an error if an option cannot hold together with the earlier ones.
func (c Candidate) checkAgainst(option candidate.Option, earlier []candidate.Option) error {
	declared := c.Option(option.Name)
	for _, other := range earlier {
		otherDeclared := c.Option(other.Name)
		overlap := declared.standsFor(other.Name) || otherDeclared.standsFor(option.Name)
		if overlap && option.Off != other.Off {
			return fmt.Errorf("%s contradicts %s; name only one of them", option, other)
		}
		exclusive := declared.excludes == other.Name || otherDeclared.excludes == option.Name
		if exclusive && !option.Off && !other.Off {
			return fmt.Errorf("%s does not take both %s and %s; name only one of them", c.Library.Name, other, option)
		}
	}
	return nil
}
