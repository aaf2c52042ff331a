package probe

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// Values returns the value probes for a type: first the systematic ones, and then
// random ones that depend on the seed.
//
// The audit is nil for a type that is checked by itself. In an audit there is no quota. Every
// place gets the full set, and the host leaves out what it has run on an alike place.
func Values(t reflect.Type, known Implementations, audit *Audit, seed uint64) []Probe {
	g := generator{
		probes: Backgrounds(), known: known, audit: audit, seed: seed,
		visits: map[reflect.Type]int{}, hasCycleBy: map[reflect.Kind]bool{},
	}
	g.walk(t, place{background: zeroProbe})
	g.addImplementations()
	g.addRandom(rand.New(rand.NewPCG(seed, 1)))
	return g.probes
}

// The numbers of the [Backgrounds].
const (
	zeroProbe   = 1
	filledProbe = 2
)

// Backgrounds returns the two probes that every type starts with: its zero value, and one in which every field has an ordinary value.
func Backgrounds() []Probe {
	return []Probe{{Family: family.ZeroValue.Plain()}, {Family: family.OrdinaryValues.Plain(), Filled: true}}
}

// A generator walks a type and collects its value probes.
type generator struct {
	probes []Probe
	quota  Quota
	// visits counts how often each type has been entered. See [MaxVisits].
	visits map[reflect.Type]int
	// leaves are the places that got the full set of probes. They get random values too.
	leaves []leaf
	// hasCycleBy has the kinds of reference with which a probe closes a cycle.
	hasCycleBy map[reflect.Kind]bool
	// interfaces are the places that wait for the implementations of their interface.
	interfaces []leaf

	known Implementations
	// audit may be nil.
	audit *Audit
	seed  uint64
}

// A place is a position in a value of the target type.
type place struct {
	// steps lead from the root to the place.
	steps []Step
	// outerTypes has the type of the value at the start of each step.
	outerTypes []reflect.Type
	// isHeld is set if an interface holds the place, or a pointer to it.
	isHeld bool
	// path is the JSON Pointer of the place.
	path string
	// childPrefix is the JSON Pointer beneath which its parts appear. It differs from
	// path only for an embedded struct, whose fields appear in the outer object.
	childPrefix string
	// usage is what a library's code for the place depends on, apart from its type: the
	// tag options of the nearest field, and the kinds of step from there.
	usage string
	// class is the type together with the usage.
	class string
	// position is where the nearest field stands in its struct. marshaler is the nearest type
	// around the place that has marshalers, followed by the fields from there, since it may
	// treat each in its own way. Only an audit sets them.
	position, marshaler string
	// background is the number of the probe that allocates the place and leaves it zero.
	background int
	// isRepeated is set if it is not the first place of its class.
	isRepeated bool
}

// A leaf is a place whose type has no parts to walk.
type leaf struct {
	place
	typ reflect.Type
}

// step returns the place one step further in, from a value of type t. Text is as in [Step],
// and key is the name of the new place in JSON.
func (at place) step(t reflect.Type, kind StepKind, text, key string) place {
	at.steps = append(slices.Clip(at.steps), Step{kind, text})
	at.outerTypes = append(slices.Clip(at.outerTypes), t)
	at.isHeld = false
	if kind != Deref && kind != Held {
		at.path = pointer.Append(at.childPrefix, key)
		at.childPrefix = at.path
	}
	at.usage += " " + string(kind)
	return at
}

// field returns the place of a field in the struct of type t at this place.
func (at place) field(t reflect.Type, name string, label shape.Label) place {
	inner := at.step(t, Field, name, label.Key)
	inner.usage = label.Options
	if label.Promotes {
		inner.childPrefix = at.childPrefix
	}
	return inner
}

// entry returns the place of an ordinary key in the map of type t at this place.
func (at place) entry(t reflect.Type) place {
	key, _ := mapKeys(t.Key())
	return at.step(t, Entry, key, strings.Trim(key, `"`))
}

// probeAmongZeros returns a probe that sets the place and leaves all other fields zero.
func (at place) probeAmongZeros(code family.Code, value Literal) Probe {
	return Probe{
		Family:     code.Plain(),
		Path:       at.path,
		Class:      fmt.Sprint(at.class, value),
		Edits:      []Edit{{at.steps, value}},
		Background: at.background,
	}
}

// add appends a probe and returns its number.
func (g *generator) add(p Probe) int {
	if g.audit != nil {
		p.Class = "" // nothing is packed
	}
	g.probes = append(g.probes, p)
	return len(g.probes)
}

