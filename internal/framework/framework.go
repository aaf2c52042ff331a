// Package framework lists the web frameworks and HTTP clients that call a JSON library for their users.
//
// Such calls are in a dependency, so no rewrite of the user's code reaches them. Each
// framework has a way of its own to choose the library: a build tag, or a setting in
// the user's code. For a setting, [Framework.Lines] gives the code to add.
//
// The list says only what to try. Package build confirms it at the user's version,
// by asking the go command what the framework imports under a tag.
package framework

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Framework is one major version of a framework.
type Framework struct {
	Name   string
	Module string
	// JSONPackages has the package that imports the JSON library, under each path that it has had.
	// It and Choices are empty unless build tags choose the library.
	JSONPackages []string
	Choices      []Choice
	// Setting is how the user's code can choose the library, if it can.
	Setting Setting
}

// A Choice is a library that build tags can choose.
type Choice struct {
	// Candidate is the library in the configuration that the framework gives it.
	Candidate candidate.ID
	// Tags has the tags that choose it. If they have changed between versions, the newest come first.
	Tags [][]string
}

// A Setting is the fields, variables or methods through which code gives a framework its JSON library.
type Setting struct {
	// Title is what the framework's documentation calls it.
	Title string
	// Package declares the Names.
	Package string
	Names   []string
	// template is the code that sets it, for [Framework.Lines]. It is empty if there are no lines to offer.
	template string
	// imports are the packages that the template needs, besides the library's.
	imports []string
}

// All returns the frameworks that marshalbench knows.
func All() []Framework {
	return []Framework{
		gin(),
		hertz(),
		echo("github.com/labstack/echo/v4", "echo.Context"),
		echo("github.com/labstack/echo/v5", "*echo.Context"),
		fiber("github.com/gofiber/fiber/v2"),
		fiber("github.com/gofiber/fiber/v3"),
		resty(),
	}
}

// HasTags reports whether build tags choose the framework's library.
func (f Framework) HasTags() bool { return len(f.Choices) > 0 }

// ChoiceOf returns the choice for a library, if the framework has one.
func (f Framework) ChoiceOf(library string) (Choice, bool) {
	i := slices.IndexFunc(f.Choices, func(c Choice) bool { return c.Candidate.Name == library })
	if i < 0 {
		return Choice{}, false
	}
	return f.Choices[i], true
}

// Imported returns the library that build tags have given the framework, or encoding/json if none is found.
// librariesOf names the JSON libraries that a package imports in the build.
func (f Framework) Imported(librariesOf func(importPath string) []string) candidate.ID {
	for _, path := range f.JSONPackages {
		for _, library := range librariesOf(path) {
			if choice, ok := f.ChoiceOf(library); ok {
				return choice.Candidate
			}
		}
	}
	return candidate.Std()
}

// IsTag reports whether a build tag takes part in choosing the framework's library.
func (f Framework) IsTag(tag string) bool {
	return slices.ContainsFunc(f.Choices, func(c Choice) bool { return slices.Contains(slices.Concat(c.Tags...), tag) })
}

func gin() Framework {
	const module = "github.com/gin-gonic/gin"
	return Framework{
		Name:         "gin",
		Module:       module,
		JSONPackages: []string{module + "/codec/json", module + "/internal/json"},
		Choices: []Choice{
			{Candidate: candidate.Std(), Tags: [][]string{nil}},
			{Candidate: candidate.ID{Name: "goccy"}, Tags: [][]string{{"go_json"}}},
			{Candidate: candidate.ID{Name: "jsoniter", Config: "compat"}, Tags: [][]string{{"jsoniter"}}},
			{Candidate: candidate.ID{Name: "sonic", Config: "std"}, Tags: [][]string{{"sonic"}, {"sonic", "avx"}}},
		},
		Setting: Setting{Title: "codec/json.API", Package: module + "/codec/json", Names: []string{"API"}},
	}
}

func hertz() Framework {
	const module = "github.com/cloudwego/hertz"
	return Framework{
		Name:         "hertz",
		Module:       module,
		JSONPackages: []string{module + "/pkg/common/json"},
		Choices: []Choice{
			{Candidate: candidate.Std(), Tags: [][]string{{"stdjson"}}},
			{Candidate: candidate.ID{Name: "sonic", Config: "std"}, Tags: [][]string{nil}},
		},
	}
}
