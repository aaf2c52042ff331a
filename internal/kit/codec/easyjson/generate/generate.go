// Package generate runs easyjson's generator. That works by reflection, so it
// is built around the targets as a worker is, and runs under a worker's limits.
package generate

import (
	"encoding"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/gen"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Generators has one of easyjson's generators for each package, as its own command
// has. A generator writes the functions for a type only once, so the code for a
// target calls functions in the code for earlier targets of its package.
//
// A generator that has failed is replaced, and the new one starts from nothing. The
// code for a package's targets thus fits together only if none of them has failed.
type Generators struct {
	byPackage    map[string]*generator
	stopRunaways bool
}

// New returns generators that have written nothing yet. With stopRunaways, they
// refuse a recursive map at once, and do not go on until the process is ended.
func New(stopRunaways bool) *Generators {
	return &Generators{byPackage: map[string]*generator{}, stopRunaways: stopRunaways}
}

// Library returns a library that offers no operation, and only carries the generated
// code for the target's twin. There is no code if the target has easyjson's methods already.
func (g *Generators) Library(newTarget, newTwin func() any) codec.Library {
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

	twin := reflect.TypeOf(newTwin()).Elem()
	home := twin.PkgPath()
	if g.byPackage[home] == nil {
		g.byPackage[home] = newGenerator(twin, g.stopRunaways)
	}
	var err error
	library.Generated, err = g.byPackage[home].generate(twin)
	library.Corrections = g.byPackage[home].generics.corrections
	if err != nil {
		delete(g.byPackage, home)
		library.Unavailable = "its generator fails: " + err.Error()
	}
	if runaway, ok := errors.AsType[runawayError](err); ok {
		library.Unavailable = runaway.Error()
	}
	return library
}

// A generator writes the code for the twins of one package.
type generator struct {
	easyjson     *gen.Generator
	generics     genericNames
	stopRunaways bool
}

// newGenerator returns a generator for the package that declares twin.
func newGenerator(twin reflect.Type, stopRunaways bool) *generator {
	packageName, _, _ := strings.Cut(twin.String(), ".")
	// The names of the generated functions have a hash of this argument, which keeps
	// them apart from those that the user has generated.
	g := gen.NewGenerator(twin.Name())
	g.SetPkg(packageName, twin.PkgPath())
	g.NoStdMarshalers()
	if stopRunaways {
		g.SetFieldNamer(runawayGuard{})
	}
	return &generator{
		easyjson:     g,
		generics:     genericNames{home: twin.PkgPath(), seen: map[reflect.Type]bool{}, corrections: map[string]string{}},
		stopRunaways: stopRunaways,
	}
}

// generate returns the source of a file with the twin's methods, and with the functions
// that were not written before. It has the imports of the earlier files too.
func (g *generator) generate(twin reflect.Type) (string, error) {
	if g.stopRunaways {
		if err := checkRecursion(twin); err != nil {
			return "", err
		}
	}
	g.easyjson.Add(reflect.New(twin).Interface())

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
		err := catchRunaway(func() error { return g.easyjson.Run(w) })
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
	g.generics.collect(twin)
	return renameImport(g.generics.correct(string(code))), nil
}
