// Package catalog lists what marshalbench can run: the libraries and the built-in workloads.
//
// A [Library] has one or more configurations, such as sonic's default and its ConfigStd.
// A [Candidate] is a library in one [Config], optionally with more of the library's
// options (see [Option]), at another version or with another toolchain.
// [Parse] and [Select] turn the ids that users type, such as
// sonic/std@v1.15.4, into candidates. A candidate's [RewriteRules] say how code is
// rewritten to call it, and a [Source] describes a library that code is switched from.
//
// A [Workload] is a built-in type with a generator of documents. [SelectWorkloads]
// finds workloads by name, and [SetParams] sets the size of their documents.
//
// The catalog is only data: it builds and runs nothing. It pins no versions either,
// because the root go.mod is the one place for that.
package catalog

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Library is a Go module, or a standard package, with its configurations.
type Library struct {
	// Name is the first part of its candidates' ids, and the folder of its
	// adapter under kit/codec.
	Name string
	// Module is empty for the standard library and for C++.
	Module string
	// Standard is the library's package in the standard library, if any. It is used
	// in place of Module with a toolchain that has it.
	Standard string
	// Needs lists other modules that its generated code needs at their pinned versions.
	Needs []string
	Kind  Kind
	Reach Reach
	// Binary is set for a format other than JSON.
	Binary  bool
	Configs []Config
	// Options are those that an id can name.
	Options []Option
	// Auto is the summary of the configuration auto, or empty if the library has none.
	// Since a search decides what that is, it is not among Configs.
	Auto string

	tags tagReading
}

// A Kind is how a library's worker is built.
type Kind int

// The kinds of library.
const (
	// Adapted is a Go library that is called through its adapter under kit/codec.
	Adapted Kind = iota
	// Generated is a Go library whose code generator is first run on the target.
	Generated
	// Schema is a Go library for protobuf. Its generator first derives messages for the target, unless that is one.
	Schema
	// CPP is a C++ library.
	CPP
)

// A Reach says which targets a library can handle.
type Reach int

// The values of Reach. A built-in workload is "tailored" to a library if it has code
// that was written for that library, such as a codec.
const (
	// AnyTarget means every target.
	AnyTarget Reach = iota
	// TypedOnly means every target except the type any.
	TypedOnly
	// TailoredOnly means only the workloads that are tailored to the library.
	TailoredOnly
	// TailoredOrTrees means those workloads, and the type any.
	TailoredOrTrees
	// MessagesOnly means only a generated protobuf message.
	MessagesOnly
)

// A Target is what decides which libraries apply to a workload.
type Target struct {
	// Untyped is set for the type any, and Message for a generated protobuf message.
	Untyped, Message bool
	// Tailored names the libraries that the workload has code for.
	Tailored []string
}

// WhyNotApplicable says why the library does not apply to a workload, or returns "" if it does.
func (l Library) WhyNotApplicable(t Target) string {
	hasCode := slices.Contains(t.Tailored, l.Name)
	switch {
	case l.Reach == MessagesOnly && !t.Message:
		return "does not apply: it needs one type that is a generated protobuf message"
	case l.Reach == TypedOnly && t.Untyped:
		return "does not apply: it generates code for a type, and the target is any"
	case l.Reach == TailoredOnly && !hasCode:
		return "does not apply: it needs code written for the type, which only some built-in workloads have"
	case l.Reach == TailoredOrTrees && !hasCode && !t.Untyped:
		return "does not apply: it serves the target any, and built-in workloads that have code for it"
	}
	return ""
}

// HasJSONModule reports whether the library is a module that does nothing but JSON.
func (l Library) HasJSONModule() bool { return l.Module != "" && !l.Binary && l.Reach != MessagesOnly }

// A Config is one configuration of a library.
type Config struct {
	// Name is the part of an id after the slash, or empty.
	Name string
	// Summary describes it in the output of list and in shell completion.
	Summary string
	// Default is set if the configuration runs without --libs.
	Default bool
	// Adapter is the folder under kit/codec, if it is not the library's.
	Adapter string
	// Options are what it changes in the library's defaults.
	Options []candidate.Option
	// Variable is the library's package-level variable that holds it, if there is one.
	Variable string

	// ownOptions take the place of the library's, for a package that has another API.
	ownOptions []Option
}

