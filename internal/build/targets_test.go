package build_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
)

// In shop, the packages one/internal/model and two/internal/model have the same
// name and the same types, and neither may be imported from the other's tree.
const shop = `
-- go.mod --
module example.com/shop

go 1.18
-- one/internal/model/model.go --
package model

type Item struct{ One int }

type hidden struct{ Hidden Item }

type Page[T any] struct{ Items []T }
-- two/internal/deep/internal/model/model.go --
package model

type Item struct{ Two int }
-- cmd/a/main.go --
package main

type config struct{ Main int }

func main() { panic("the user's main function ran") }
-- cmd/b/main.go --
package main

type config struct{ Other int }

func main() {}
-- codec/codec.go --
package codec

import "encoding/json"

type Plain struct{}

func (Plain) Marshal(v interface{}) ([]byte, error)      { return json.Marshal(v) }
func (Plain) Unmarshal(data []byte, v interface{}) error { return json.Unmarshal(data, v) }
-- broken/broken.go --
package broken

type Part struct{ N missing }
-- order/order.go --
package order

import "example.com/shop/broken"

type Order struct{ Part broken.Part }
-- lost/lost.go --
package lost

import "example.com/shop/nowhere"

type Lost struct{ Part nowhere.Part }
-- odd/odd.go --
package odd

import "example.com/shop/odd/part"

type Custom struct{ N int }

func (c *Custom) UnmarshalJSON([]byte) error { return nil }

type Tree struct{ Dirs Dirs }

type Dirs map[string]Dirs

// The generated code for Foreign names a type that only package part can.
type Foreign struct{ Part part.Part }

type Plain struct{ One int }
-- odd/part/part.go --
package part

type Part struct{ Inner inner }

type inner struct{ N int }
`

const (
	firstModel  = "./one/internal/model"
	secondModel = "./two/internal/deep/internal/model"
	// allKeys is a document of which each target reads another part.
	allKeys = `{"Hidden":{"One":3},"Items":[{"One":5}],"Main":4,"One":1,"Two":2}`
)

// expectReads checks what the worker's library decodes from allKeys into a target.
func expectReads(t *testing.T, w *process.Worker, id, want string) {
	t.Helper()
	must(t, w.SetTarget(t.Context(), id))
	if w.Hello.Unavailable != "" {
		t.Fatalf("%s is unavailable: %s", id, w.Hello.Unavailable)
	}
	observed, err := w.RoundTrip(t.Context(), wire.Decode, [][]byte{[]byte(allKeys)}, false)
	must(t, err)
	if last := observed[0][len(observed[0])-1]; string(last.Data) != want {
		t.Errorf("%s reads %s %s, want %s", id, last.Data, last.Message, want)
	}
}

func TestOneWorkerServesTargetsFromManyPackages(t *testing.T) {
	m := newModule(t, shop)
	types := []string{
		"any", firstModel + ".Item", secondModel + ".Item", firstModel + ".hidden", firstModel + ":*Page[Item]",
		firstModel + ".Item", // a repeat does no harm
	}
	withMain := append(slices.Clone(types), "./cmd/a.config")
	for name, r := range map[string]build.Recipe{
		"std":                m.recipe("std", types...),
		"std, with a main":   m.recipe("std", withMain...),
		"goccy, with a main": m.recipe("goccy", withMain...),
		"a codec":            m.codecRecipe("./codec.Plain", types[1:]...),
	} {
		t.Run(name, func(t *testing.T) {
			w := m.start(r)
			const one = "example.com/shop/one/internal/model"
			expectReads(t, w, one+".Item", `{"One":1}`)
			expectReads(t, w, "example.com/shop/two/internal/deep/internal/model.Item", `{"Two":2}`)
			expectReads(t, w, one+".hidden", `{"Hidden":{"One":3}}`)
			expectReads(t, w, "*"+one+".Page["+one+".Item]", `{"Items":[{"One":5}]}`)
			if r.Codec == nil {
				expectReads(t, w, "any", allKeys)
			}
			if len(r.Targets) == len(withMain) {
				expectReads(t, w, "example.com/shop/cmd/a.config", `{"Main":4}`)
			}
		})
	}
}

