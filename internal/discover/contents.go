package discover

import (
	"fmt"
	"go/types"
)

// contents is what JSON finds within some types, without a look into any method.
type contents struct {
	// named has the named types, and interfaces those interfaces that have methods.
	named      []*types.Named
	interfaces []types.Type

	seen map[typeKey]bool
}

// A typeKey is the same for identical named types, and for identical interfaces.
type typeKey struct {
	declared *types.TypeName
	spelling string
}

func keyOf(t types.Type) typeKey {
	named, ok := t.(*types.Named)
	switch {
	case !ok:
		return typeKey{spelling: fmt.Sprint(t)}
	case named.TypeArgs().Len() == 0:
		return typeKey{declared: named.Obj()}
	}
	return typeKey{declared: named.Obj(), spelling: fmt.Sprint(t)}
}

// add adds t and all that is within it.
func (c *contents) add(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		switch {
		case !c.isNew(t):
		case hasMethodsToImplement(t):
			c.interfaces = append(c.interfaces, t)
		default:
			c.named = append(c.named, t)
			c.add(t.Underlying())
		}
	case *types.Interface:
		if hasMethodsToImplement(t) && c.isNew(t) {
			c.interfaces = append(c.interfaces, t)
		}
	case *types.Map:
		c.add(t.Key())
		c.add(t.Elem())
	case *types.Chan: // JSON has no form for it
	case container:
		c.add(t.Elem())
	case *types.Struct:
		for _, f := range declaredFields(t) {
			if !f.Hidden {
				c.add(f.variable.Type())
			}
		}
	}
}

// isNew notes a type, and reports whether it is still to be searched.
func (c *contents) isNew(t types.Type) bool {
	key := keyOf(t)
	if c.seen[key] || len(key.spelling) > maxInstanceName {
		return false
	}
	if c.seen == nil {
		c.seen = map[typeKey]bool{}
	}
	c.seen[key] = true
	return true
}

// has reports whether t is one of the named types.
func (c *contents) has(t types.Type) bool { return c.seen[keyOf(types.Unalias(t))] }

// hasMethodsToImplement reports whether t is an interface that is not empty.
func hasMethodsToImplement(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.NumMethods() > 0
}