// addAmongFilled adds a probe that sets the place while all other fields have values.
func (g *generator) addAmongFilled(at place, code family.Code, value Literal) {
	p := at.probeAmongZeros(code, value)
	p.Filled = true
	p.Background = filledProbe
	g.add(p)
}

// walk adds the probes for a place of type t, and for all places within it.
func (g *generator) walk(t reflect.Type, at place) {
	at.class = t.String() + at.usage
	if len(at.steps) > 0 && !at.isHeld {
		g.addAmongFilled(at, family.ZeroField, Literal{Kind: Zero})
	}
	g.addCycle(t, at, len(at.steps))
	if t.Kind() == reflect.Interface && t.NumMethod() > 0 {
		g.interfaces = append(g.interfaces, leaf{at, t})
	}
	if value, ok := ordinaryLiteral(t); ok {
		p := at.probeAmongZeros(family.OrdinaryValue, value)
		p.Fills = true
		g.add(p)
	}
	if sets := unusualLiterals(t); sets != nil {
		g.addLeafProbes(t, at, sets)
		return
	}

	// The fields of an embedded struct are part of the outer one.
	isEmbedded := at.childPrefix != at.path
	isOtherTarget := g.audit != nil && g.audit.Separate[t] && len(at.steps) > 0 && !isEmbedded
	if isOtherTarget {
		g.addCyclesThrough(t, at)
		return
	}
	if g.visits[t] == MaxVisits {
		return
	}
	if g.audit != nil && shape.HasMarshalers(t) {
		at.marshaler = t.PkgPath() + " " + t.String()
	}
	g.visits[t]++
	g.walkParts(t, at)
	// Visits to a struct count for the whole walk, and others only while they last.
	if t.Kind() != reflect.Struct {
		g.visits[t]--
	}
}

// walkParts walks the fields or elements of a place, or what it points at.
func (g *generator) walkParts(t reflect.Type, at place) {
	switch t.Kind() {
	case reflect.Struct:
		g.walkFields(t, at)
	case reflect.Pointer:
		inner := at.step(t, Deref, "", "")
		g.addAmongFilled(inner, family.PointerToZero, Literal{Kind: Zero})
		g.allocateAndWalk(t.Elem(), inner, family.PointerToZero)
	case reflect.Slice:
		g.add(at.probeAmongZeros(family.EmptySlice, Literal{Slice, "0"}))
		g.addAmongFilled(at, family.EmptySlice, Literal{Slice, "0"})
		first := at.step(t, SliceFirst, "", "0")
		at.background = g.allocateAndWalk(t.Elem(), first, family.SliceOfZeros)
		g.add(at.probeAmongZeros(family.SliceOfZeros, Literal{Slice, "3"}))
	case reflect.Array:
		if t.Len() > 0 {
			g.walk(t.Elem(), at.step(t, ArrayFirst, "", "0"))
		}
	case reflect.Map:
		g.walkMap(t, at)
	default:
	}
}

// allocateAndWalk walks a place that does not exist in the zero value, such as a slice's
// element. It first adds a probe that only allocates the place, and returns its number.
func (g *generator) allocateAndWalk(t reflect.Type, at place, code family.Code) int {
	at.background = g.add(at.probeAmongZeros(code, Literal{Kind: Zero}))
	g.walk(t, at)
	return at.background
}

// walkFields walks the fields of a struct that a probe can set.
func (g *generator) walkFields(t reflect.Type, at place) {
	for f := range t.Fields() {
		label := shape.LabelOf(f)
		// An unexported field cannot be set, but the fields of an embedded struct can.
		isEmbeddedStruct := label.Promotes && f.Type.Kind() == reflect.Struct
		if !f.IsExported() && !isEmbeddedStruct {
			continue
		}
		inner := at.field(t, f.Name, label)
		if g.audit != nil {
			inner.position = positionOf(f, t)
		}
		if at.marshaler != "" {
			inner.marshaler += "." + f.Name
		}
		switch {
		case !f.IsExported():
			g.walkFields(f.Type, inner)
		case label.Hidden:
			// The field is left out of JSON. One value shows whether a library writes it anyway.
			if value, ok := ordinaryLiteral(f.Type); ok {
				g.add(inner.probeAmongZeros(family.HiddenField, value))
			}
		default:
			g.walk(f.Type, inner)
		}
	}
}

