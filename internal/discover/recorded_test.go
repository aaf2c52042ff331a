package discover_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/record"
)

const recordedModule = ginModule + `-- shop.go --
package shop

import "github.com/gin-gonic/gin"

var _ gin.H

type Missed struct{ Part Part }
type Part struct{}
type Page[T any] struct{ Items []T 'json:"items"' }
type Number interface{ Int() int }

func first() {
	type request struct{ A int }
	var reply struct{ OK bool; done func() }
}

func second() {
	type request struct{ B int 'json:"b"' }
	var reply struct{ OK bool; done func() }
}

func Fetch[T any]() {
	type envelope struct{ Data T }
	var wrapped struct{ Value T }
}

var _ = Fetch[int]

type Base = Part

var embeds struct{ *Base }
-- shop_test.go --
package shop

type fake struct{}

func helper() {
	type request struct{ C int }
	var table struct{ Name string }
}
-- lib.v2/lib.go --
package lib

type Thing struct{ Other Other }
type Other struct{}
-- cmd/a/main.go --
package main

type config struct{}
-- cmd/b/main.go --
package main

type config struct{}
`

func TestRecorded(t *testing.T) {
	f := find(t, recordedModule, ".", "./cmd/...")
	f.wantTypes("shop.Page[string]", "shop.second.request")

	at := func(file string, line int) record.Caller {
		return record.Caller{File: filepath.Join(f.dir, file), Line: line, InTest: strings.HasSuffix(file, "_test.go")}
	}
	inCode := at("shop.go", 5)
	inTest := at("shop_test.go", 3)
	tests := []struct {
		name   string
		fields []string
		caller record.Caller
		want   string // empty for a type that is left out
	}{
		{"@.Missed", nil, inTest, "shop.Missed shop.go:7"},
		{"[]*@.Missed", nil, inTest, "[]*shop.Missed shop_test.go:3"},
		{"[]*@.Missed", nil, inCode, "[]*shop.Missed shop.go:5"},
		{"map[string][2]interface {}", nil, inCode, "map[string][2]any shop.go:5"},
		{"map[string]int", nil, inTest, ""},
		{"map[string]int", nil, record.Caller{}, ""},
		{"github.com/gin-gonic/gin.H", nil, inCode, "github.com/gin-gonic/gin.H shop.go:5"},
		{"github.com/gin-gonic/gin.Account", nil, inTest, ""},
		{"example.org/unknown.Type", nil, inCode, ""},
		{"interface {}", nil, inCode, ""},
		{"@.Number", nil, inCode, ""},
		{"string", nil, inCode, ""},
		{"@.fake", nil, inCode, ""},
		{"@_test.external", nil, inCode, ""},
		{"@.Page[@.fake]", nil, inCode, ""},
		{"@.Page[map[string]@/lib%2ev2.Thing]", nil, inTest, "shop.Page[map[string]shop/lib.v2.Thing] shop.go:9"},
		{"@.Page[@.request·1]", nil, inTest, "shop.Page[shop.first.request] shop.go:9"},
		{"@.Page[@.request·2]", nil, inTest, "shop.Page[shop.second.request] shop.go:9"},
		{"@.Page[@.request·3]", nil, inTest, ""},
		{"@.request", []string{"A "}, inTest, "shop.first.request shop.go:13"},
		{"@.request", []string{`B json:"b"`}, inTest, "shop.second.request shop.go:18"},
		{"@.request", []string{"C "}, inCode, ""},
		{"@.envelope[@.Part]", nil, inCode, "shop.envelope[shop.Part] shop.go:23"},
		{"struct { Value int }", nil, inCode, "shop.Fetch.wrapped[int] shop.go:24"},
		{"struct { OK bool; done func() }", nil, at("shop.go", 20), "shop.second.reply shop.go:19"},
		{"struct { *@.Part }", nil, inCode, "shop.embeds shop.go:31"},
		{"struct { Base = *@.Part }", nil, inCode, "shop.embeds shop.go:31"},
		{"struct { Name string }", nil, inCode, ""},
		{`struct { @.Part; N int "json:\"a;}\"" }`, nil, inCode, "struct{shop.Part; N int `json:\"a;}\"`} shop.go:5"},
		{"main.config", nil, at("cmd/b/main_test.go", 1), "shop/cmd/b.config cmd/b/main.go:3"},
		{"@/cmd/a.config", nil, inTest, "shop/cmd/a.config cmd/a/main.go:3"},
		{"@/lib%2ev2.Thing", nil, inTest, "shop/lib.v2.Thing lib.v2/lib.go:3"},
		{"map[", nil, inCode, ""},
		{"@.Page[int,int]", nil, inCode, ""},
		{"@.Page", nil, inCode, ""},
	}
	for _, test := range tests {
		name := strings.ReplaceAll(test.name, "@", "example.com/shop")
		found := f.Recorded(record.Type{Name: name, Fields: map[string][]string{name: test.fields}}, test.caller)
		got := ""
		if found != nil {
			got = fmt.Sprintf("%s %s:%d%s", short(found.Name), found.Place.File, found.Place.Line, found.Skip)
		}
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.name, test.fields, got, test.want)
		}
	}

	f.typeNamed("shop.Part") // it is reachable from Missed
	for _, found := range f.Types() {
		isPlaceholder := short(found.Name) == "shop.Page[string]"
		isUnselected := short(found.Name) == "shop/lib.v2.Other"
		if isPlaceholder || isUnselected {
			t.Errorf("%s is among the types", found.Name)
		}
	}
}
