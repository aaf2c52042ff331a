// Package audit has the steps of the command audit that start no process:
//
//   - [RankLibraries] and [BaselineRequest.Choose] give the audit its baseline (baseline.go).
//   - [Gather] gives each type its share of what the tests did (usage.go).
//   - [Saver] keeps the documents for other commands (save.go).
//   - [Busiest] picks the types to time (busiest.go), and [Usage.Mix] their documents (mix.go).
//   - [Causes] turns the findings on all types into one entry for each cause (causes.go).
//   - [ErrorTexts] sums up how another version of Go words its errors (error_texts.go).
//
// Package run calls them between the stages that record, build, check and time.
package audit

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Usage is what the tests did with one type.
type Usage struct {
	Work map[result.Op]result.Work
	// IntoFilled is set if they decoded into a value that already had data, of this type or of one around it.
	IntoFilled bool
	// Callers has some of the places in the user's code that passed it to a library.
	Callers []record.Caller
	// bytesBySize divides the bytes of that work by the size of the documents.
	bytesBySize map[result.Op]map[recorder.SizeClass]int64
	documents   map[result.Op]*documentSet
	leftOut     result.LeftOut
	// failed has the input of the decodings that returned an error.
	failed documentSet
}

// Recorded returns the documents to check the type on, and counts those that are already known to be of no use.
func (u *Usage) Recorded() (check.Recorded, result.LeftOut) {
	if u == nil {
		return check.Recorded{}, result.LeftOut{}
	}
	recorded := check.Recorded{
		Decoded: u.documents[decode].list(),
		Encoded: u.documents[encode].list(),
		Failed:  u.failed.list(),
	}
	return recorded, u.leftOut
}

// Gather returns the usage of each type that the tests have met. It adds to the module the
// types that only the recording shows.
//
// A document also counts for the types within it. So a test that decodes a []Order gives
// documents to Order and to its Address too, and one that encodes a map[string]any gives
// them to the structs in that map.
func Gather(module *discover.Module, uses []record.Use) map[*discover.Type]*Usage {
	g := gatherer{module: module, usages: map[*discover.Type]*Usage{}}
	var values []value
	for _, use := range uses {
		ofUse := g.valuesOf(use)
		for _, t := range lists.Distinct(lists.Map(ofUse, func(v value) *discover.Type { return v.typ })) {
			g.usageOf(t).Callers = append(g.usageOf(t).Callers, use.Caller)
		}
		values = append(values, ofUse...)
	}
	// Whole documents come first, since there is room for only so many.
	for _, v := range values {
		g.add(v, wholeDocuments)
	}
	for _, v := range values {
		g.addParts(v)
	}
	return g.usages
}

type gatherer struct {
	module *discover.Module
	usages map[*discover.Type]*Usage
}

// A value is JSON that a test read into a type, or wrote from one.
type value struct {
	typ        *discover.Type
	op         result.Op
	data       []byte
	failed     bool
	intoFilled bool
	// held has the JSON Pointers of what interfaces held within it. See [record.Document].
	held []string
}

func (g gatherer) usageOf(t *discover.Type) *Usage {
	if g.usages[t] == nil {
		g.usages[t] = &Usage{
			Work:        map[result.Op]result.Work{},
			bytesBySize: map[result.Op]map[recorder.SizeClass]int64{decode: {}, encode: {}},
			documents:   map[result.Op]*documentSet{decode: {}, encode: {}},
		}
	}
	return g.usages[t]
}

// valuesOf returns the values in a use's documents, and counts its work.
func (g gatherer) valuesOf(use record.Use) []value {
	outer := g.module.Recorded(use.Type, use.Caller)
	splits := newWorkSplits(use, outer)
	var values []value
	for _, d := range use.Documents {
		whole := value{typ: outer, op: use.Op, data: d.Data, failed: d.Failed, intoFilled: use.IntoFilled}
		for _, held := range d.Held {
			whole.held = append(whole.held, held.Pointer)
		}
		if outer != nil {
			values = append(values, whole)
		}
		for _, held := range d.Held {
			inner, ok := g.heldValue(whole, held, use.Caller)
			if !ok {
				continue
			}
			values = append(values, inner)
			if !whole.isInsideHeld(held.Pointer) {
				splits[recorder.ClassOfSize(len(d.Data))].giveTo(inner.typ, len(inner.data))
			}
		}
	}
	for _, split := range splits {
		g.addWork(use.Op, split.shares())
	}
	if outer != nil {
		g.usageOf(outer).leftOut.TooLarge += int(use.TooLarge)
	}
	return values
}

func (g gatherer) addWork(op result.Op, shares map[typeAndSize]result.Work) {
	for key, share := range shares {
		usage := g.usageOf(key.typ)
		usage.Work[op] = usage.Work[op].Plus(share)
		usage.bytesBySize[op][key.class] += share.Bytes
	}
}

// heldValue returns the value that an interface held, if its type is one to check.
func (g gatherer) heldValue(whole value, held record.Held, caller record.Caller) (_ value, ok bool) {
	if held.Type.Name == "" {
		return value{}, false
	}
	t := g.module.Recorded(held.Type, caller)
	document, err := rawjson.Parse(whole.data)
	if t == nil || err != nil || held.Pointer == "" {
		return value{}, false
	}
	inner, found := valueAt(document, held.Pointer)
	return whole.part(t, held.Pointer, inner.Raw), found
}

// part returns the value at a JSON Pointer within v.
func (v value) part(t *discover.Type, pointer string, data []byte) value {
	inner := value{typ: t, op: v.op, data: data, intoFilled: v.intoFilled}
	for _, held := range v.held {
		rest, isWithin := strings.CutPrefix(held, pointer+"/")
		switch {
		case held == "": // it may be anywhere
			inner.held = append(inner.held, "")
		case isWithin:
			inner.held = append(inner.held, "/"+rest)
		}
	}
	return inner
}

// isInsideHeld reports whether a JSON Pointer leads into a value that an interface held.
func (v value) isInsideHeld(pointer string) bool {
	return slices.ContainsFunc(v.held, func(held string) bool {
		return held != "" && strings.HasPrefix(pointer, held+"/")
	})
}

// addParts adds the values within v to the types that they belong to.
func (g gatherer) addParts(v value) {
	if _, err := rawjson.Parse(v.data); v.failed || err != nil {
		return
	}
	for _, part := range g.module.Parts(v.typ, v.data) {
		g.add(v.part(part.Type, part.Pointer, part.Data), partsOfDocuments)
	}
}

func (g gatherer) add(v value, limits documentLimits) {
	usage := g.usageOf(v.typ)
	usage.IntoFilled = usage.IntoFilled || v.intoFilled
	switch {
	case len(v.held) > 0:
		usage.leftOut.Lossy++
	case v.failed && v.op == decode:
		usage.failed.add(v.data, limits)
	default:
		usage.documents[v.op].add(v.data, limits)
	}
}
