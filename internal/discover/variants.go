package discover

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// maxVariants is the most types that are probed behind the marshalers of one target.
const maxVariants = 64

// addVariants adds the types that the marshalers within the target hand to a JSON library.
// Those may have marshalers of their own, so it goes on until no more turn up.
func (s *relatedSearch) addVariants() {
	for searched := 0; searched < len(s.within.named); {
		searched = len(s.within.named)
		code := s.module.marshalerCodeOf(s.within.named)
		for _, decodes := range []bool{true, false} {
			search := variantSearch{relatedSearch: s, generics: code.generics, decodes: decodes, opened: map[types.Type]bool{}}
			search.flow = code.flow(search.addValue)
			for _, argument := range code.arguments {
				if argument.decodes() == decodes {
					search.flow.follow(argument.expression)
				}
			}
		}
		s.addImplementations()
	}
}

// decodes reports whether the argument is decoded into.
func (a jsonArgument) decodes() bool { return decodesByName(a.function) }

// A variantSearch adds the types that marshalers decode into, or else those that they encode.
//
// A hazard on a variant is held against the target, so the search leaves out the types whose
// probes would be values that no marshaler makes. The target's own probes cover those.
type variantSearch struct {
	*relatedSearch
	flow     *flow
	generics *generics
	decodes  bool
	// opened has the structs whose fields have been added.
	opened map[types.Type]bool
}

// addValue takes a value that reaches a call of a JSON library.
func (s *variantSearch) addValue(value expression) {
	instances := s.generics.instances(value.typ())
	if len(instances) == 0 {
		s.unprobed = append(s.unprobed, s.module.shortName(pointee(value.typ())))
	}
	use := s.module.placeAt(value.pkg, value.expr.Pos())
	for _, t := range instances {
		switch {
		case isField(value) && !holdsInterface(t):
			// A field may hold any value of its type, as one of the target's own may.
			how := target.Handling{Decoded: s.decodes, Encoded: !s.decodes, ByValue: !s.decodes && pointee(t) == t}
			s.addVariant(pointee(t), how, use)
		case s.decodes:
			s.addDecoded(pointee(t), use)
		default:
			s.addEncoded(t, true, use)
		}

		// A list or map of interfaces that is decoded into has been added whole.
		held := innermostElement(t)
		if s.decodes {
			held = pointee(t)
		}
		if types.IsInterface(held) && !hasMethodsToImplement(held) && s.mayHoldAnything(value) {
			s.unprobed = append(s.unprobed, "any")
		}
	}
}

// isField reports whether an expression is a field of a struct, or the address of one.
func isField(value expression) bool {
	v := variableOf(withoutAddress(value))
	return v != nil && v.IsField()
}

// mayHoldAnything reports whether the code does not show all that an empty interface may hold.
func (s *variantSearch) mayHoldAnything(value expression) bool {
	switch expr := ast.Unparen(value.expr).(type) {
	case *ast.CompositeLit, *ast.UnaryExpr, *ast.TypeAssertExpr:
		return false // the flow goes on to their operands
	case *ast.CallExpr:
		function := value.pkg.Info.Types[expr.Fun]
		isOwnCode := func(c callee) bool {
			return c.function == nil || c.function.Pkg() != nil && isOwn(s.module.packages.byPath[c.function.Pkg().Path()])
		}
		return !function.IsType() && !function.IsBuiltin() && !slices.ContainsFunc(s.flow.callees(value.with(expr.Fun)), isOwnCode)
	}
	v := variableOf(value)
	return v == nil || v.IsField() || v.Kind() == types.PackageVar || len(s.flow.sources[v.Origin()]) == 0
}

// addDecoded takes the type that an argument of Unmarshal or Decode points at.
func (s *variantSearch) addDecoded(t types.Type, use result.Place) {
	switch {
	case types.IsInterface(t):
		for _, held := range s.heldBy(t) {
			s.addVariant(held, target.Handling{Decoded: true}, use)
		}
	case !s.isSpeltByMarshaler(t):
		s.addVariant(t, target.Handling{Decoded: true}, use)
	}
}

