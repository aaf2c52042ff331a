package discover

import (
	"go/types"
	"slices"
)

// A substitution puts type arguments in the place of the type parameters of one function or type.
type substitution struct {
	generics  *generics
	owner     types.Object
	arguments []types.Type
}

// A localInstance identifies a type that a generic function declares, for one list of type arguments.
type localInstance struct {
	declared  *types.TypeName
	arguments string
}

func (s substitution) applyAll(list []types.Type) []types.Type {
	applied := make([]types.Type, len(list))
	for i, t := range list {
		applied[i] = s.apply(t)
	}
	return applied
}

// apply leaves function and interface types as they are, so its result may still be generic.
func (s substitution) apply(t types.Type) types.Type {
	if !s.generics.isGeneric(t) {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if s.generics.owners[t] == s.owner && t.Index() < len(s.arguments) {
			return s.arguments[t.Index()]
		}
	case *types.Pointer:
		return types.NewPointer(s.apply(t.Elem()))
	case *types.Slice:
		return types.NewSlice(s.apply(t.Elem()))
	case *types.Array:
		return types.NewArray(s.apply(t.Elem()), t.Len())
	case *types.Chan:
		return types.NewChan(t.Dir(), s.apply(t.Elem()))
	case *types.Map:
		return types.NewMap(s.apply(t.Key()), s.apply(t.Elem()))
	case *types.Struct:
		return s.applyToStruct(t)
	case *types.Named:
		return s.applyToNamed(t)
	}
	return t
}

// applyToStruct keeps the positions of the fields, by which their declarations are found.
func (s substitution) applyToStruct(t *types.Struct) types.Type {
	var fields []*types.Var
	var tags []string
	for i := range t.NumFields() {
		f := t.Field(i)
		fields = append(fields, types.NewField(f.Pos(), f.Pkg(), f.Name(), s.apply(f.Type()), f.Embedded()))
		tags = append(tags, t.Tag(i))
	}
	instance := types.NewStruct(fields, tags)
	s.generics.arguments[instance] = s.arguments
	return instance
}

func (s substitution) applyToNamed(t *types.Named) types.Type {
	switch {
	case t.TypeArgs().Len() > 0:
		return instantiate(t, s.applyAll(slices.Collect(t.TypeArgs().Types())))
	case t.Obj() == s.owner:
		return instantiate(t, s.arguments)
	case t.TypeParams().Len() > 0:
		return t
	}
	// What remains is declared in a generic function.
	obj := t.Obj()
	key := localInstance{declared: obj, arguments: s.generics.listKey(s.arguments)}
	instance := s.generics.localInstances[key]
	if instance == nil {
		// The underlying type is replaced below. Until then, a recursive mention needs one.
		instance = types.NewNamed(types.NewTypeName(obj.Pos(), obj.Pkg(), obj.Name(), nil), t.Underlying(), nil)
		s.generics.localInstances[key] = instance
		s.generics.arguments[instance] = s.arguments
		instance.SetUnderlying(s.apply(t.Underlying()).Underlying())
	}
	return instance
}

// instantiate returns an instance of the generic type that t is, or is an instance of.
// It returns t if the number of arguments is wrong.
func instantiate(t *types.Named, arguments []types.Type) types.Type {
	if len(arguments) == 0 || len(arguments) != t.Origin().TypeParams().Len() {
		return t
	}
	instance, _ := types.Instantiate(nil, t.Origin(), arguments, false) // it fails only if it validates
	return instance
}

// simpleInstance returns an instance of a generic type with arguments such as string,
// or nil if it finds none that satisfy the constraints.
func (g *generics) simpleInstance(t types.Type) types.Type {
	owner, _ := g.ownerOf(t)
	if owner == nil {
		return nil
	}
	s := substitution{generics: g, owner: owner}
	for parameter := range typeParameters(owner).TypeParams() {
		argument := simpleArgument(parameter)
		if argument == nil {
			return nil
		}
		s.arguments = append(s.arguments, argument)
	}
	s.arguments = s.applyAll(s.arguments) // for a constraint such as ~[]E
	_, stillGeneric := g.ownerOf(s.arguments...)
	if stillGeneric || len(s.arguments) == 0 {
		return nil
	}
	if _, err := types.Instantiate(nil, owner.Type(), s.arguments, true); err != nil {
		return nil
	}
	instance := s.apply(t)
	if g.isGeneric(instance) {
		return nil
	}
	return instance
}

// simpleArgument returns a type that is likely to satisfy a parameter's constraint, or nil.
func simpleArgument(parameter *types.TypeParam) types.Type {
	constraint, ok := parameter.Underlying().(*types.Interface)
	if !ok {
		return nil
	}
	for _, kind := range []types.BasicKind{types.String, types.Int, types.Float64} {
		if types.Satisfies(types.Typ[kind], constraint) {
			return types.Typ[kind]
		}
	}
	if constraint.IsMethodSet() {
		return parameter.Constraint() // an interface implements itself
	}
	return firstTerm(constraint)
}

// firstTerm returns the first type that a constraint lists, or nil.
func firstTerm(t types.Type) types.Type {
	switch underlying := t.Underlying().(type) {
	case *types.Union:
		return firstTerm(underlying.Term(0).Type())
	case *types.Interface:
		for embedded := range underlying.EmbeddedTypes() {
			term := firstTerm(embedded)
			if term != nil {
				return term
			}
		}
		return nil
	}
	return t
}
