package probe

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// AnyType is the shared class of the probes that do not depend on the target.
const AnyType = "any type"

// ordinaryText has every kind of JSON value, and white space in every place that allows it.
const ordinaryText = "{ \"a\" : [ 1 , -2.5e3 , true , null , { } , [ ] ] ,\n\t\"b\" : { \"c\" : \"d, e\" } }"

// textProbes returns the probes for the functions that take JSON and no Go value, such as Valid.
func textProbes() []Probe {
	l := &probeList{class: AnyType}
	l.addBackground(Probe{Input: []byte(ordinaryText)})
	add := func(code family.Code, texts ...string) {
		for _, text := range texts {
			l.add(code, Probe{Input: []byte(text)})
		}
	}
	add(family.OrdinaryValue, "5", "-0.5", "0", `"a"`, "true", "null", "[]", "{}")
	add(family.WhiteSpace, " [1] \n", "\t5\n")
	add(family.HTMLCharacters, `{"<":"a&b>"}`)
	add(family.LineSeparator, "[\"\u2028\u2029\"]")
	add(family.RepeatedKey, `{"a":1,"a":2}`)
	add(family.EmptyDocument, "", " \n")
	add(family.ByteOrderMark, "\ufeff{}")
	add(family.Comment, "[1/**/]", "{}//")
	add(family.IllegalWhiteSpace, "[\f1]", "[1\u00a0]", "[\x001]")
	add(family.TrailingText, `{"a":1} oops`, "{}{}", "[]]", "{},", "{}\x00", `"a"x`, "1 2")
	add(family.TruncatedDocument, `{"a":1`, `{"a":`, `{"a"`, `{"a`, "{", "[1,", "[1")

	misspelt := newTextSet(family.MisspeltLiteral, "nul", "nulll", "True", "trux")
	sets := slices.Concat(floatTexts(), stringTexts(), []textSet{misspelt, malformedNumbers(), malformedStructure(), nestedValues()})
	for _, set := range sets {
		// Libraries often have other code for a value at the top than for one inside an object.
		add(set.family.Code, set.texts[0])
		for _, text := range set.texts {
			if len(text) < 1000 { // indenting a deep value gives a megabyte
				add(set.family.Code, `{"a":`+text+"}")
			}
		}
	}
	return l.probes
}

// reformatProbes returns the probes for the functions that write JSON again, such as Compact.
func reformatProbes() []Probe {
	probes := textProbes()
	appending := probes[0]
	appending.Call = call.Call{Appends: true}
	appending.Background = 1
	appending.Shared.Index++
	return append(probes, appending)
}
