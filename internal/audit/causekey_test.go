package audit

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A sighting is a finding at a field with some tag options.
type sighting struct {
	op      result.Op
	kind    result.Kind
	code    cause.Code
	details cause.Details
	got     string
	options string
}

func (s sighting) key() causeKey {
	f := result.Finding{Op: s.op, Kind: s.kind, Cause: s.code, Details: s.details, Got: s.got}
	return keyOf(f, causeAt(f, s.options))
}

func given(f family.Family) cause.Details { return cause.Details{Probe: f} }

// Users keep reviewed results that hold these ids. If one changes, their CI fails on what they have accepted.
func TestCauseIDsNeverChange(t *testing.T) {
	tests := []struct {
		key causeKey
		// json is what the id is the hash of.
		json string
	}{{
		sighting{op: encode, kind: result.Bytes, code: cause.HTMLNotEscaped}.key(),
		`{"op":"encode","kind":"bytes","cause":"html-not-escaped"}`,
	}, {
		sighting{op: encode, kind: result.Value, code: cause.KeyAdded, options: "omitempty"}.key(),
		`{"op":"encode","kind":"value","cause":"key-added","details":{"tag":"omitempty"}}`,
	}, {
		sighting{op: encode, kind: result.Value, code: cause.OtherJSONType,
			details: cause.Details{WantType: cause.Null, GotType: cause.EmptyArray, ByValue: true}}.key(),
		`{"op":"encode","kind":"value","cause":"other-json-type","details":{"want_type":"null","got_type":"empty-array","by_value":true}}`,
	}, {
		sighting{op: decode, kind: result.Accepts, code: cause.Accepts, details: given(family.MalformedNumber.As(family.Quoted))}.key(),
		`{"op":"decode","kind":"accepts","cause":"accepts","details":{"probe":{"family":"malformed-number","variant":"quoted"}}}`,
	}, {
		sighting{op: decode, kind: result.Crash, code: cause.Panics, got: "panic: runtime error: index out of range [3] with length 2"}.key(),
		`{"op":"decode","kind":"crash","cause":"panics","message":"panic runtime error index out of range with"}`,
	}, {
		causeKey{Kind: result.Rejects, Code: cause.Refuses, Declaration: cause.EmbeddedMap},
		`{"kind":"rejects","cause":"refuses","declaration":"embedded-map"}`,
	}}
	for _, test := range tests {
		sum := sha256.Sum256([]byte(test.json))
		want := fmt.Sprintf("%x", sum[:6])
		if got := test.key.id(); got != want {
			t.Errorf("%+v has the id %s, want %s, from %s", test.key, got, want, test.json)
		}
	}
}

func TestWhichFindingsHaveOneCause(t *testing.T) {
	keyAdded := func(options string) sighting {
		return sighting{op: encode, kind: result.Value, code: cause.KeyAdded, options: options}
	}
	unescaped := func(options string) sighting {
		return sighting{op: encode, kind: result.Bytes, code: cause.HTMLNotEscaped, options: options}
	}
	misread := func(code cause.Code, f family.Family) sighting {
		return sighting{op: decode, kind: result.Value, code: code, details: given(f)}
	}
	panics := func(f family.Family, message string) sighting {
		return sighting{op: decode, kind: result.Crash, code: cause.Panics, details: given(f), got: message}
	}
	refuses := func(op result.Op, f family.Family, message string) sighting {
		return sighting{op: op, kind: result.Rejects, code: cause.Refuses, details: given(f), got: message}
	}
	var recorded family.Family
	null := family.Null.Plain()
	invalid := family.InvalidUTF8.Plain()

	tests := []struct {
		name string
		a, b sighting
		same bool
	}{
		{"other tag options that decide the cause", keyAdded("omitempty"), keyAdded("omitzero"), false},
		{"other tag options that do not", unescaped("omitempty"), unescaped(""), true},
		{"a key in another case, in a document and in a probe",
			misread(cause.KeyCaseNotMatched, recorded), misread(cause.ValueDropped, family.KeyInOtherCase.Plain()), true},
		{"other families of input", misread(cause.OtherStringRead, invalid), misread(cause.OtherStringRead, null), false},
		{"an odd string as a value and as a map's key",
			misread(cause.OtherStringRead, invalid), misread(cause.OtherStringRead, family.InvalidUTF8.As(family.MapKey)), true},
		{"one panic on other input", panics(null, "bad index 3"), panics(recorded, "bad index 7"), true},
		{"two panics on the same input", panics(null, "bad index"), panics(null, "nil pointer"), false},
		{"one refusal on other types",
			refuses(decode, recorded, `duplicate name "a" in shop.Order`), refuses(decode, recorded, `duplicate name "b" in shop.User`), true},
		{"two refusals of documents", refuses(decode, recorded, "duplicate name"), refuses(decode, recorded, "too deep"), false},
		{"two refusals that one family explains", refuses(decode, invalid, "bad text"), refuses(decode, invalid, "bad byte"), true},
		{"other operations", refuses(decode, invalid, ""), refuses(encode, invalid, ""), false},
	}
	for _, test := range tests {
		if got := test.a.key() == test.b.key(); got != test.same {
			t.Errorf("%s: one cause is %t for %+v and %+v", test.name, got, test.a.key(), test.b.key())
		}
	}
}

// The gist is a part of the id, so these must not change either.
func TestTheGistOfAnErrorHasNoNamesOrData(t *testing.T) {
	for message, want := range map[string]string{
		`json: cannot unmarshal number 12 into shop.Order`:      "json cannot unmarshal number into",
		`duplicate name "some \" plain words" within "/stock"`:  "duplicate name within",
		`invalid character 'x' in literal`:                      "invalid character in literal",
		`unexpected "an excerpt that is cut off`:                "unexpected",
		`expected comma, found in ...|some of the document|...`: "expected comma found in",
		"panic: no licence\n\nand a stack":                      "panic no licence",
		"one two three four five six seven eight nine":          "one two three four five six seven eight",
	} {
		if got := stableWords(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
