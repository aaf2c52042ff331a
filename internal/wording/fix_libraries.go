package wording

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// libraryRules returns the fixes that are particular to a library. easyjson has none,
// since no flag of its generator removes a difference from encoding/json.
func libraryRules(name string) []rule {
	switch name {
	case "jsonv2":
		return jsonv2Rules()
	case "goccy":
		return goccyRules()
	case "sonic":
		return sonicRules()
	case "jsoniter":
		return jsoniterRules()
	case "segmentio":
		return segmentioRules()
	case "jettison":
		return jettisonRules()
	}
	return nil
}

// omitzeroIgnored returns the rule for a library that does not know the tag option omitzero.
func omitzeroIgnored() rule {
	return rule{
		codes: anyOf(cause.KeyAdded), tagOption: "omitzero",
		fix: "if the tag has omitzero, which it ignores, replace that with omitempty, " +
			"and hold a struct, array, slice or map by a pointer that is nil in place of zero",
	}
}

func goccyRules() []rule {
	fast := anyOf("fast")
	return []rule{
		{configs: fast, codes: anyOf(cause.HTMLNotEscaped), fix: "leave out the option DisableHTMLEscape"},
		{configs: fast, codes: anyOf(cause.KeyOrderVaries), fix: "leave out the option UnorderedMap"},
		{configs: fast, codes: anyOf(cause.InvalidUTF8Written), fix: "leave out the option DisableNormalizeUTF8"},
	}
}

func sonicRules() []rule {
	const (
		escapeHTML     = "set EscapeHTML in sonic.Config"
		validateString = "set ValidateString in sonic.Config"
	)
	notStd := anyOf("", "fastest")
	fastest := anyOf("fastest")
	accepts := anyOf(cause.Accepts)
	return []rule{
		{configs: notStd, codes: anyOf(cause.HTMLNotEscaped), fix: escapeHTML},
		{configs: notStd, codes: anyOf(cause.StringEscaping), families: anyOf(family.LineSeparator), fix: escapeHTML},
		{configs: notStd, codes: anyOf(cause.KeyOrderVaries), fix: "set SortMapKeys in sonic.Config"},
		{configs: notStd, codes: anyOf(cause.WhiteSpace), fix: "set CompactMarshaler in sonic.Config"},
		{configs: notStd, codes: anyOf(cause.InvalidUTF8Written), fix: validateString},
		{configs: notStd, codes: anyOf(cause.OtherStringRead), families: anyOf(family.InvalidUTF8), fix: validateString},
		{configs: notStd, codes: accepts, families: anyOf(family.UnescapedControl), fix: validateString},
		{
			configs: fastest, codes: accepts, families: anyOf(family.RawNotJSON),
			fix: "leave NoValidateJSONMarshaler unset in sonic.Config",
		},
		{
			configs: fastest, codes: accepts, variants: anyOf(family.Skipped),
			families: anyOf(family.MalformedNumber, family.MalformedStructure, family.MisspeltLiteral),
			fix:      "leave NoValidateJSONSkip unset in sonic.Config",
		},
	}
}

func jsoniterRules() []rule {
	fastest := anyOf("fastest")
	return []rule{
		omitzeroIgnored(),
		{configs: anyOf("", "fastest"), codes: anyOf(cause.KeyOrderVaries), fix: "set SortMapKeys in jsoniter.Config"},
		{
			configs: fastest, codes: anyOf(cause.HTMLNotEscaped, cause.InvalidUTF8Written),
			fix: "set EscapeHTML in jsoniter.Config, which covers strings but not what marshalers write",
		},
		{
			configs: fastest, codes: anyOf(cause.OtherNumberWritten), families: anyOf(family.LongFloat, family.SmallFloat),
			fix: "leave MarshalFloatWith6Digits unset in jsoniter.Config",
		},
		{
			configs: fastest, codes: anyOf(cause.ValueDropped, cause.OtherValueRead), families: anyOf(family.EscapedKey),
			fix: "leave ObjectFieldMustBeSimpleString unset in jsoniter.Config",
		},
	}
}

func segmentioRules() []rule {
	fast := anyOf("fast")
	return []rule{
		omitzeroIgnored(),
		{
			codes: anyOf(cause.OtherJSONType), want: anyOf(cause.Number), got: anyOf(cause.String),
			fix: `use an int64 in place of a time.Duration, which it writes as text such as "1s"`,
		},
		{configs: fast, codes: anyOf(cause.HTMLNotEscaped), fix: "add the flag EscapeHTML"},
		{configs: fast, codes: anyOf(cause.KeyOrderVaries), fix: "add the flag SortMapKeys"},
	}
}

func jettisonRules() []rule {
	fast := anyOf("fast", "superfast")
	return []rule{
		omitzeroIgnored(),
		{configs: fast, codes: anyOf(cause.KeyOrderVaries), fix: "leave out the option UnsortedMap"},
		{configs: fast, codes: anyOf(cause.WhiteSpace), fix: "leave out the option NoCompact"},
	}
}