// addEncoded takes the type of a value that is encoded. A marshaler decides which keys, nils and
// texts there are in the lists, maps and structs that it puts together, so only their parts count.
func (s *variantSearch) addEncoded(t types.Type, byValue bool, use result.Place) {
	t = types.Unalias(t)
	declared := s.module.declarations.of(t)
	definition := t
	if declared != nil && declared.function != "" && declared.definition != nil {
		definition = declared.definition
	}
	c, isContainer := t.(container)
	switch {
	case isContainer:
		s.addEncoded(c.Elem(), false, use)
	case types.IsInterface(t):
		for _, held := range s.heldBy(t) {
			byValue := byValue && types.Implements(held, t.Underlying().(*types.Interface))
			s.addVariant(held, target.Handling{Encoded: true, ByValue: byValue}, use)
		}
	case isType[*types.Struct](definition):
		s.addEncodedFields(t, use)
	case definition != t && s.within.has(definition):
		// It is declared as in "type plain T", to drop the methods of T, whose fields have their probes.
	case !s.isSpeltByMarshaler(t):
		s.addVariant(t, target.Handling{Encoded: true, ByValue: byValue}, use)
	}
}

// addEncodedFields takes a struct that a marshaler puts together.
func (s *variantSearch) addEncodedFields(t types.Type, use result.Place) {
	if s.opened[t] {
		return
	}
	s.opened[t] = true
	for _, f := range declaredFields(t.Underlying().(*types.Struct)) {
		if f.Hidden {
			continue
		}
		s.addEncoded(f.variable.Type(), false, use)
		if holdsInterface(f.variable.Type()) {
			s.flow.followVariable(f.variable)
		}
	}
}

// heldBy returns the implementations of an interface. The flow finds what an empty one holds.
func (s *variantSearch) heldBy(iface types.Type) []types.Type {
	if !hasMethodsToImplement(iface) {
		return nil
	}
	held := s.implementationsOf(iface)
	if len(held) == 0 {
		s.unprobed = append(s.unprobed, s.module.shortName(iface))
	}
	return held
}

func (s *variantSearch) addVariant(t types.Type, how target.Handling, use result.Place) {
	if !s.isWorthProbing(t) {
		return
	}
	var related *target.Related
	known := s.byName[s.module.name(t)]
	if known != nil && known.IsVariant() || len(lists.Filter(s.related, (*target.Related).IsVariant)) < maxVariants {
		related = s.relate(t, use)
	}
	if related == nil {
		s.unprobed = append(s.unprobed, s.module.shortName(t))
		return
	}
	related.Variant.Decoded = related.Variant.Decoded || how.Decoded
	related.Variant.Encoded = related.Variant.Encoded || how.Encoded
	related.Variant.ByValue = related.Variant.ByValue || how.ByValue
}

// isWorthProbing reports whether probes of a type could show more than those of the target.
func (s *variantSearch) isWorthProbing(t types.Type) bool {
	// What a dependency's marshalers do, such as those of time.Time, is the same after a swap.
	marshalsInDependency := isType[*types.Named](t) && s.module.declarations.of(t) == nil && s.module.hasMarshalers(t)
	return !marshalsInDependency && !types.Identical(t, pointee(s.root)) && s.module.hasJSONForm(t)
}

// isSpeltByMarshaler reports whether t is a scalar that a marshaler makes or parses by rules of
// its own, such as the name in an enumeration. A float is taken to be data.
func (s *variantSearch) isSpeltByMarshaler(t types.Type) bool {
	basic, isBasic := t.Underlying().(*types.Basic)
	return isBasic && basic.Info()&types.IsFloat == 0 && !s.module.hasMarshalers(t)
}