func TestTwoMainPackagesAreRefused(t *testing.T) {
	m := newModule(t, shop)
	_, err := m.builder.Worker(t.Context(), m.recipe("std", "./cmd/a.config", "any", "./cmd/b.config"))
	const want = "example.com/shop/cmd/a and example.com/shop/cmd/b are both package main"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestABuildErrorNamesItsTargetOrFile(t *testing.T) {
	m := newModule(t, shop)
	good := firstModel + ".Item"

	_, err := m.builder.Worker(t.Context(), m.recipe("std", good, firstModel+".Page", "any"))
	symbolErr, ok := errors.AsType[*build.SymbolError](err)
	if !ok || symbolErr.Target != "example.com/shop/one/internal/model.Page" ||
		!strings.HasPrefix(err.Error(), "model.Page cannot be measured") {
		t.Errorf("a generic type without arguments: got %#v", err)
	}

	for typed, file := range map[string]string{
		"./broken.Part": "broken.go:",
		"./order.Order": "broken.go:", // imports the broken package
		"./lost.Lost":   "lost.go:",   // imports one that does not exist
	} {
		_, err := m.builder.Worker(t.Context(), m.recipe("std", good, typed, "any"))
		compileErr, ok := errors.AsType[*build.CompileError](err)
		if !ok || !strings.Contains(compileErr.Output, file) {
			t.Errorf("%s: got %#v, want a CompileError that names %s", typed, err, file)
		}
	}
}

func TestEasyJSONServesTheTargetsThatItCanGenerate(t *testing.T) {
	m := newModule(t, shop)
	w := m.start(m.recipe("easyjson",
		firstModel+".Item", "any", "./odd.Custom", "./odd.Tree", firstModel+".hidden",
		"./odd.Foreign", "./odd.Plain", secondModel+".Item", "./cmd/a.config"))

	for id, reason := range map[string]string{
		"any":                          "the target is any",
		"example.com/shop/odd.Custom":  "would bypass the type's own UnmarshalJSON",
		"example.com/shop/odd.Tree":    "its generator runs away",
		"example.com/shop/odd.Foreign": "generated code:",
	} {
		must(t, w.SetTarget(t.Context(), id))
		if !strings.Contains(w.Hello.Unavailable, reason) || len(w.Hello.Ops) > 0 {
			t.Errorf("%s: got %+v, want no operations and a reason with %q", id, w.Hello, reason)
		}
	}
	expectReads(t, w, "example.com/shop/one/internal/model.Item", `{"One":1}`)
	expectReads(t, w, "example.com/shop/one/internal/model.hidden", `{"Hidden":{"One":3}}`)
	expectReads(t, w, "example.com/shop/odd.Plain", `{"One":1}`)
	expectReads(t, w, "example.com/shop/two/internal/deep/internal/model.Item", `{"Two":2}`)
	expectReads(t, w, "example.com/shop/cmd/a.config", `{"Main":4}`)

	// It is easyjson that runs: unlike encoding/json, it minds the case of a key.
	observed, err := w.RoundTrip(t.Context(), wire.Decode, [][]byte{[]byte(`{"main":4}`)}, false)
	must(t, err)
	if got := string(observed[0][1].Data); got != `{"Main":0}` {
		t.Errorf("a key in lower case gives %s", got)
	}

	_, err = m.builder.Worker(t.Context(), m.recipe("easyjson", "./odd.Custom", "any"))
	if err == nil || !strings.Contains(err.Error(), "would bypass") {
		t.Errorf("with no other typed target, got the error %v, want the reason", err)
	}
}

func TestEachTargetHasItsOwnGeneratedCode(t *testing.T) {
	m := newModule(t, shop)
	r := m.recipe("easyjson", "any", firstModel+".Item", secondModel+".Item")
	binary := m.build(r)
	for i, key := range []string{"", `"One"`, `"Two"`} {
		id := r.Targets[i].ID()
		code := binary.GeneratedCode(r.Targets[i])
		if (code == "") != (key == "") || !strings.Contains(code, key) {
			t.Errorf("%s: want code for the key %s, got\n%s", id, key, code)
		}
		twin := binary.Twin(r.Targets[i]).Name
		if code != "" && !strings.Contains(code, "*"+twin+") UnmarshalEasyJSON") {
			t.Errorf("%s: the methods are not those of %s:\n%s", id, twin, code)
		}
	}
}
