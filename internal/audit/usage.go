// Package audit has the steps of the command audit that start no process:
//
//   - [Gather] gives each type its share of what the tests did (usage.go).
//   - [Save] keeps the documents for other commands (save.go).
//   - [Busiest] picks the types to time (busiest.go).
//   - [Causes] turns the findings on all types into one entry for each cause (causes.go).
//
// Package run calls them between the stages that record, build, check and time.
package audit

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Usage is what the tests did with one type.
type Usage struct {
	Work map[result.Op]result.Work
	// documents has those of each operation, and lossy counts the encoded values that
	// hold something in an interface which their JSON does not bring back.
	documents map[result.Op]*documentSet
	lossy     int
	// failed has the input of the decodings that returned an error.
	failed documentSet
}

// Recorded returns the documents to check the type on, and the number of encoded
// values that were left out because they cannot be built again.
func (u *Usage) Recorded() (_ check.Recorded, lossy int) {
	if u == nil {
		return check.Recorded{}, 0
	}
	recorded := check.Recorded{
		Decoded: u.documents[decode].list(),
		Encoded: u.documents[encode].list(),
		Failed:  u.failed.list(),
	}
	return recorded, u.lossy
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
		values = append(values, g.valuesOf(use)...)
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
	typ    *discover.Type
	op     result.Op
	data   []byte
	failed bool
	// held has the JSON Pointers of what interfaces held within it. See [record.Document].
	held []string
}

func (g gatherer) usageOf(t *discover.Type) *Usage {
	if g.usages[t] == nil {
		g.usages[t] = &Usage{
			Work:      map[result.Op]result.Work{},
			documents: map[result.Op]*documentSet{decode: {}, encode: {}},
		}
	}
	return g.usages[t]
}

// valuesOf returns the values in a use's documents, and counts its work.
func (g gatherer) valuesOf(use record.Use) []value {
	outer := g.module.Recorded(use.Type, use.Caller)
	work := newWorkSplit(use)
	var values []value
	for _, d := range use.Documents {
		whole := value{typ: outer, op: use.Op, data: d.Data, failed: d.Failed}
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
			if !whole.holdsAround(held.Pointer) {
				work.giveTo(inner.typ, len(inner.data))
			}
		}
	}
	for t, share := range work.shares(outer) {
		total := g.usageOf(t).Work[use.Op]
		g.usageOf(t).Work[use.Op] = result.Work{Calls: total.Calls + share.Calls, Bytes: total.Bytes + share.Bytes}
	}
	return values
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
	inner := value{typ: t, op: v.op, data: data}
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

// holdsAround reports whether a JSON Pointer leads into a value that an interface held.
func (v value) holdsAround(pointer string) bool {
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

func (g gatherer) add(v value, room room) {
	usage := g.usageOf(v.typ)
	switch {
	case len(v.held) > 0:
		usage.lossy++
	case v.failed && v.op == decode:
		usage.failed.add(v.data, room)
	default:
		usage.documents[v.op].add(v.data, room)
	}
}
