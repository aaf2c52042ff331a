package build

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

func TestWhichLibrariesKeepOmitEmpty(t *testing.T) {
	const user, ginJSON, otherDependency = "shop", "github.com/gin-gonic/gin/codec/json", "example.com/other"
	for _, test := range []struct {
		importer, library, version string
		want                       bool
	}{
		{user, "github.com/json-iterator/go", "v1.1.12", true},
		{user, "github.com/goccy/go-json", "v0.10.5", true},
		{user, "github.com/goccy/go-json", "v0.12.0", false},
		{user, "github.com/fxamacker/cbor", "v1.5.1", true},
		{user, "github.com/fxamacker/cbor/v2", "v2.9.0", true},
		{user, "github.com/ugorji/go/codec", "v1.3.0", true},
		{user, "github.com/go-json-experiment/json", "v1.27.2", false},
		{user, "github.com/valyala/fastjson", "v1.6.10", false},
		{ginJSON, "github.com/json-iterator/go", "v1.1.12", true},
		{ginJSON, "github.com/bytedance/sonic", "v1.15.5", false},
		{"github.com/cloudwego/hertz/pkg/common/json", "github.com/bytedance/sonic", "v1.11.0", true},
		{otherDependency, "github.com/json-iterator/go", "v1.1.12", false},
	} {
		b := &Builder{project: &project{paths: []string{user}}}
		code := &Code{packages: []*gotool.Package{
			{ImportPath: test.importer, Module: &gotool.Module{Path: test.importer}, Imports: []string{test.library}},
			{ImportPath: test.library, Module: &gotool.Module{Path: test.library, Version: test.version}},
		}}
		if got := b.reliesOnOmitEmpty(code); got != test.want {
			t.Errorf("%+v: got %t", test, got)
		}
	}
}

func TestASchemaGeneratorInGoModKeepsOmitEmpty(t *testing.T) {
	for required, want := range map[string]bool{
		"k8s.io/apimachinery":              true,
		"github.com/invopop/jsonschema":    true,
		"github.com/swaggo/swag/v2":        true,
		"github.com/danielgtaylor/huma/v2": true,
		"github.com/swaggo/swagger-ui":     false,
		"k8s.io/klog/v2":                   false,
	} {
		b := &Builder{project: &project{requires: map[string]string{required: "v1.0.0"}}}
		if got := b.reliesOnOmitEmpty(new(Code)); got != want {
			t.Errorf("%s: got %t", required, got)
		}
	}
}
