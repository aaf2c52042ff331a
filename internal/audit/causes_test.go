package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// An observed is a finding of a candidate on a type of the shop.
type observed struct {
	candidate, typeName string
	result.Finding
}

// hazard returns a finding of jsonv2 in encoding, on ordinary input. The first path is that of the excerpts.
func hazard(typeName string, kind result.Kind, code cause.Code, paths ...string) observed {
	return observed{"jsonv2", typeName, result.Finding{
		Source: result.FromProbe, Op: encode, Kind: kind, Cause: code, Path: paths[0], Paths: paths[1:],
		Recipe: &probe.Probe{Family: family.OrdinaryValue.Plain()},
	}}
}

func (o observed) recorded() observed {
	o.Source = result.FromSample
	return o
}

func (o observed) exotic(code family.Code) observed {
	o.Exotic = true
	o.Recipe = &probe.Probe{Family: code.Plain()}
	return o
}

func (o observed) of(id string) observed {
	o.candidate = id
	return o
}

func (o observed) in(op result.Op) observed {
	o.Op = op
	return o
}

func (o observed) giving(got string) observed {
	o.Got = got
	return o
}

func (o observed) alsoAt(unlisted ...string) observed {
	o.UnlistedPaths = unlisted
	return o
}

func group(t *testing.T, module *discover.Module, findings []observed) []*Cause {
	causes := NewCauses(module, candidate.Std())
	for _, o := range findings {
		check := result.Check{Candidate: candidate.Parse(o.candidate), Findings: []result.Finding{o.Finding}}
		w := &result.Workload{Baseline: candidate.Std(), Checks: []result.Check{check}}
		causes.Add(typeNamed(t, module, "shop."+o.typeName), w)
	}
	return causes.Sorted()
}

