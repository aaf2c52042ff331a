package discover

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/target"
)

// copySuffix returns what follows the original's name in each copy that a type needs.
func copySuffix(typeName string) string {
	sum := sha256.Sum256([]byte(typeName))
	return fmt.Sprintf("_marshalbench%x", sum[:5])
}

var anyCopySuffix = regexp.MustCompile(`_marshalbench[0-9a-f]{10}_*`)

// OriginalNames returns a text, such as a library's error, with the name that the user
// gave a type in the place of each name of a copy.
func OriginalNames(text string) string { return anyCopySuffix.ReplaceAllString(text, "") }

// asCopy returns the source as a copy, and the name that the copy has for t.
func (s *source) asCopy(t *Type) (expr string, declarations *target.Copy) {
	expr = s.copyNames[t.Name]
	if expr == "" {
		// An alias keeps an anonymous struct anonymous.
		expr = s.unusedName("unnamed" + s.suffix)
		s.copies = append(s.copies, fmt.Sprintf("type %s = %s", expr, s.expr))
	}
	preset, _ := s.withoutMarks(s.presetFields(t.typ))
	text, tags := s.withoutMarks(strings.Join(s.copies, "\n"))
	return expr, &target.Copy{ID: t.Name, Source: text, Imports: s.imports, Preset: preset, Tags: tags}
}

// needsCopy reports whether the source repeats a declaration of the user's.
func (s *source) needsCopy() bool { return len(s.copies) > 0 || len(s.markedFields) > 0 }

// tagMark is a character that Go source cannot have.
const tagMark = "\x00"

// markTag puts marks around the tag of a field that the user declares, with the field's number between
// the first two. Where the tag ends up in the source is known only when all of that has been put together.
func (s *source) markTag(field *types.Var, text string) string {
	if _, isOwn := s.module.declarations.fields[field.Pos()]; !isOwn {
		return text
	}
	if !slices.Contains(s.markedFields, field) {
		s.markedFields = append(s.markedFields, field)
	}
	return tagMark + strconv.Itoa(slices.Index(s.markedFields, field)) + tagMark + text + tagMark
}

// withoutMarks removes what [source.markTag] has added to a text, and returns where the marked tags are.
func (s *source) withoutMarks(marked string) (text string, tags []target.CopiedTag) {
	parts := strings.Split(marked, tagMark)
	text = parts[0]
	for part := range slices.Chunk(parts[1:], 3) {
		number, tag, following := part[0], part[1], part[2]
		index, _ := strconv.Atoi(number) // markTag wrote a number
		original := s.module.scope.Program.Position(s.markedFields[index].Pos())
		tags = append(tags, target.CopiedTag{
			Start: len(text), End: len(text) + len(tag),
			Path: original.Filename, Offset: original.Offset,
		})
		text += tag + following
	}
	return text, tags
}

// presetFields returns the value of [target.Copy.Preset].
func (s *source) presetFields(t types.Type) string {
	structType, ok := t.Underlying().(*types.Struct)
	if !ok {
		return ""
	}
	var elements []string
	for field := range structType.Fields() {
		_, isPointer := field.Type().(*types.Pointer)
		isHidden := field.Embedded() && !field.Exported() && field.Pkg() == s.home.Types
		if !isPointer || !isHidden || structOf(field.Type()) == nil {
			continue
		}
		typeName := strings.TrimPrefix(s.printEmbedded(field), "*")
		fieldName, _, _ := strings.Cut(typeName, "[") // without type arguments
		elements = append(elements, fmt.Sprintf("%s: &%s{}", fieldName, typeName))
	}
	return strings.Join(elements, ", ")
}

// copyOf returns the name of the copy of a type that a function declares. If there is
// no copy yet, it declares one under the given name.
func (s *source) copyOf(t *types.Named, name string) string {
	original := s.module.name(t)
	if s.copyNames[original] != "" {
		return s.copyNames[original]
	}
	name = s.unusedName(name)
	s.copyNames[original] = name

	// In "type T U", the struct of U may have fields that only the package of U can write.
	definition := t.Underlying()
	d := s.module.declarations.of(t)
	if d != nil && d.typ == t && d.definition != nil {
		definition = d.definition
	}
	text := s.print(definition)
	s.copies = append(s.copies, fmt.Sprintf("type %s %s", name, text))
	return name
}

// unusedName makes a name longer until no copy has it.
func (s *source) unusedName(name string) string {
	taken := slices.Collect(maps.Values(s.copyNames))
	for slices.Contains(taken, name) {
		name += "_"
	}
	return name
}

// printEmbedded writes an embedded field. Such a field is called after its type, and a
// copy of that type has another name. That changes the JSON only if the name is the field's key.
func (s *source) printEmbedded(field *types.Var) string {
	star := ""
	t := field.Type()
	pointer, ok := t.(*types.Pointer)
	if ok {
		star = "*"
		t = pointer.Elem()
	}
	declared, ok := t.(interface{ Obj() *types.TypeName })
	if !ok || !isLocal(declared.Obj()) {
		return star + s.print(t)
	}

	name := field.Name() + s.suffix
	nameIsKey := field.Exported() && structOf(t) == nil
	if nameIsKey {
		name = s.keepName(field.Name())
	}
	named, ok := t.(*types.Named)
	if ok && !nameIsKey {
		return star + s.copyOf(named, name)
	}
	// An alias gives the field its name.
	text := s.print(t)
	key := name + " = " + text
	if s.copyNames[key] == "" {
		s.copyNames[key] = s.unusedName(name)
		s.copies = append(s.copies, fmt.Sprintf("type %s = %s", s.copyNames[key], text))
	}
	s.impossible = s.impossible || nameIsKey && s.copyNames[key] != name
	return star + s.copyNames[key]
}

// keepName claims a name at package level. That fails if the package or another copy has it.
func (s *source) keepName(name string) string {
	if s.home != nil {
		isTaken := s.home.Types.Scope().Lookup(name) != nil || s.module.keptNames[s.home.Types.Path()+"."+name]
		s.impossible = s.impossible || isTaken
		s.keptNames = append(s.keptNames, name)
	}
	return name
}
