package wording

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// TagEdit returns what to do to a field for an edit of its tag, such as "replace omitempty with omitzero".
func TagEdit(kind result.TagEditKind) string {
	switch kind {
	case result.OmitEmptyToOmitZero:
		return "replace omitempty with omitzero"
	case result.OmitZeroAdded:
		return "add omitzero beside omitempty"
	case result.OmitEmptyRemoved:
		return "remove omitempty, which encoding/json ignores on a struct or an array"
	case result.OmitEmptyAdded:
		return "add omitempty beside omitzero"
	case result.IgnoredPartRemoved:
		return "remove the part of the tag that encoding/json ignores"
	case result.FieldSkipped:
		return `put json:"-" on the field, which encoding/json skips anyway`
	case result.EmbeddedNamed:
		return "tag the embedded field with the name of its type as the key"
	}
	return "edit the tag: " + string(kind) // from a later release
}

// inCatalog returns the candidate with an id's configuration and options. ok is false for a user's codec.
func inCatalog(id candidate.ID) (_ catalog.Candidate, ok bool) {
	c, err := catalog.Parse(candidate.ID{Name: id.Name, Config: id.Config, Options: id.Options}.String())
	return c, err == nil
}

// missingOptions returns those of the options that the candidate's library has, and that it has with the other value.
func missingOptions(id candidate.ID, options []candidate.Option) []candidate.Option {
	c, ok := inCatalog(id)
	return lists.Filter(options, func(option candidate.Option) bool {
		isDeclared := slices.ContainsFunc(c.Options(), func(o catalog.Option) bool { return o.Name == option.Name })
		return ok && isDeclared && c.Value(option.Name) != option
	})
}

// An optionPhrase is the words around an option's source, as in "set" and " in sonic.Config".
type optionPhrase struct{ before, after string }

// setOptions says how to set options in the library's own terms. It is empty if there are none.
func setOptions(id candidate.ID, options []candidate.Option) string {
	c, _ := inCatalog(id) // without an entry, an option is named as one that is passed
	var clauses []string
	for _, alike := range lists.GroupBy(lists.Map(options, c.HowToSet), phraseFor) {
		phrase := phraseFor(alike[0])
		sources := lists.Map(alike, func(use catalog.OptionUse) string { return use.Source })
		clauses = append(clauses, phrase.before+" "+strings.Join(sources, " and ")+phrase.after)
	}
	return strings.Join(clauses, " and ")
}

func phraseFor(use catalog.OptionUse) optionPhrase {
	switch {
	case use.Form == catalog.Field && use.LeftOut:
		return optionPhrase{"leave", " unset in " + use.Type}
	case use.Form == catalog.Field:
		return optionPhrase{"set", " in " + use.Type}
	case use.Form == catalog.Flag && use.LeftOut:
		return optionPhrase{before: "leave out the flag"}
	case use.Form == catalog.Flag:
		return optionPhrase{before: "add the flag"}
	case use.Form == catalog.Method:
		return optionPhrase{"call", " on a " + use.Type}
	case use.LeftOut:
		return optionPhrase{before: "leave out the option"}
	}
	return optionPhrase{before: "pass"}
}
