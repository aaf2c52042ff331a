package swap

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// registerExtension is the method of jsoniter's API that changes how that one configuration works.
const registerExtension = "RegisterExtension"

// An origin is where code gets its configuration of a library: a preset, a frozen
// Config, or the defaults that package-level functions have.
type origin struct {
	source *catalog.Source
	// config is the name of the configuration. If isCustom is set, it is only the nearest.
	config   string
	isCustom bool

	// isFrozen is set for a call of Froze. literal is its Config, and settings are that literal's
	// fields in order. They are nil unless the Config is written in place, with plain values.
	isFrozen bool
	literal  *ast.CompositeLit
	settings []catalog.Setting

	// extendedAt is a call of RegisterExtension that changes the configuration, if there is one.
	extendedAt token.Pos
	// isCalled is set if the code calls a method of the value, and encodes if one of those does.
	isCalled, encodes bool
}

func (o *origin) id() candidate.ID { return candidate.ID{Name: o.source.Library, Config: o.config} }

// frozenConfig returns the use for a call of Config.Froze.
func (x useFinder) frozenConfig(call *ast.CallExpr) (use, bool) {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "Froze" {
		return use{}, false
	}
	source := x.sources.declaring(x.file.info.Uses[selector.Sel])
	if source == nil || len(source.Presets) == 0 {
		return use{}, false
	}
	frozen := &origin{source: source, isFrozen: true, isCustom: true}
	u := use{library: source.Library, form: apiValue, name: apiType, ownName: "Config", origins: []*origin{frozen}}

	literal, isLiteral := ast.Unparen(selector.X).(*ast.CompositeLit)
	if !isLiteral {
		return u, true
	}
	spec, _ := x.importOfMember(literal.Type)
	settings, arePlain := x.file.settingsOf(literal)
	if spec != nil && arePlain {
		preset, isEqual := source.NearestPreset(settings)
		frozen.config = preset.Config
		frozen.isCustom = !isEqual
		frozen.literal = literal
		frozen.settings = settings
		u.importSpec = spec
	}
	return u, true
}

// settingsOf returns the fields of a Config literal, if each has a name and a literal value.
func (f *file) settingsOf(literal *ast.CompositeLit) (settings []catalog.Setting, arePlain bool) {
	for _, element := range literal.Elts {
		field, isKeyed := element.(*ast.KeyValueExpr)
		if !isKeyed {
			return nil, false
		}
		name, isNamed := field.Key.(*ast.Ident)
		value := f.info.Types[field.Value].Value
		_, isLiteral := field.Value.(*ast.BasicLit)
		constant := f.objectOf(field.Value)
		isTrueOrFalse := constant != nil && constant.Pkg() == nil
		if !isNamed || value == nil || !isLiteral && !isTrueOrFalse {
			return nil, false
		}
		settings = append(settings, catalog.Setting{Name: name.Name, Value: value.ExactString()})
	}
	return settings, true
}

// allUses returns the uses of all files, so that they can be completed.
func (p *Program) allUses() []*use {
	var all []*use
	for _, f := range p.files {
		for i := range f.uses {
			all = append(all, &f.uses[i])
		}
	}
	return all
}

// resolveOrigins gives each method of an API the origins that the value may have: those in its group.
func (p *Program) resolveOrigins() {
	uses := p.allUses()
	originsByGroup := map[streamNode][]*origin{}
	for _, u := range uses {
		if u.form == apiValue {
			group := p.streams.groupOf(*u)
			originsByGroup[group] = append(originsByGroup[group], u.origins...)
		}
	}
	for _, u := range uses {
		switch {
		case u.form != apiMethod:
			continue
		case u.variable != nil:
			u.origins = u.variable.value.origins
		default:
			u.origins = originsByGroup[p.streams.groupOf(*u)]
		}
		for _, o := range u.origins {
			o.isCalled = true
			o.encodes = o.encodes || u.operation() == wire.Encode
		}
	}
	p.requireUnextended(uses)
}

// requireUnextended keeps all code that uses a configuration with an extension on it.
// A preset is shared, so its extension also changes the uses in other places.
func (p *Program) requireUnextended(uses []*use) {
	extendedPresets := map[candidate.ID]token.Pos{}
	for _, u := range uses {
		if u.name != registerExtension || !isMethod(u.object) {
			continue
		}
		for _, o := range u.origins {
			o.extendedAt = u.expr.Pos()
			if !o.isFrozen {
				extendedPresets[o.id()] = o.extendedAt
			}
		}
	}
	for _, u := range uses {
		for _, o := range u.origins {
			if !o.isFrozen {
				o.extendedAt = extendedPresets[o.id()]
			}
			usesOrigin := u.form == apiValue || u.operation() != "" && !takesOptions(u.object)
			if usesOrigin && o.extendedAt.IsValid() {
				p.streams.require(requirement{node: p.streams.nodeFor(*u), at: o.extendedAt, extended: true})
			}
		}
	}
}

// configuration returns the candidate that the code uses here, and whether that is only the nearest.
func (u use) configuration() (id candidate.ID, isCustom bool) {
	if len(u.origins) == 0 {
		return candidate.ID{Name: u.library}, u.isFunction
	}
	id = u.origins[0].id()
	differs := func(o *origin) bool { return o.isCustom || o.extendedAt.IsValid() || o.id() != id }
	return id, slices.ContainsFunc(u.origins, differs) || takesOptions(u.object)
}