// walkMap adds the probes for an empty map, for one of its entries, and for its keys.
func (g *generator) walkMap(t reflect.Type, at place) {
	g.add(at.probeAmongZeros(family.EmptyMap, Literal{Kind: EmptyMap}))
	g.addAmongFilled(at, family.EmptyMap, Literal{Kind: EmptyMap})

	at.background = g.allocateAndWalk(t.Elem(), at.entry(t), family.MapOfZero)

	_, keysToSort := mapKeys(t.Key())
	class := fmt.Sprint("keys", t.Key(), t.Elem().Kind())
	if keysToSort == nil || g.audit == nil && !g.quota.AllowFullSet(class) {
		return
	}
	first := len(g.probes)
	g.add(at.probeWithKeys(t, family.SeveralMapKeys.Plain(), keysToSort[:2]...))
	g.add(at.probeWithKeys(t, family.SeveralMapKeys.Plain(), keysToSort...))
	if t.Key().Kind() == reflect.String {
		g.add(at.probeWithKeys(t, family.EmptyMapKey.Plain(), `""`))
	}
	const keysPerFamily = 4
	for _, set := range unusualLiterals(t.Key()) {
		for _, key := range set.values[:min(len(set.values), keysPerFamily)] {
			g.add(at.probeWithKeys(t, set.code.As(family.MapKey), key))
		}
	}
	if g.audit != nil {
		share(g.probes[first:], at.sharedClass(class))
	}
}

// mapKeys returns Go constants of a map's key type: an ordinary key, and keys that show
// how a library sorts them. Both are empty if the type is not a string or an integer.
func mapKeys(keyType reflect.Type) (ordinary string, toSort []string) {
	zero := reflect.Zero(keyType)
	switch {
	case keyType.Kind() == reflect.String:
		// Sorting by bytes, by UTF-16 and after escaping give different orders.
		return `"k"`, quoted("b", "a", "B", "a b", "a!", `a"`, "a#", "ab", "\uff5e", "😀")
	case zero.CanInt():
		return "1", []string{"2", "10", "-1", "-20"}
	case zero.CanUint():
		return "1", []string{"2", "10", "100"}
	}
	return "", nil
}

// probeWithKeys returns a probe in which the map of type t at the place has these keys, with zero values.
func (at place) probeWithKeys(t reflect.Type, f family.Family, keys ...string) Probe {
	p := Probe{Family: f, Path: at.path, Background: at.background, Ordered: len(keys) > 1}
	for _, key := range keys {
		entry := at.step(t, Entry, key, "")
		p.Edits = append(p.Edits, Edit{entry.steps, Literal{Kind: Zero}})
	}
	return p
}

// addLeafProbes adds a probe for each unusual value if the quota allows, and otherwise
// for the first value only.
func (g *generator) addLeafProbes(t reflect.Type, at place, sets []literalSet) {
	// A type with methods may have marshalers, so it is in a class of its own.
	class := t.Kind().String()
	if reflect.PointerTo(t).NumMethod() > 0 {
		class = t.String()
	}
	if g.audit != nil {
		g.addSharedLeafProbes(leaf{at, t}, class, sets)
		return
	}
	class += " " + at.usage
	at.isRepeated = g.quota.HasSeen(class)
	fullSet := g.quota.AllowFullSet(class)
	if fullSet && !passesInterface(at.steps) {
		g.leaves = append(g.leaves, leaf{at, t})
	}
	for _, set := range sets {
		for _, text := range set.values {
			g.addUnusual(at, set, text)
			if !fullSet {
				return
			}
		}
	}
}

// addUnusual adds the probe that gives a place one of a set's values.
func (g *generator) addUnusual(at place, set literalSet, text string) {
	p := at.probeAmongZeros(set.code, Literal{set.kind, text})
	p.Fills = true
	p.Repeated = at.isRepeated
	p.Rare = text == arrayOfOnePointer
	g.add(p)
}

// ordinaryLiteral returns a harmless value that is not zero, if t is a bool, a string, a
// number or a byte slice.
func ordinaryLiteral(t reflect.Type) (Literal, bool) {
	zero := reflect.Zero(t)
	switch {
	case t.Kind() == reflect.Bool:
		return Literal{Constant, "true"}, true
	case t.Kind() == reflect.String:
		return Literal{Constant, `"1"`}, true
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return Literal{Constant, "1"}, true
	case isBytes(t):
		return Literal{Bytes, `"1"`}, true
	}
	return Literal{}, false
}
