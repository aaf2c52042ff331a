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

// Values returns the value probes for a type: systematic ones, then seeded random ones.
func Values(t reflect.Type, seed uint64) []Probe {
	g := generator{visits: map[reflect.Type]int{}}
	g.zero = g.add(Probe{Family: family.ZeroValue.Plain()})
	g.filled = g.add(Probe{Family: family.OrdinaryValues.Plain(), Filled: true})
	g.walk(t, place{background: g.zero})
	g.addRandom(rand.New(rand.NewPCG(seed, 1)))
	return g.probes
}

type generator struct {
	probes       []Probe
	zero, filled int // the numbers of those two probes
	quota        Quota
	visits       map[reflect.Type]int
	scalars      []scalar
}

// A place is a part of the target.
type place struct {
	steps []Step
	// path is its own JSON Pointer, and parent that of its fields. They differ
	// for an embedded struct.
	path, parent string
	// role is what else a library's code for it depends on: tag options, and what holds it.
	role string
	// sort is its type with its role.
	sort string
	// background is the probe that makes its surroundings and leaves it zero.
	background int
}

type scalar struct {
	place
	typ reflect.Type
}

func (at place) step(kind StepKind, text, key string) place {
	at.steps = append(slices.Clip(at.steps), Step{kind, text})
	if kind != Deref {
		at.path = pointer.Append(at.parent, key)
		at.parent = at.path
	}
	at.role += " " + string(kind)
	return at
}

// add returns the probe's number.
func (g *generator) add(p Probe) int {
	g.probes = append(g.probes, p)
	return len(g.probes)
}

// alone makes a probe in which all else is zero.
func (at place) alone(code family.Code, value Literal) Probe {
	return Probe{Family: code.Plain(), Path: at.path, Sort: fmt.Sprint(at.sort, value), Edits: []Edit{{at.steps, value}}, Background: at.background}
}

// addBeside adds a probe in which all else is filled.
func (g *generator) addBeside(at place, code family.Code, value Literal) {
	p := at.alone(code, value)
	p.Filled, p.Background = true, g.filled
	g.add(p)
}

func (g *generator) walk(t reflect.Type, at place) {
	at.sort = t.String() + at.role
	if len(at.steps) > 0 {
		g.addBeside(at, family.ZeroField, Literal{Kind: Zero})
	}
	if value, ok := ordinary(t); ok {
		p := at.alone(family.OrdinaryValue, value)
		p.Fills = true
		g.add(p)
	}
	if families := familiesOf(t); families != nil {
		g.addFamilies(t, at, families)
		return
	}
	// Only a struct is not entered again once it has been left.
	if g.visits[t] == MaxVisits {
		return
	}
	if g.visits[t]++; t.Kind() != reflect.Struct {
		defer func() { g.visits[t]-- }()
	}

	switch t.Kind() {
	case reflect.Struct:
		g.fields(t, at)
	case reflect.Pointer:
		inner := at.step(Deref, "", "")
		g.addBeside(inner, family.PointerToZero, Literal{Kind: Zero})
		g.enter(t.Elem(), inner, family.PointerToZero)
	case reflect.Slice:
		g.add(at.alone(family.EmptySlice, Literal{Slice, "0"}))
		g.addBeside(at, family.EmptySlice, Literal{Slice, "0"})
		inner := g.enter(t.Elem(), at.step(SliceFirst, "", "0"), family.SliceOfZeros)
		at.background = inner
		g.add(at.alone(family.SliceOfZeros, Literal{Slice, "3"}))
	case reflect.Array:
		if t.Len() > 0 {
			g.walk(t.Elem(), at.step(ArrayFirst, "", "0"))
		}
	case reflect.Map:
		g.entries(t, at)
	default:
	}
}

// enter walks a place that does not exist in the zero value, and returns the
// number of the probe that makes it.
func (g *generator) enter(t reflect.Type, at place, code family.Code) int {
	at.background = g.add(at.alone(code, Literal{Kind: Zero}))
	g.walk(t, at)
	return at.background
}

func (g *generator) fields(t reflect.Type, at place) {
	for f := range t.Fields() {
		label := shape.LabelOf(f)
		// Only a plain embedded struct can be reached without being exported.
		if !f.IsExported() && (!label.Promotes || f.Type.Kind() != reflect.Struct) {
			continue
		}
		inner := at.step(Field, f.Name, label.Key)
		inner.role = label.Options
		if label.Promotes {
			inner.parent = at.parent
		}
		switch value, ok := ordinary(f.Type); {
		case !f.IsExported():
			g.fields(f.Type, inner)
		case !label.Hidden:
			g.walk(f.Type, inner)
		case ok:
			g.add(inner.alone(family.HiddenField, value))
		}
	}
}

func (g *generator) entries(t reflect.Type, at place) {
	g.add(at.alone(family.EmptyMap, Literal{Kind: EmptyMap}))
	g.addBeside(at, family.EmptyMap, Literal{Kind: EmptyMap})

	// Without a constant for it, the one key is the zero one.
	key, several := "", []string(nil)
	switch zero := reflect.Zero(t.Key()); {
	case t.Key().Kind() == reflect.String:
		// Sorting by bytes, by UTF-16 and after escaping give different orders.
		key, several = `"k"`, quoted("b", "a", "B", "a b", "a!", `a"`, "a#", "ab", "\uff5e", "😀")
	case zero.CanInt():
		key, several = "1", []string{"2", "10", "-1", "-20"}
	case zero.CanUint():
		key, several = "1", []string{"2", "10", "100"}
	}
	at.background = g.enter(t.Elem(), at.step(Entry, key, strings.Trim(key, `"`)), family.MapOfZero)
	if several == nil {
		return
	}
	withKeys := func(of family.Family, keys ...string) Probe {
		p := Probe{Family: of, Path: at.path, Background: at.background, Ordered: len(keys) > 1}
		for _, key := range keys {
			p.Edits = append(p.Edits, Edit{at.step(Entry, key, "").steps, Literal{Kind: Zero}})
		}
		return p
	}
	if !g.quota.Grants(fmt.Sprint("keys", t.Key(), t.Elem().Kind())) {
		return
	}
	g.add(withKeys(family.SeveralMapKeys.Plain(), several[:2]...))
	g.add(withKeys(family.SeveralMapKeys.Plain(), several...))
	if t.Key().Kind() == reflect.String {
		g.add(withKeys(family.EmptyMapKey.Plain(), `""`))
	}
	for _, f := range familiesOf(t.Key()) {
		for _, key := range f.values[:min(len(f.values), 4)] {
			g.add(withKeys(f.code.As(family.MapKey), key))
		}
	}
}

func (g *generator) addFamilies(t reflect.Type, at place, families []valueSet) {
	// A type with methods may have marshalers, and so code of its own.
	sort := t.Kind().String()
	if reflect.PointerTo(t).NumMethod() > 0 {
		sort = t.String()
	}
	all := g.quota.Grants(sort + " " + at.role)
	if all {
		g.scalars = append(g.scalars, scalar{at, t})
	}
	for i, f := range families {
		for j, text := range f.values {
			if all || i == 0 && j == 0 {
				p := at.alone(f.code, Literal{f.kind, text})
				p.Fills = true
				g.add(p)
			}
		}
	}
}

// ordinary returns a harmless value that is not zero, for a type without parts.
func ordinary(t reflect.Type) (Literal, bool) {
	switch zero := reflect.Zero(t); {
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
