package discover_test

import (
	"strings"
	"testing"
)

const header = "-- shop.go --\npackage shop\n\nimport \"encoding/json\"\n\nvar _ json.Number\n"

// ginModule is a dependency that looks like gin.
const ginModule = `
-- go.mod --
module example.com/shop

go 1.24

require github.com/gin-gonic/gin v1.0.0

replace github.com/gin-gonic/gin => ./gin
-- gin/go.mod --
module github.com/gin-gonic/gin
-- gin/gin.go --
package gin

type H map[string]interface{}

type Account struct {
	User string 'json:"user"'
}

type Context struct{}

func (*Context) JSON(code int, obj interface{})        {}
func (*Context) XML(code int, obj interface{})         {}
func (*Context) ShouldBindJSON(obj interface{}) error { return nil }
`

func TestWhichTypesAreFound(t *testing.T) {
	tests := []struct{ name, archive, want string }{
		{"tags and marshalers", header + `
			type Tagged struct{ A int 'json:"a"' }
			type Nested struct{ Meta struct{ A int 'json:"a"' } }
			type Rows []struct{ A int 'json:"a"' }
			type Custom int
			func (*Custom) UnmarshalJSON([]byte) error { return nil }
			type OnlyText int
			func (OnlyText) MarshalText() ([]byte, error) { return nil, nil }
			type Unrelated struct{ A int 'yaml:"a"' }
			type Embeds struct{ Custom }
			type Alias = Tagged
			type Interface interface{ MarshalJSON() ([]byte, error) }
			var literal = Nested{Meta: struct{ A int 'json:"a"' }{}}`,
			"shop.Custom shop.Nested shop.Rows shop.Tagged"},
		{"reachable through visible fields", header + `
			type Root struct {
				List   []*Element 'json:"list"'
				ByKey  map[Key]Values
				Hidden Hidden 'json:"-"'
				hidden Hidden
				embedded
				Maybe Optional[Wrapped]
				Status Status
			}
			type Element struct{}
			type Key struct{ Inner Hidden }
			func (Key) MarshalText() ([]byte, error) { return nil, nil }
			type Values []Value
			type Value struct{ Root *Root }
			type Hidden struct{}
			type embedded struct{}
			type Status string
			type Wrapped struct{}
			type Optional[T any] struct{ value T }
			func (Optional[T]) MarshalJSON() ([]byte, error) { return nil, nil }`,
			"shop.Element shop.Key shop.Optional[shop.Wrapped] shop.Root shop.Value shop.Wrapped shop.embedded"},
		{"direct calls", header + `
			type (A struct{}; B struct{}; C struct{}; D []int; E struct{}; No struct{})
			func f(d *json.Decoder, e *json.Encoder) {
				json.Marshal(map[string][]*A{})
				json.Unmarshal(nil, new(B))
				d.Decode(&C{})
				e.Encode(D{})
				(*json.Encoder).Encode(e, E{})
				println(&No{})
			}`,
			"shop.A shop.B shop.C shop.D shop.E"},
		{"wrappers and variables", header + `
			type (A struct{}; B struct{}; C struct{}; D struct{}; E struct{}; F struct{}; No struct{})
			func outer(log, v any) { inner(v); println(log) }
			func inner(values ...any) {
				for _, v := range values {
					switch v := v.(type) {
					default:
						marshal(v)
					}
				}
				outer(nil, values)
			}
			var marshal = json.Marshal
			func made() (any, error) { return C{}, nil }
			func f() {
				outer(No{}, A{})
				var v any = &B{}
				w, _ := made()
				send := func(v any) { inner(v) }
				send(map[string]any{"v": v, "list": append([]any{w}, D{})})
				m := map[string]any{}
				m["e"] = E{}
				inner(m, any(F{}))
			}`,
			"shop.A shop.B shop.C shop.D shop.E shop.F"},
		{"fields and interfaces", header + `
			type (A struct{}; B struct{}; No struct{})
			type Codec interface{ Write(v any); JSON() }
			type Logger interface{ Write(v any); Flush() }
			type codec struct{}
			func (*codec) Write(v any) { json.Marshal(v) }
			func (*codec) JSON() {}
			type options struct{ body any }
			type Reply struct{ Data any 'json:"data"' }
			func f(c Codec, l Logger) Reply {
				o := options{body: A{}}
				c.Write(o.body)
				l.Write(No{})
				return Reply{B{}}
			}`,
			"shop.A shop.B shop.Reply"},
		{"type parameters", header + `
			type (A struct{}; B struct{}; No struct{})
			func Decode[T any]() (v T) { json.Unmarshal(nil, &v); return }
			func List[Other, T any]() []T { return Decode[[]T]() }
			type Store[T any] struct{}
			func (Store[U]) Save(v U) { json.Marshal(Box[U]{v}) }
			type Box[T any] struct{ Value T }
			var _ = List[No, A]
			var _ Store[B]`,
			"shop.A shop.B shop.Box[shop.B]"},
		{"tests", header + `
			type Plain struct{}
			type Page[T any] struct{ Item T 'json:"item"' }
-- shop_test.go --
			package shop
			import "encoding/json"
			type fake struct{ A int 'json:"a"' }
			var _, _ = json.Marshal(Page[Plain]{})`,
			"shop.Page[string]"},
		{"a framework", ginModule + `-- shop.go --
			package shop
			import "github.com/gin-gonic/gin"
			type (In struct{}; Out struct{}; No struct{})
			func handle(c *gin.Context) {
				c.ShouldBindJSON(&In{})
				c.JSON(200, gin.H{"data": []Out{}, "account": gin.Account{}})
				c.XML(200, No{})
			}`,
			"shop.In shop.Out github.com/gin-gonic/gin.Account"},
		{"code that does not compile", header + `
			type Grows[T any] struct{ Next *Grows[T] 'json:"next"'; Bad Missing }
			type Loop *Loop
			type List []List
			func f() {
				var x struct{ A Missing }
				json.Marshal([]any{missing, List{}, Loop(nil), x})
			}`,
			"shop.Grows[string] shop.List shop.Loop shop.f.x=cannot-be-named"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			want := strings.Fields(test.want)
			for i := range want {
				want[i] = strings.ReplaceAll(want[i], "=", " ")
			}
			find(t, test.archive).wantTypes(want...)
		})
	}
}

