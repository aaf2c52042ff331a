package discover_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

const onOtherLibraries = `
-- go.mod --
module example.com/shop

go 1.24

require (
	github.com/bytedance/sonic v1.15.5
	github.com/goccy/go-json v0.12.0
	github.com/json-iterator/go v1.1.12
	github.com/segmentio/encoding v0.5.4
)
`

func (f *fixture) wantCalls(want ...string) {
	f.t.Helper()
	got := lists.Map(f.CountCalls(), func(c result.LibraryCalls) string {
		return fmt.Sprintf("%s %d+%d custom=%t %s", c.ID, c.Calls, c.InMarshalers, c.Custom, c.Framework)
	})
	slices.Sort(got)
	if !cmp.Equal(want, got) {
		f.t.Errorf("calls (-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestFindsWhatReachesOtherLibraries(t *testing.T) {
	f := find(t, onOtherLibraries+`
-- shop.go --
package shop

import (
	"io"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/decoder"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"
)

type (
	Frozen   struct{ N int }
	Iterated struct{ N int }
	Generic  struct{ N int }
	Streamed struct{ N int }
	LowLevel struct{ N int }
	Parsed   struct{ N int }
	Unused   struct{ N int }
	Variant  struct{ N float32 }
	Message  struct{ variant Variant }
)

var frozen = jsoniter.Config{TagKey: "api"}.Froze()

func use(w io.Writer, iter *jsoniter.Iterator) {
	frozen.MarshalToString(Frozen{})
	iter.ReadVal(new(Iterated))
	goccy.UnmarshalOf(nil, new(Generic))
	sonic.ConfigStd.NewEncoder(w).Encode(Streamed{})
	decoder.NewDecoder("").Decode(new(LowLevel))
	segmentio.Parse(nil, new(Parsed), 0)
}

func (m *Message) UnmarshalJSON(data []byte) error { return sonic.Unmarshal(data, &m.variant) }
`)
	f.wantTypes("shop.Frozen", "shop.Generic", "shop.Iterated", "shop.LowLevel", "shop.Message", "shop.Parsed", "shop.Streamed", "shop.Variant")
	f.wantRelations("Message", "shop.Variant decoded")
}

func TestCountsTheCallersOfAHelperAndNoTests(t *testing.T) {
	const archive = onOtherLibraries + `
-- jsonx/jsonx.go --
package jsonx

import jsoniter "github.com/json-iterator/go"

var api = jsoniter.ConfigCompatibleWithStandardLibrary

func Write(v any) { write(v) }
func write(v any) { api.Marshal(v) }
-- api/api.go --
package api

import (
	"encoding/json"

	"example.com/shop/jsonx"
)

type T struct{ N int }

func (t *T) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &t.N) }

func serve() {
	jsonx.Write(T{})
	jsonx.Write([]T{})
	jsonx.Write(1)
	json.Marshal(T{})
}
-- api/api_test.go --
package api

import "encoding/json"

func init() { json.Marshal(1); json.Marshal(2); json.Marshal(3) }
-- tool/tool.go --
package tool

import jsoniter "github.com/json-iterator/go"

var _, _ = jsoniter.Config{TagKey: "api", EscapeHTML: true}.Froze().Marshal(1)
-- model/model.go --
package model

type M struct{ N int 'json:"n"' }
`
	find(t, archive, "./api").wantCalls("jsoniter/compat 3+0 custom=false ", "std 1+1 custom=false ")
	// A package without calls is on what the rest of the module uses.
	find(t, archive, "./model").wantCalls("jsoniter 1+0 custom=true ", "jsoniter/compat 3+0 custom=false ", "std 1+1 custom=false ")
}

func TestAFrameworkCountsForTheLibraryThatItIsGiven(t *testing.T) {
	find(t, onOtherLibraries+`
require github.com/gofiber/fiber/v2 v2.0.0
require github.com/labstack/echo/v4 v4.0.0
replace github.com/gofiber/fiber/v2 => ./fiber
replace github.com/labstack/echo/v4 => ./echo
-- fiber/go.mod --
module github.com/gofiber/fiber/v2
-- fiber/fiber.go --
package fiber

type Config struct{ JSONEncoder func(interface{}) ([]byte, error) }
type Ctx struct{}

func (*Ctx) JSON(interface{}) {}
-- echo/go.mod --
module github.com/labstack/echo/v4
-- echo/echo.go --
package echo

type Context interface{ JSON(int, interface{}) }
-- shop.go --
package shop

import (
	goccy "github.com/goccy/go-json"
	"github.com/gofiber/fiber/v2"
	jsoniter "github.com/json-iterator/go"
	"github.com/labstack/echo/v4"
)

var _ = fiber.Config{JSONEncoder: goccy.Marshal}

type serializer struct{}

func (serializer) Serialize(c echo.Context, v any, indent string) error {
	return jsoniter.ConfigFastest.NewEncoder(nil).Encode(v)
}

func serve(f *fiber.Ctx, e echo.Context) {
	f.JSON(1)
	f.JSON(2)
	e.JSON(200, 3)
}
`).wantCalls("goccy 2+0 custom=false fiber", "jsoniter/fastest 2+0 custom=false echo")
}

func TestHertzCountsForTheLibraryThatItImports(t *testing.T) {
	for imported, want := range map[string]string{"github.com/bytedance/sonic": "sonic/std", "encoding/json": "std"} {
		find(t, onOtherLibraries+`
require github.com/cloudwego/hertz v0.1.0
replace github.com/cloudwego/hertz => ./hertz
-- hertz/go.mod --
module github.com/cloudwego/hertz
-- hertz/pkg/common/json/json.go --
package json

import _ "`+imported+`"
-- hertz/pkg/app/app.go --
package app

import _ "github.com/cloudwego/hertz/pkg/common/json"

type RequestContext struct{}

func (*RequestContext) JSON(int, interface{}) {}
-- shop.go --
package shop

import "github.com/cloudwego/hertz/pkg/app"

func serve(c *app.RequestContext) { c.JSON(200, 1) }
`).wantCalls(want + " 1+0 custom=false hertz")
	}
}

func TestRegistrationsHoldInWorkersOnlyFromInit(t *testing.T) {
	f := find(t, onOtherLibraries+`
-- shop.go --
package shop

import (
	"time"

	jsoniter "github.com/json-iterator/go"
)

type Order struct{ Wait time.Duration 'json:"wait"' }

func init()  { jsoniter.RegisterTypeEncoder("time.Duration", nil) }
func SetUp() { jsoniter.RegisterExtension(nil) }
`)
	want := []result.Registration{
		{Library: "jsoniter", File: "shop.go", Line: 11, Type: "time.Duration", InWorkers: true},
		{Library: "jsoniter", File: "shop.go", Line: 12},
	}
	if got := f.Registrations(); !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}
	f.wantTypes("shop.Order", "time.Duration")
}
