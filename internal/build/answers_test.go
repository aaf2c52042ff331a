package build_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

const answeredModule = `
-- go.mod --
module example.com/shop

go 1.26

require example.com/money v1.0.0

replace example.com/money => ./money
-- order.go --
package shop

import (
	"bytes"
	"encoding/json"

	"example.com/money"
)

type Order struct {
	Item  Item
	Price money.Amount ` + "`json:\"price,omitempty\"`" + `
}

type Item interface{ isItem() }

type Book struct{ Title string }

func (Book) isItem() {}

func (b Book) MarshalJSON() ([]byte, error) { return json.Marshal(struct{ Name string }{b.Title}) }
-- api/api.go --
package api

import "encoding/json"

func Check(data []byte) bool { return json.Valid(data) }
-- money/go.mod --
module example.com/money
-- money/money.go --
package money

type Amount int
`

// answers has all that a run asks about a target's code, short of a rewrite of its calls.
type answers struct {
	Reach  swap.Reach
	Survey build.Survey
	Calls  []result.LibraryCalls
	Edits  []swap.TagEdit
	// Edited is the key of the switch that makes the edits.
	Edited string
}

// ask reads the code as a new run does, and reports whether it had to be loaded.
func (m *userModule) ask() (found answers, wasLoaded bool) {
	m.t.Helper()
	m.reopen()
	ctx := m.t.Context()
	recipe := m.recipe("jsonv2", "Order")
	code, err := m.builder.TargetAndModuleCode(ctx, recipe.Targets[0])
	must(m.t, err)
	found.Reach = code.Reach
	found.Survey, err = m.builder.Survey(ctx, code, recipe.Targets[0], true)
	must(m.t, err)
	found.Calls, err = m.builder.CountCalls(ctx, code)
	must(m.t, err)
	found.Edits = m.builder.TagEdits(ctx, code, recipe.Candidate, swap.Selection{ForMerging: true})
	found.Edited = m.builder.EditTags(ctx, code, found.Edits).Key()
	return found, code.IsLoaded()
}

func diffAnswers(a, b answers) string {
	return cmp.Diff(a, b, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(swap.Call{}, target.Symbol{}))
}

func TestUnchangedCodeIsNotLoadedAgain(t *testing.T) {
	m := newModule(t, answeredModule)
	first, _ := m.ask()
	if len(first.Survey.Relations.Types) == 0 || len(first.Survey.Reliance) == 0 || len(first.Calls) == 0 || len(first.Edits) == 0 {
		t.Fatalf("an answer is missing from %+v", first)
	}
	second, wasLoaded := m.ask()
	if diff := diffAnswers(first, second); diff != "" || wasLoaded {
		t.Errorf("loaded again: %t; the answers (-first +second):\n%s", wasLoaded, diff)
	}
}

// All these files have the same time, and the first two edits also keep the size.
func TestAnswersFollowEveryEdit(t *testing.T) {
	m := newModule(t, answeredModule)
	before, _ := m.ask()
	for _, edit := range []struct{ file, content string }{
		{"money/money.go", "package money\n\ntype Amount any\n"},
		{"api/api.go", "package api\n\nimport \"encoding/json\"\nfunc Check(data []byte) bool { return json.Valid(data) }\n\n"},
		{"feed/feed.go", "package feed\n\nimport \"encoding/json\"\n\nvar Decoder = json.NewDecoder(nil)\n"},
		{"api/old.go", "//go:build never\n\npackage api\n\nimport \"encoding/json\"\n\nvar _ = json.Indent\n"},
		{"api/old.go", "//go:build never\n\npackage api\n\nimport \"encoding/json\"\n\nvar _ = json.Marshal\n"},
	} {
		m.write(edit.file, []byte(edit.content))
		after, _ := m.ask()
		if diffAnswers(before, after) == "" {
			t.Errorf("the answers do not show the edit of %s", edit.file)
		}
		before = after
	}
}

// answerFiles returns the paths of all the answers in the cache.
func answerFiles(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(os.Getenv(build.EnvCache), "answer", "*", "files", "*"))
	must(t, err)
	return paths
}

func TestDamagedAnswersAreFoundAgain(t *testing.T) {
	m := newModule(t, answeredModule)
	first, _ := m.ask()
	for name, damage := range map[string]func([]byte) []byte{
		"cut off":      func(content []byte) []byte { return content[:len(content)-1] },
		"empty":        func([]byte) []byte { return nil },
		"another byte": func(content []byte) []byte { return bytes.ReplaceAll(content, []byte("Book"), []byte("Cook")) },
	} {
		for _, path := range answerFiles(t) {
			content, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, damage(content), 0o600))
		}
		second, wasLoaded := m.ask()
		if diff := diffAnswers(first, second); diff != "" || !wasLoaded {
			t.Errorf("%s: loaded again: %t; the answers (-first +second):\n%s", name, wasLoaded, diff)
		}
	}
}

func TestEditsDoNotPileUpAnswers(t *testing.T) {
	m := newModule(t, answeredModule)
	m.ask()
	before := len(answerFiles(t))
	// The question about the edits of tags names the field, and so changes too.
	m.write("order.go", []byte("package shop\n\ntype Order struct {\n\tCount int `json:\"count,omitempty\"`\n}\n"))
	m.ask()
	if after := len(answerFiles(t)); after != before {
		t.Errorf("there are %d answers after an edit, and were %d before it", after, before)
	}
}
