package wording

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// generalRules returns the fixes that work with any library, since they change the code around the call.
func generalRules() []rule {
	return append([]rule{
		{codes: anyOf(cause.HTMLNotEscaped), fix: "pass the output through encoding/json's HTMLEscape"},
		{codes: anyOf(cause.WhiteSpace), fix: "pass the output through encoding/json's Compact"},
		{
			codes: anyOf(cause.NumberSpelling, cause.StringEscaping, cause.KeyOrder, cause.KeyOrderVaries),
			fix:   keepOnBaseline + " if you hash, sign or compare its bytes; the JSON means the same",
		},
		{
			byValue: true,
			fix:     "pass a pointer to Marshal, though encoding/json then calls marshalers with pointer receivers too",
		},
		{codes: anyOf(cause.InvalidUTF8Written), fix: "repair text with strings.ToValidUTF8 before you encode it"},
		{
			codes: anyOf(cause.KeyCaseNotMatched),
			fix:   "spell the key in the tag as the documents do, which also changes the key that is written",
		},
		{
			op: wire.Decode, families: anyOf(family.KeyInOtherCase),
			fix: keepOnBaseline + " unless all senders spell its keys exactly as the tags do",
		},
		{variants: anyOf(family.IntoFilled), fix: "decode into a new value each time"},
		{
			op: wire.Decode, codes: anyOf(cause.Accepts), families: malformedFamilies(), variants: anyOf("", family.Skipped),
			fix: "check untrusted input with encoding/json's Valid first",
		},
		{
			op: wire.Decode, families: anyOf(family.InvalidUTF8),
			fix: "check untrusted input with utf8.Valid first, and refuse it if that fails",
		},
	}, rulesForAnyBaseline()...)
}

// rulesForAnyBaseline returns the general fixes that do not depend on what the baseline does.
func rulesForAnyBaseline() []rule {
	return []rule{
		{
			codes: anyOf(cause.GeneratedCodeBroken),
			fix:   "change what the warning about the generator names, or correct the generated file after each run of it",
		},
		{codes: anyOf(cause.InputModified, cause.InputRetained), fix: "give it a copy of the input, from bytes.Clone"},
		{codes: anyOf(cause.OutputOverwritten), fix: "copy the output before the next call"},
	}
}

// malformedFamilies returns the families of documents that are not JSON.
func malformedFamilies() []family.Code {
	return []family.Code{
		family.MisspeltLiteral, family.IllegalWhiteSpace, family.Comment, family.MalformedNumber,
		family.UnescapedControl, family.MalformedEscape, family.WrongQuotes, family.UnknownKeyMalformed,
		family.MalformedArray, family.MalformedStructure, family.MalformedExtraElement, family.MalformedObject,
		family.EmptyDocument, family.ByteOrderMark, family.TrailingText, family.TruncatedDocument,
	}
}