const twoPackages = `
-- api/api.go --
package api

import "example.com/shop/model"

type Reply struct{ Item model.Item }

func init() { model.Send(Reply{}) }
-- model/model.go --
package model

import "encoding/json"

type Item struct {
	Name string 'json:"name"'
}

func Send(v any) { json.Marshal(v) }
-- docs/README --
-- tagged/tagged.go --
//go:build special

package tagged
-- e2e/e2e_test.go --
package e2e_test
`

func TestPatterns(t *testing.T) {
	find(t, twoPackages, "./api", "./e2e").wantTypes("shop/api.Reply")
	find(t, twoPackages, "example.com/shop/...").wantTypes("shop/api.Reply", "shop/model.Item")

	f := open(t, twoPackages)
	for pattern, want := range map[string]string{
		"./docs/...":            "./docs/... matches no package",
		"./docs":                "./docs matches no package",
		"./missing":             "./missing matches no package",
		"example.com/shop/typo": "example.com/shop/typo matches no package",
		"..":                    ".. matches no package of your module",
		"net/http":              "net/http is outside your module",
		"./tagged":              "build constraints exclude",
		"-race":                 "is not a package pattern",
	} {
		_, _, err := f.builder.Discover(t.Context(), []string{"./api", pattern})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", pattern, err, want)
		}
	}
}

func TestMarshalersCallJSON(t *testing.T) {
	f := find(t, header+`
		type A struct{ B *B 'json:"b"'; Deep Deep }
		type B struct{ A *A }
		type Deep struct{}
		func (Deep) MarshalJSON() ([]byte, error) { return helper() }
		func helper() ([]byte, error) { return json.Marshal(1) }
		type ByHand struct{}
		func (ByHand) MarshalJSON() ([]byte, error) { return nil, nil }
		type Box[T any] struct{ Value T 'json:"value"' }
		var _, _ = Box[Deep]{}, Box[ByHand]{}
		var anonymous struct{ Deep Deep 'json:"deep"' }`)
	// B is in a cycle with A, and Box is first seen with an argument that calls encoding/json.
	for _, test := range []struct {
		name string
		want bool
	}{
		{"shop.A", true},
		{"shop.B", true},
		{"shop.Box[shop.Deep]", true},
		{"shop.Box[shop.ByHand]", false},
		{"shop.ByHand", false},
		{"shop.anonymous", true},
	} {
		if f.MarshalersCallJSON(f.typeNamed(test.name)) != test.want {
			t.Errorf("%s: want %t", test.name, test.want)
		}
	}
}
