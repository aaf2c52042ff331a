package probe

import (
	"slices"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// An API is one way to call a library: an operation, perhaps with an option.
type API struct {
	Op     wire.Op
	Option call.Option
	Layout call.Layout
}

// A CallSet is the probes for one way to call a library, beyond the plain operations of a run.
type CallSet struct {
	API
	Probes []Probe
}

// CallSets returns the sets for a run that has the given operations. A set comes after those
// whose findings it would only repeat. A probe is left out unless needs is true of it.
func (p Plan) CallSets(ops []wire.Op, needs func(API, Probe) bool) []CallSet {
	b := setBuilder{needs: needs}
	if slices.ContainsFunc(ops, wire.Op.Decodes) {
		b.addDecodingSets(p, slices.Contains(ops, wire.StreamDecode))
	}
	if slices.ContainsFunc(ops, func(op wire.Op) bool { return !op.Decodes() }) {
		b.addEncodingSets(p, slices.Contains(ops, wire.StreamEncode))
	}
	return b.sets
}

// ForStream returns document probes as a Decoder gets them: one byte at a time, so that
// its buffer ends at every place in the input.
func ForStream(documents []Probe) []Probe {
	probes := slices.Clone(documents)
	for i := range probes {
		probes[i].Call.IO = call.OneByte
	}
	return probes
}

type setBuilder struct {
	sets  []CallSet
	needs func(API, Probe) bool
}

func (b *setBuilder) addDecodingSets(p Plan, hasStream bool) {
	documents := forOtherCalls(p.Documents)
	stream := API{Op: wire.StreamDecode}
	if !hasStream {
		b.add(stream, ForStream(documents), isWorthStreaming)
	}
	// Given a long text at once, a decoder fills its own buffer, and has to grow or move it.
	b.add(stream, asOtherProbes(documents), func(p Probe) bool { return len(p.Input) > smallestBuffer && p.Base == nil })
	b.addShared(stream, p.streamClass(), p.streamProbes, nil)
	withOptions := slices.Concat(documents, p.asLaterValues(documents))
	usesToken := func(p Probe) bool { return slices.Contains(p.Call.Script.Methods, call.Token) }
	b.addShared(API{Op: wire.Token}, p.streamClass(), p.tokenProbes, nil)
	for _, option := range []call.Option{call.UseNumber, call.DisallowUnknownFields} {
		concerns := isAboutKeys
		if option == call.UseNumber {
			concerns = func(p Probe) bool { return p.InAny }
		}
		b.add(API{Op: wire.StreamDecode, Option: option}, withOptions, func(p Probe) bool { return concerns(p) && !usesToken(p) })
		b.add(API{Op: wire.Token, Option: option}, withOptions, func(p Probe) bool { return concerns(p) && usesToken(p) })
	}
	b.addShared(API{Op: wire.Token, Option: call.UseNumber}, AnyType, untypedTokenProbes, isWholeValue)
	b.addShared(API{Op: wire.Valid}, AnyType, textProbes, nil)
}

func (b *setBuilder) addEncodingSets(p Plan, hasStream bool) {
	values := forOtherCalls(p.Values)
	stream := API{Op: wire.StreamEncode}
	if !hasStream {
		b.add(stream, values, isWholeValue)
	}
	b.addShared(stream, p.streamClass(), p.encoderProbes, nil)
	b.add(API{Op: wire.StreamEncode, Option: call.SetEscapeHTML}, values, isAboutEscaping)
	for _, option := range []call.Option{call.MarshalIndent, call.SetIndent} {
		b.add(API{wire.Indent, option, call.Spaces}, values, isAboutStructure)
		for _, layout := range call.Layouts()[1:] {
			b.add(API{wire.Indent, option, layout}, values, isWholeValue)
		}
	}

	b.addShared(API{Op: wire.Indent, Option: call.Compact}, AnyType, reformatProbes, nil)
	b.addShared(API{Op: wire.Indent, Option: call.HTMLEscape}, AnyType, reformatProbes, isAboutEscaping)
	b.addShared(API{wire.Indent, call.Indent, call.Spaces}, AnyType, reformatProbes, nil)
	for _, layout := range call.Layouts()[1:] {
		b.addShared(API{wire.Indent, call.Indent, layout}, AnyType, reformatProbes, isWholeValue)
	}
}

// add adds a set with the probes that keep is true of, and with their backgrounds. keep may be nil.
func (b *setBuilder) add(api API, probes []Probe, keep func(Probe) bool) {
	set := CallSet{API: api}
	newNumbers := map[int]int{} // by old number
	var include func(number int) int
	include = func(number int) int {
		if number == 0 || newNumbers[number] != 0 {
			return newNumbers[number]
		}
		p := probes[number-1]
		p.Background = include(p.Background)
		p.Call.Option = api.Option
		p.Call.Layout = api.Layout
		p.Fills = false
		set.Probes = append(set.Probes, p)
		newNumbers[number] = len(set.Probes)
		return len(set.Probes)
	}
	for i, p := range probes {
		// A random probe is reported only if no other explains it, and that takes all the others.
		if !p.Random && !p.Repeated && (keep == nil || keep(p)) && b.needs(api, p) {
			include(i + 1)
		}
	}
	if len(set.Probes) > 0 {
		b.sets = append(b.sets, set)
	}
}

// addShared is like add for a [probeList] of a class. It does not even make the list once its background has run.
func (b *setBuilder) addShared(api API, class string, makeList func() []Probe, keep func(Probe) bool) {
	if b.needs(api, Probe{Family: family.OrdinaryValues.Plain(), Shared: kit.Shared{Class: class}}) {
		b.add(api, makeList(), keep)
	}
}

// forOtherCalls returns copies of a plan's probes. Each knows its number there, and is shared with its whole call class.
func forOtherCalls(probes []Probe) []Probe {
	probes = slices.Clone(probes)
	for i, p := range probes {
		probes[i].Origin = i + 1
		if p.Shared.Class != "" && p.CallClass != "" {
			probes[i].Shared.Class = p.CallClass
		}
	}
	return probes
}

// asOtherProbes returns copies that an audit does not take for the same shared probes.
func asOtherProbes(probes []Probe) []Probe {
	probes = slices.Clone(probes)
	for i := range probes {
		if probes[i].Shared.Class != "" {
			probes[i].Shared.Class += " at once"
		}
	}
	return probes
}

// smallestBuffer is the least that libraries read from a stream at once.
const smallestBuffer = 512

// isWorthStreaming leaves out what has nothing to do with how the input arrives.
func isWorthStreaming(p Probe) bool { return p.Family.Variant != family.IntoFilled }

func isWholeValue(p Probe) bool {
	return p.Path == "" && hasCode(p, family.ZeroValue, family.OrdinaryValues)
}

func isAboutKeys(p Probe) bool {
	return p.Family.Variant == "" && hasCode(p,
		family.OrdinaryValue, family.UnknownKey, family.FieldNameAsKey, family.NearlyAKey, family.KeyInOtherCase,
		family.KeyUnicodeFolded, family.EscapedKey, family.RepeatedKey, family.EmptyObject,
	)
}

func isAboutEscaping(p Probe) bool {
	return isWholeValue(p) || hasCode(p,
		family.HTMLCharacters, family.LineSeparator, family.InvalidUTF8, family.ControlCharacter, family.QuoteOrSlash,
		family.NonASCII, family.RawSpecialCharacters,
	)
}

// isAboutStructure reports whether a value probe changes which parts there are, and not only a number or a text.
func isAboutStructure(p Probe) bool {
	return isWholeValue(p) || p.Family.Variant == "" && hasCode(p,
		family.OrdinaryValue, family.ZeroField, family.PointerToZero, family.Null, family.StringLikeJSON,
		family.EmptySlice, family.SliceOfZeros, family.EmptyArray, family.NullElement,
		family.EmptyMap, family.MapOfZero, family.SeveralMapKeys, family.EmptyObject,
		family.RawWhiteSpace, family.RawEmpty, family.InterfaceEmpty, family.InterfaceTypedNil,
		family.InterfaceOtherType, family.InterfaceMarshalerPointer, family.InterfaceImplementation,
	)
}

func hasCode(p Probe, codes ...family.Code) bool { return slices.Contains(codes, p.Family.Code) }