// Libraries returns all libraries, in the order in which they are listed.
func Libraries() []Library {
	const protobuf = "google.golang.org/protobuf"
	ownEmptiness := tagReading{ownEmptiness: true}
	return []Library{
		stdLibrary(),
		jsonV2Library(),
		goccyLibrary(),
		sonicLibrary(),
		jsoniterLibrary(),
		segmentioLibrary(),
		jettisonLibrary(),
		{Name: "easyjson", Module: "github.com/mailru/easyjson", Kind: Generated, Reach: TypedOnly, tags: ownEmptiness, Configs: []Config{
			{Default: true, Summary: "code generated for the target, on the fly"},
		}},
		{Name: "gojay", Module: "github.com/francoispqt/gojay", Reach: TailoredOnly, Configs: []Config{
			{Summary: "code written for a built-in workload"},
		}},
		{Name: "fastjson", Module: "github.com/valyala/fastjson", Reach: TailoredOrTrees, Configs: []Config{
			{Summary: "decode only: code written for a built-in workload, or the target any"},
		}},
		{Name: "protobuf", Module: protobuf, Kind: Schema, Binary: true, Configs: []Config{
			{Summary: "your message, or one that is derived from your type"},
		}},
		{Name: "protojson", Module: protobuf, Reach: MessagesOnly, Options: protojsonOptions(), Configs: []Config{
			{Summary: "the baseline for a generated message"},
		}},
		{
			Name:    "vtprotobuf",
			Module:  "github.com/planetscale/vtprotobuf",
			Needs:   []string{protobuf},
			Kind:    Schema,
			Binary:  true,
			Configs: []Config{{Summary: "the messages of protobuf, with generated marshalers"}},
		},
		{Name: "cbor", Module: "github.com/fxamacker/cbor/v2", Binary: true, tags: ownEmptiness, Configs: []Config{
			{Summary: "CBOR, by the json tags"},
		}},
		{Name: "msgpack", Module: "github.com/vmihailenco/msgpack/v5", Binary: true, tags: ownEmptiness, Configs: []Config{
			{Summary: "MessagePack, by the json tags"},
		}},
		{Name: "rapidjson", Kind: CPP, Reach: TailoredOrTrees, Configs: []Config{
			{Summary: "RapidJSON: the target any, or otio"},
		}},
		{Name: "nlohmann", Kind: CPP, Reach: TailoredOrTrees, Configs: []Config{
			{Summary: "nlohmann/json: the target any, or otio"},
		}},
		{Name: "simdjson", Kind: CPP, Reach: TailoredOrTrees, Configs: []Config{
			{Summary: "simdjson: the target any, or otio"},
		}},
	}
}

// fastestAuto is [Library.Auto] for the libraries whose options trade checks for time.
const fastestAuto = "the fastest options that change nothing on your data"

func stdLibrary() Library {
	return Library{Name: "std", Standard: "encoding/json", Options: stdOptions(), Configs: []Config{
		{Default: true, Summary: "the baseline"},
		{Name: "noescape", Summary: "no HTML escaping", Options: turnedOff(escapeHTML)},
	}}
}

func jsonV2Library() Library {
	return Library{
		Name:     "jsonv2",
		Module:   jsonV2Module,
		Standard: "encoding/json/v2",
		Options:  append(jsonV2Options(), numberOption()),
		Auto:     "the fewest options that change nothing on your data",
		Configs: []Config{
			{Default: true, Summary: "defaults; encoding/json/v2 from Go 1.27 on"},
			{Name: "compat", Summary: "the options that behave as encoding/json", Options: turnedOn(optionNames(v1Options())...)},
		},
	}
}

