// Package generate runs easyjson's generator. That works by reflection, so it
// is built around the target as a worker is, and runs under a worker's limits.
package generate

import (
	"encoding"
	"encoding/json"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/gen"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns a library that offers no operation, and only carries the generated
// code for the target's twin. There is no code if the target has easyjson's methods already.
func Library(newTarget, newTwin func() any) codec.Library {
	target := reflect.TypeOf(newTarget())
	for target.Elem().Kind() == reflect.Pointer && target.Elem().Name() == "" {
		target = target.Elem()
	}
	library := codec.Library{Configs: map[string]codec.Codec{"": {}}}
	if target.Implements(reflect.TypeFor[easyjson.MarshalerUnmarshaler]()) {
		return library
	}
	for _, marshaler := range []reflect.Type{
		reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[json.Marshaler](),
		reflect.TypeFor[encoding.TextUnmarshaler](), reflect.TypeFor[encoding.TextMarshaler](),
	} {
		if target.Implements(marshaler) {
			method := marshaler.Method(0).Name
			library.Unavailable = "does not apply: generated code would bypass the type's own " + method
			return library
		}
	}
	var err error
	library.Generated, err = generate(newTwin())
	if err != nil {
		library.Unavailable = "its generator fails: " + err.Error()
	}
	return library
}

// generate returns the source of a file with the twin's methods.
func generate(twin any) (string, error) {
	t := reflect.TypeOf(twin).Elem()
	packageName, _, _ := strings.Cut(t.String(), ".")
	// The names of the generated functions have a hash of this argument. It differs
	// for each twin, since two in one package may need functions for the same type.
	g := gen.NewGenerator(t.Name())
	g.SetPkg(packageName, t.PkgPath())
	g.NoStdMarshalers()
	g.Add(twin)

	// The generator prints its header to standard output, whatever it is given.
	r, w, err := os.Pipe()
	if err != nil {
		return "", err
	}
	defer r.Close()
	failure := make(chan error, 1)
	go func() {
		stdout := os.Stdout
		os.Stdout = w
		err := g.Run(w)
		os.Stdout = stdout
		w.Close()
		failure <- err
	}()
	code, err := io.ReadAll(r)
	if err != nil {
		return "", err
	}
	if err := <-failure; err != nil {
		return "", err
	}
	return renameImport(fixGenericNames(string(code), t, t.PkgPath(), map[reflect.Type]bool{})), nil
}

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

// fixGenericNames corrects the names of generic instances, which reflect spells
// with whole import paths, and the generator takes over as they are.
func fixGenericNames(code string, t reflect.Type, home string, seen map[reflect.Type]bool) string {
	if seen[t] {
		return code
	}
	seen[t] = true
	if strings.Contains(t.Name(), "[") {
		code = strings.ReplaceAll(code, t.Name(), shortenQualifiers(t.Name(), home))
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			code = fixGenericNames(code, field.Type, home, seen)
		}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		code = fixGenericNames(code, t.Elem(), home, seen)
	default:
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
