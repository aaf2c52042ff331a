package audit

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A causeKey is the same for the findings of one candidate that have one cause, on any
// type, and whether a recorded document or a probe shows it.
type causeKey struct {
	// Op is empty for a declaration, which is refused in every operation.
	Op          result.Op         `json:"op,omitempty"`
	Kind        result.Kind       `json:"kind"`
	Code        cause.Code        `json:"cause"`
	Details     cause.Details     `json:"details,omitzero"`
	Declaration cause.Declaration `json:"declaration,omitempty"`
	// Message tells apart the crashes and the refusals that no family of input explains.
	Message string `json:"message,omitempty"`
}

// id returns the [result.AuditCause.ID]. Reviewed results hold these, so the JSON form
// of a key must stay as it is.
func (k causeKey) id() string {
	const idBytes = 6
	text, _ := json.Marshal(k) // it has only strings, numbers and bools
	return fmt.Sprintf("%x", sha256.Sum256(text))[:2*idBytes]
}

// causeAt returns the cause of a finding at a field with the given tag options. It makes up
// for what a sample's finding and a probe's know differently.
func causeAt(f result.Finding, options string) cause.Cause {
	c := f.FullCause()
	if c.Code == cause.ValueDropped && c.Probe == family.KeyInOtherCase.Plain() {
		return cause.Of(cause.KeyCaseNotMatched)
	}
	if !f.Op.Decodes() && c.Probe.Code == "" && c.FollowsFromTag(options) {
		c.Tag = options
	}
	return c
}

// keyOf returns the key for a finding whose cause is c.
func keyOf(f result.Finding, c cause.Cause) causeKey {
	key := causeKey{Op: f.Op, Kind: f.Kind, Code: c.Code, Details: c.Details}
	// As within one type, it does not matter that an odd string stands in a map's key.
	if key.Details.Probe.Variant == family.MapKey {
		key.Details.Probe.Variant = ""
	}
	switch {
	case f.Kind == result.Crash || f.Kind == result.Hang:
		key.Details.Probe = family.Family{}
		key.Message = stableWords(f.Got)
	case f.Kind == result.Rejects && c.Probe.Code == "":
		key.Message = stableWords(f.Got)
	}
	return key
}

var (
	quotedText = regexp.MustCompile(`"(\\.|[^"\\])*"?|'[^']*'|\|.*`)
	plainWord  = regexp.MustCompile(`^[a-z]+[:,]?$`)
)

// stableWords returns what stays the same in a library's error from one type and document to
// the next: its first few plain words, without names, numbers and quotes.
func stableWords(message string) string {
	const mostWords = 8
	firstLine, _, _ := strings.Cut(message, "\n")
	var words []string
	for word := range strings.FieldsSeq(quotedText.ReplaceAllString(firstLine, "")) {
		if plainWord.MatchString(word) && len(words) < mostWords {
			words = append(words, strings.TrimRight(word, ":,"))
		}
	}
	return strings.Join(words, " ")
}
