package discover

import (
	"go/types"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/record"
)

// A typeParser finds the types for the names in a [record.Type]. Its methods return nil
// for a type that only tests declare, and for one that the program does not have.
type typeParser struct {
	module *Module
	fields map[string][]string
	caller record.Caller
}

func (p typeParser) parse(text string) types.Type {
	text = strings.TrimSpace(text)
	switch {
	case text == "interface {}" || text == "interface{}":
		return types.Universe.Lookup("any").Type()
	case strings.HasPrefix(text, "*"):
		return p.parseElement(text[1:], func(element types.Type) types.Type { return types.NewPointer(element) })
	case strings.HasPrefix(text, "[]"):
		return p.parseElement(text[2:], func(element types.Type) types.Type { return types.NewSlice(element) })
	case strings.HasPrefix(text, "["):
		digits, rest, _ := strings.Cut(text[1:], "]")
		length, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			return nil
		}
		return p.parseElement(rest, func(element types.Type) types.Type { return types.NewArray(element, length) })
	case strings.HasPrefix(text, "map["):
		keyText, rest := cutOutside(strings.TrimPrefix(text, "map["), "]")
		key := p.parse(keyText)
		if key == nil {
			return nil
		}
		return p.parseElement(rest, func(element types.Type) types.Type { return types.NewMap(key, element) })
	case strings.HasPrefix(text, "struct {") || strings.HasPrefix(text, "struct{"):
		_, body, _ := strings.Cut(text, "{")
		return p.parseStruct(strings.TrimSuffix(body, "}"))
	}
	return p.parseNamed(text)
}

func (p typeParser) parseElement(text string, newContainer func(element types.Type) types.Type) types.Type {
	element := p.parse(text)
	if element == nil {
		return nil
	}
	return newContainer(element)
}

// localNumber is how the compiler marks a type that a function declares, if it is a type argument.
var localNumber = regexp.MustCompile(`·(\d+)$`)

func (p typeParser) parseNamed(text string) types.Type {
	number := 0
	match := localNumber.FindStringSubmatch(text)
	if match != nil {
		number, _ = strconv.Atoi(match[1]) // a number that is too large matches no declaration
		text = strings.TrimSuffix(text, match[0])
	}
	qualified, argumentList, _ := strings.Cut(text, "[")
	var arguments []types.Type
	for rest := strings.TrimSuffix(argumentList, "]"); rest != ""; {
		var argument string
		argument, rest = cutOutside(rest, ",;")
		arguments = append(arguments, p.parse(argument))
	}
	if slices.Contains(arguments, nil) {
		return nil
	}

	t := p.lookup(qualified, p.fields[text], number)
	if t == nil {
		return nil
	}
	generics := p.module.generics
	owner, isGeneric := generics.ownerOf(t)
	if !isGeneric {
		return t
	}
	t = substitution{generics: generics, owner: owner, arguments: arguments}.apply(t)
	if generics.isGeneric(t) {
		return nil
	}
	return t
}

// lookup returns the type for a name with its import path. fields are as in [record.Type], and
// number counts the types that the package's functions declare. Both may be unknown.
func (p typeParser) lookup(qualified string, fields []string, number int) types.Type {
	dot := strings.LastIndexByte(qualified, '.')
	if dot < 0 {
		return typeIn(types.Universe, qualified)
	}
	name := qualified[dot+1:]
	path, err := url.PathUnescape(qualified[:dot]) // the compiler writes yaml.v3 as yaml%2ev3
	if err != nil {
		return nil
	}
	pkg := p.module.packages.byPath[path]
	if pkg != nil && !isOwn(pkg) {
		return typeIn(pkg.Types.Scope(), name)
	}

	candidates := p.declarationsOf(path, name)
	if number > 0 {
		candidates = slices.DeleteFunc(candidates, func(d *declaration) bool { return d.function == "" })
		candidates = prefer(candidates, func(d *declaration) bool { return d.localNumber == number })
		candidates = prefer(candidates, (*declaration).inTest) // the numbers of these are not known
	}
	if fields != nil {
		candidates = slices.DeleteFunc(candidates, func(d *declaration) bool {
			structType, ok := d.typ.Underlying().(*types.Struct)
			return !ok || fieldsKey(structType) != strings.Join(fields, "\n")
		})
	}
	d := p.module.nearest(candidates, p.caller)
	if d == nil || d.inTest() {
		return nil
	}
	return d.typ
}

// declarationsOf returns the user's types of a name in a package. The path main stands for every package main.
func (p typeParser) declarationsOf(path, name string) []*declaration {
	named := p.module.declarations.named
	found := slices.Clone(named[path+"."+name])
	if path == "main" {
		for _, pkg := range p.module.packages.own {
			if pkg.Listed.Name == "main" {
				found = append(found, named[pkg.Types.Path()+"."+name]...)
			}
		}
	}
	return found
}

// prefer returns the declarations that meet a condition, or all of them if none does.
func prefer(all []*declaration, condition func(*declaration) bool) []*declaration {
	if !slices.ContainsFunc(all, condition) {
		return all
	}
	return slices.DeleteFunc(all, func(d *declaration) bool { return !condition(d) })
}

func typeIn(scope *types.Scope, name string) types.Type {
	typeName, ok := scope.Lookup(name).(*types.TypeName)
	if !ok {
		return nil
	}
	return types.Unalias(typeName.Type())
}

// cutOutside cuts text at the first of the separators that is outside all brackets and quotes.
func cutOutside(text, separators string) (before, after string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			return text[:i], text[i+1:]
		case c == '"':
			quoted, _ := strconv.QuotedPrefix(text[i:]) // empty if the quote is not closed
			i += max(len(quoted)-1, 0)
		case c == '[' || c == '{' || c == '(':
			depth++
		case c == ']' || c == '}' || c == ')':
			depth--
		}
	}
	return text, ""
}
