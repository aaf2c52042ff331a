package generate

import (
	"cmp"
	"go/scanner"
	"go/token"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// renameImport gives encoding/json another name, since many packages declare one
// such as "var json = jsoniter.ConfigFastest", which no import may share.
func renameImport(code string) string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)
	var renamed strings.Builder
	copied := 0
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		at := file.Offset(pos)
		isUse := strings.HasPrefix(code[at:], "json.")
		isImport := strings.HasPrefix(code[at:], `json "encoding/json"`)
		if text == "json" && (isUse || isImport) {
			renamed.WriteString(code[copied:at] + "marshalbench")
			copied = at
		}
	}
	return renamed.String() + code[copied:]
}

// genericNames corrects the names of generic instances, which reflect spells
// with whole import paths, and the generator takes over as they are.
type genericNames struct {
	// home is the import path of the package that the code is for.
	home  string
	seen  map[reflect.Type]bool
	names []string
	// corrections has the names that the generator has misspelt, by their right spelling.
	corrections map[string]string
}

// collect adds the generic instances in a type.
func (g *genericNames) collect(t reflect.Type) {
	if g.seen[t] {
		return
	}
	g.seen[t] = true
	if strings.Contains(t.Name(), "[") {
		g.names = append(g.names, t.Name())
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			g.collect(field.Type)
		}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		g.collect(t.Elem())
	default:
	}
}

// correct returns code in which the collected names are valid Go.
func (g *genericNames) correct(code string) string {
	// The longest goes first, since it may have another among its type arguments.
	slices.SortStableFunc(g.names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range g.names {
		if !strings.Contains(code, name) {
			continue
		}
		corrected := shortenQualifiers(name, g.home)
		if corrected != name {
			code = strings.ReplaceAll(code, name, corrected)
			g.corrections[corrected] = name
		}
	}
	return code
}

// shortenQualifiers writes a type's name as code in the package home would: with
// package names in place of import paths, and with none for home itself.
func shortenQualifiers(name, home string) string {
	return regexp.MustCompile(`[\w./~-]+\.`).ReplaceAllStringFunc(name, func(qualifier string) string {
		if qualifier == home+"." {
			return ""
		}
		return path.Base(qualifier)
	})
}