// describeCause writes a place as Field:line, with ! after it if a recorded document shows the cause there.
func describeCause(c *Cause) string {
	words := []string{c.Candidate.String(), string(c.Cause), string(c.Declaration), c.Details.Tag}
	if c.Exotic {
		words = append(words, "exotic")
	}
	if c.AnyType {
		words = append(words, "any-type")
	}
	for _, p := range c.Places {
		place := fmt.Sprintf("%s:%d", p.Field, p.Line)
		if p.Recorded {
			place += "!"
		}
		words = append(words, place)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

const embeddedMapError = "embedded Go struct field headers of non-struct type must be explicitly given a JSON name"

func TestGroupingAndOrder(t *testing.T) {
	module := discoverShop(t)
	unescaped := func(typeName string, paths ...string) observed {
		return hazard(typeName, result.Bytes, cause.HTMLNotEscaped, paths...)
	}
	refused := hazard("Reply", result.Rejects, cause.Refuses, "").giving(embeddedMapError)
	accepted := hazard("User", result.Accepts, cause.Accepts, "/age")
	tests := []struct {
		name     string
		findings []observed
		want     []string
	}{{
		"a field is one place, from whichever type it is reached",
		[]observed{unescaped("User", "/name"), unescaped("Order", "/buyer/name", "/note")},
		[]string{"jsonv2 html-not-escaped Note:4 Name:11"},
	}, {
		"places that a finding has no room to list count too",
		[]observed{unescaped("Order", "/note").alsoAt("/buyer/name")},
		[]string{"jsonv2 html-not-escaped Note:4 Name:11"},
	}, {
		"documents and probes show one cause, and the recorded places come first",
		[]observed{unescaped("User", "/name").recorded(), unescaped("Order", "/note", "/buyer/name")},
		[]string{"jsonv2 html-not-escaped Name:11! Note:4"},
	}, {
		"one finding has two causes if its fields are tagged differently",
		[]observed{hazard("Order", result.Value, cause.KeyAdded, "/buyer/rank", "/count", "/buyer/age")},
		[]string{"jsonv2 key-added omitempty Count:5 Age:12", "jsonv2 key-added omitzero Rank:13"},
	}, {
		"a candidate shares its causes with its deep form, and with no other",
		[]observed{unescaped("User", "/name").of("sonic"), unescaped("User", "/name"), unescaped("Order", "/note").of("jsonv2+deep")},
		[]string{"jsonv2 html-not-escaped Note:4 Name:11", "sonic html-not-escaped Name:11"},
	}, {
		"a refused declaration is one cause in both operations, at its field",
		[]observed{refused, refused.in(decode)},
		[]string{"jsonv2 refuses embedded-map headers:18"},
	}, {
		"malformed input is odd for any type",
		[]observed{accepted.exotic(family.MalformedNumber)},
		[]string{"jsonv2 accepts exotic any-type Age:12"},
	}, {
		"a cause is exotic only if all its findings are",
		[]observed{accepted, accepted.exotic(family.MalformedNumber)},
		[]string{"jsonv2 accepts Age:12"},
	}, {
		"recorded data comes before ordinary data, and that before exotic data, whatever the harm",
		[]observed{
			hazard("User", result.Crash, cause.Panics, "/age").exotic(family.NegativeZero),
			accepted,
			unescaped("User", "/name").recorded(),
		},
		[]string{"jsonv2 html-not-escaped Name:11!", "jsonv2 accepts Age:12", "jsonv2 panics exotic Age:12"},
	}, {
		"then harm decides, and a type that does not work at all is the worst",
		[]observed{unescaped("Order", "/note", "/buyer/name"), accepted, refused},
		[]string{"jsonv2 refuses embedded-map headers:18", "jsonv2 accepts Age:12", "jsonv2 html-not-escaped Note:4 Name:11"},
	}}
	for _, test := range tests {
		var got []string
		for _, c := range group(t, module, test.findings) {
			got = append(got, describeCause(c))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s (-want +got):\n%s", test.name, cmp.Diff(test.want, got))
		}
	}
}

func TestTheBestFindingIsTheExample(t *testing.T) {
	module := discoverShop(t)
	keyAdded := func(got string, paths ...string) observed {
		return hazard("User", result.Value, cause.KeyAdded, paths...).giving(got)
	}
	tests := []struct {
		name          string
		better, worse observed
	}{
		{"a short one", keyAdded("0", "/age"), keyAdded("0.0", "/age")},
		{"recorded, though longer", keyAdded("0.0", "/age").recorded(), keyAdded("0", "/age")},
		{"ordinary, though longer", keyAdded("0.0", "/age"), keyAdded("0", "/age").exotic(family.NegativeZero)},
		{"one whose excerpts are of this cause", keyAdded("0.0", "/age"), keyAdded("0", "/rank", "/age").recorded()},
	}
	for _, test := range tests {
		for _, findings := range [][]observed{{test.better, test.worse}, {test.worse, test.better}} {
			causes := group(t, module, findings)
			omitempty := slices.IndexFunc(causes, func(c *Cause) bool { return c.Details.Tag == "omitempty" })
			want := result.Example{Type: "shop.User", Path: "/age", Got: test.better.Got}
			if got := causes[omitempty].Example; got != want {
				t.Errorf("%s: got %+v, want %+v", test.name, got, want)
			}
		}
	}
}

func TestACauseHasTheExampleWithTheBestVerifiedFix(t *testing.T) {
	fixedBy := func(o observed, tried result.TriedFixes) observed {
		o.TriedFixes = tried
		return o
	}
	unescaped := hazard("Order", result.Value, cause.HTMLNotEscaped, "")
	option := result.TriedFixes{FixOptions: []candidate.Option{{Name: "EscapeForHTML"}}}
	tag := result.TriedFixes{FixTags: []result.TagEditKind{result.OmitEmptyToOmitZero}}
	inVain := result.TriedFixes{NoOptionFixes: true}
	module := discoverShop(t)
	for want, findings := range map[string][]observed{
		"pass jsontext.EscapeForHTML(true) (verified)": {unescaped, fixedBy(unescaped.giving("longer"), option)},
		"replace omitempty with omitzero (verified)":   {fixedBy(unescaped, option), fixedBy(unescaped.giving("longer"), tag)},
		// What fixes a probe is no comfort if it does not fix the recorded document.
		"pass the output through encoding/json's HTMLEscape": {fixedBy(unescaped, option), fixedBy(unescaped.recorded(), inVain)},
	} {
		if got := group(t, module, findings)[0].Fix; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
