package discover

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A parsedField is a field of a recorded anonymous struct.
type parsedField struct {
	name, tag string
	embedded  bool
	// typ is nil if it was not found, or if unparsed is set.
	typ types.Type
	// unparsed is set if the type mentions a function, a channel or an interface with methods.
	unparsed bool
}

var unparsedType = regexp.MustCompile(`\bfunc\(|\bchan[ <]|\binterface \{ `)

// parseStruct takes what stands between the braces. It returns the struct as the user's
// code has it, if it does, since only that has the positions of the fields.
func (p typeParser) parseStruct(body string) types.Type {
	var fields []parsedField
	var lines []string
	for rest := strings.TrimSpace(body); rest != ""; {
		var text string
		text, rest = cutOutside(rest, ";")
		field := p.parseField(strings.TrimSpace(text))
		fields = append(fields, field)
		lines = append(lines, field.name+" "+field.tag)
	}

	alike := p.module.declarations.anonymous[strings.Join(lines, "\n")]
	var written []*declaration
	instances := map[*declaration]types.Type{}
	for _, d := range alike {
		for _, t := range p.module.generics.instances(d.typ) {
			if !d.inTest() && hasFieldTypes(t.(*types.Struct), fields) {
				written = append(written, d)
				instances[d] = t
			}
		}
	}
	switch {
	case len(written) > 0:
		return instances[p.module.nearest(written, p.caller)]
	case slices.ContainsFunc(alike, (*declaration).inTest):
		return nil
	}
	return newStruct(fields)
}

// parseField reads "Name Type", "Type" or "Name = Type", and then a quoted tag if there is one.
// The last two are embedded.
func (p typeParser) parseField(text string) parsedField {
	var field parsedField
	text, quotedRest := cutOutside(text, `"`)
	if quotedRest != "" {
		field.tag, _ = strconv.Unquote(`"` + quotedRest) // a malformed tag matches no declaration
	}
	name, typeText := cutOutside(strings.TrimSpace(text), " ")
	typeText, field.embedded = strings.CutPrefix(typeText, "= ")
	if typeText == "" {
		field.embedded = true
		typeText = name
	}
	if field.embedded {
		name, _, _ = strings.Cut(strings.TrimPrefix(typeText, "*"), "[")
		name = localNumber.ReplaceAllString(name, "")
	}
	field.name = name[strings.LastIndexByte(name, '.')+1:] // an unexported name may have an import path
	field.typ = p.parse(typeText)
	field.unparsed = field.typ == nil && unparsedType.MatchString(typeText)
	return field
}

func hasFieldTypes(s *types.Struct, fields []parsedField) bool {
	for i, field := range fields {
		if !field.unparsed && (field.typ == nil || !types.Identical(field.typ, s.Field(i).Type())) {
			return false
		}
	}
	return true
}

// newStruct returns a struct that the user's code does not have, such as a dependency's.
func newStruct(fields []parsedField) types.Type {
	var variables []*types.Var
	var tags []string
	seen := map[string]bool{}
	for _, field := range fields {
		if field.typ == nil || !token.IsIdentifier(field.name) || seen[field.name] {
			return nil
		}
		seen[field.name] = field.name != "_"
		variables = append(variables, types.NewField(token.NoPos, nil, field.name, field.typ, field.embedded))
		tags = append(tags, field.tag)
	}
	return types.NewStruct(variables, tags)
}
