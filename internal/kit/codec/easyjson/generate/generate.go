// Package generate runs easyjson's generator. That works by reflection, so it
// is built around the target as a worker is, and runs under a worker's limits.
package generate

import (
	"encoding"
	"encoding/json"
	"fmt"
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

// Library returns a library that has nothing but the code for the target's twin.
// There is none if the target has easyjson's methods already.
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
			library.Unavailable = fmt.Sprintf("does not apply: generated code would bypass the type's own %s", marshaler.Method(0).Name)
			return library
		}
	}
	var err error
	if library.Generated, err = generate(newTwin()); err != nil {
		library.Unavailable = "its generator fails: " + err.Error()
	}
	return library
}

func generate(twin any) (string, error) {
	t := reflect.TypeOf(twin).Elem()
	name, _, _ := strings.Cut(t.String(), ".")
	g := gen.NewGenerator("marshalbench")
	g.SetPkg(name, t.PkgPath())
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
	return renameImport(mendInstances(string(code), t, t.PkgPath(), map[reflect.Type]bool{})), <-failure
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
		if rest := code[at:]; text == "json" && (strings.HasPrefix(rest, "json.") || strings.HasPrefix(rest, `json "encoding/json"`)) {
			renamed.WriteString(code[copied:at] + "marshalbench")
			copied = at
		}
	}
	return renamed.String() + code[copied:]
}

// mendInstances corrects the names of generic instances, which reflect spells
// with whole import paths, and the generator takes over as they are.
func mendInstances(code string, t reflect.Type, home string, seen map[reflect.Type]bool) string {
	if seen[t] {
		return code
	}
	seen[t] = true
	if strings.Contains(t.Name(), "[") {
		code = strings.ReplaceAll(code, t.Name(), regexp.MustCompile(`[\w./~-]+\.`).ReplaceAllStringFunc(t.Name(), func(qualifier string) string {
			if qualifier == home+"." {
				return ""
			}
			return path.Base(qualifier)
		}))
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			code = mendInstances(code, field.Type, home, seen)
		}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		code = mendInstances(code, t.Elem(), home, seen)
	default:
	}
	return code
}