func goccyLibrary() Library {
	fast := turnedOn("DisableHTMLEscape", "DisableNormalizeUTF8", "UnorderedMap")
	return Library{
		Name:    "goccy",
		Module:  goccyModule,
		Options: goccyOptions(),
		Auto:    fastestAuto,
		tags:    tagReading{omitZeroSince: "v0.12.0"},
		Configs: []Config{
			{Default: true, Summary: "defaults"},
			{Name: "fast", Summary: "no HTML escaping, no UTF-8 normalising, unordered maps", Options: fast},
			{
				Name: "fastest", Summary: "fast, and fields in any order, strings in one copy of the input",
				Options: slices.Concat(fast, turnedOn("OptimizeFieldOrder", "DecodeNoCopyString")),
			},
			{
				Name: "v2", Adapter: "goccyv2", Summary: "its package v2, which has the API and options of json/v2",
				ownOptions: jsonV2Options(),
			},
		},
	}
}

func sonicLibrary() Library {
	return Library{
		Name:    "sonic",
		Module:  "github.com/bytedance/sonic",
		Options: sonicOptions(),
		Auto:    fastestAuto,
		tags:    tagReading{omitZeroSince: "v1.15.5"},
		Configs: []Config{
			{Default: true, Summary: "ConfigDefault", Variable: "ConfigDefault"},
			{
				Name: "std", Default: true, Summary: "ConfigStd", Variable: "ConfigStd",
				Options: turnedOn(escapeHTML, sortMapKeys, "CompactMarshaler", "CopyString", validateString),
			},
			{
				Name: "fastest", Summary: "ConfigFastest", Variable: "ConfigFastest",
				Options: turnedOn("NoValidateJSONMarshaler", "NoValidateJSONSkip"),
			},
		},
	}
}

func jsoniterLibrary() Library {
	const compatible = "ConfigCompatibleWithStandardLibrary"
	return Library{
		Name:    "jsoniter",
		Module:  "github.com/json-iterator/go",
		Options: jsoniterOptions(),
		Auto:    fastestAuto,
		tags:    tagReading{dialect: NoOmitZero},
		Configs: []Config{
			{Summary: "ConfigDefault", Variable: "ConfigDefault"},
			{Name: "compat", Default: true, Summary: compatible, Variable: compatible, Options: turnedOn(sortMapKeys, validateRawMessage)},
			{
				Name: "fastest", Summary: "ConfigFastest", Variable: "ConfigFastest",
				Options: slices.Concat(turnedOff(escapeHTML), turnedOn(roundFloats, "ObjectFieldMustBeSimpleString")),
			},
		},
	}
}

func segmentioLibrary() Library {
	fast := slices.Concat(turnedOff(escapeHTML, sortMapKeys), turnedOn("TrustRawMessage"))
	return Library{
		Name:    "segmentio",
		Module:  "github.com/segmentio/encoding",
		Options: segmentioOptions(),
		Auto:    fastestAuto,
		tags:    tagReading{dialect: NoOmitZero},
		Configs: []Config{
			{Default: true, Summary: "defaults"},
			{Name: "fast", Summary: "no HTML escaping, unsorted maps, trusted raw messages", Options: fast},
			{Name: "fastest", Summary: "fast, and strings in one copy of the input", Options: slices.Concat(fast, turnedOn("ZeroCopy"))},
		},
	}
}

func jettisonLibrary() Library {
	fast := turnedOn("NoCompact", "NoNumberValidation", "UnsortedMap")
	return Library{
		Name:    "jettison",
		Module:  "github.com/wI2L/jettison",
		Options: jettisonOptions(),
		Auto:    fastestAuto,
		tags:    tagReading{dialect: NoOmitZero},
		Configs: []Config{
			{Summary: "encode only"},
			{Name: "fast", Summary: "NoCompact, NoNumberValidation, UnsortedMap", Options: fast},
			{
				Name: "superfast", Summary: "fast, and NoHTMLEscaping, NoStringEscaping, NoUTF8Coercion",
				Options: slices.Concat(fast, turnedOn("NoHTMLEscaping", "NoStringEscaping", "NoUTF8Coercion")),
			},
		},
	}
}
