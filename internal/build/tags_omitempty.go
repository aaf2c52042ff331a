package build

import (
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/framework"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// This file finds the other readers of the user's json tags, for which omitempty must stay.

// ugorjiModule is an encoder outside the catalog that reads json tags, with its own rules for what is empty.
const ugorjiModule = "github.com/ugorji/go"

// schemaGenerators returns the modules that take a field without omitempty for a required one. The version is not
// looked at: one that has learnt omitzero would still see the omitempty go that is removed from a struct.
func schemaGenerators() []string {
	return []string{
		// controller-gen is seldom in go.mod, but the types that it reads need apimachinery.
		"k8s.io/apimachinery",
		"k8s.io/kube-openapi",
		"sigs.k8s.io/controller-tools",
		"github.com/alecthomas/jsonschema",
		"github.com/danielgtaylor/huma",
		"github.com/google/jsonschema-go",
		"github.com/invopop/jsonschema",
		"github.com/swaggo/swag",
	}
}

// reliesOnOmitEmpty reports whether the user's tags have a reader for which omitempty must stay.
func (b *Builder) reliesOnOmitEmpty(code *Code) bool {
	return b.requiresSchemaGenerator() || slices.ContainsFunc(b.calledModules(code), needsOmitEmpty)
}

// requiresSchemaGenerator goes by go.mod, since a generator that runs as a tool is in no build.
func (b *Builder) requiresSchemaGenerator() bool {
	for required := range b.project.requires {
		if slices.ContainsFunc(schemaGenerators(), func(generator string) bool { return isPartOf(required, generator) }) {
			return true
		}
	}
	return false
}

// calledModules returns the modules that may be given the user's values. They are those that the
// user's code imports outside tests, and those that build tags have given a framework for JSON.
func (b *Builder) calledModules(code *Code) []*gotool.Module {
	var frameworkPackages []string
	for _, f := range framework.All() {
		frameworkPackages = append(frameworkPackages, f.JSONPackages...)
	}
	imported := map[string]bool{}
	for _, p := range code.packages {
		if b.isOwn(p) && p.ForTest == "" || slices.Contains(frameworkPackages, p.ImportPath) {
			for _, path := range p.Imports {
				imported[path] = true
			}
		}
	}
	var modules []*gotool.Module
	for _, p := range code.packages {
		if imported[p.ImportPath] && p.Module != nil {
			modules = append(modules, p.Module)
		}
	}
	return modules
}

func needsOmitEmpty(m *gotool.Module) bool {
	return isPartOf(m.Path, ugorjiModule) || slices.ContainsFunc(catalog.Libraries(), func(l catalog.Library) bool {
		return l.NeedsOmitEmpty(m.Version) && isPartOf(m.Path, l.Module)
	})
}

// isPartOf reports whether a module is another one in any major version, or lies beneath that.
func isPartOf(modulePath, other string) bool {
	root, _, _ := module.SplitPathVersion(other)
	return strings.HasPrefix(modulePath+"/", root+"/")
}
