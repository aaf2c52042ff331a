package build_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// go test runs go vet in each package's directory, and that of the new package is not on disk.
func TestTheTestsOfASwitchWithANewPackage(t *testing.T) {
	m := newModule(t, `
-- go.mod --
module example.com/shop

go 1.16
-- shop.go --
package shop

import "encoding/json"

func Tags() ([]byte, error) { return json.Marshal([]string(nil)) }
-- shop_test.go --
package shop

import "testing"

func TestIsSwitched(t *testing.T) {
	if data, _ := Tags(); string(data) != "[]" {
		t.Errorf("got %s", data)
	}
}
`)
	ctx := t.Context()
	code, err := m.builder.ModuleCode(ctx)
	must(t, err)
	change, err := m.builder.Switch(ctx, code, m.recipe("jsonv2:Deterministic").Candidate, swap.Selection{ForMerging: true})
	must(t, err)
	tests, err := m.builder.Tests(ctx, change, m.builder.OwnPackages())
	must(t, err)
	if want := []string{"example.com/shop"}; !slices.Equal(tests.Packages, want) {
		t.Errorf("the packages to test are %v, want %v", tests.Packages, want)
	}
	var output strings.Builder
	if err := tests.Run(ctx, true, &output, m.builder.OwnPackages()...); err != nil {
		t.Errorf("%v\n%s", err, &output)
	}

	patch, err := m.builder.Patch(ctx, change, tests)
	must(t, err)
	if !strings.Contains(string(patch.Diff), "+++ b/internal/jsoncodec/jsoncodec.go") {
		t.Errorf("the patch lacks the new package:\n%s", patch.Diff)
	}
	if untouched := m.builder.EditTags(code, nil); untouched.Key() == change.Key() {
		t.Error("the switch has the key of the untouched code")
	}
}

func TestASwitchWithOnlyEditsOfTags(t *testing.T) {
	m := newModule(t, `
-- go.mod --
module example.com/shop

go 1.21
-- shop.go --
package shop

type Order struct {
	Count int "json:\"count,omitempty\""
}
-- shop_test.go --
package shop

import (
	"reflect"
	"testing"
)

func TestIsEdited(t *testing.T) {
	if tag := reflect.TypeOf(Order{}).Field(0).Tag.Get("json"); tag != "count,omitzero" {
		t.Errorf("got %s", tag)
	}
}
`)
	ctx := t.Context()
	code, err := m.builder.ModuleCode(ctx)
	must(t, err)
	c := m.recipe("jsonv2/auto").Candidate
	selection := swap.Selection{ForMerging: true}
	selection.Tags = m.builder.TagEdits(code, c, selection)
	change, err := m.builder.Switch(ctx, code, c, selection)
	must(t, err)
	if len(change.Sites) != 0 || len(change.TagEdits()) != 1 || change.GoLine != "1.24" {
		t.Errorf("got the sites %v, the edits %v and the go line %q", change.Sites, change.TagEdits(), change.GoLine)
	}
	tests, err := m.builder.Tests(ctx, change, m.builder.OwnPackages())
	must(t, err)
	var output strings.Builder
	if err := tests.Run(ctx, true, &output, m.builder.OwnPackages()...); err != nil {
		t.Errorf("%v\n%s", err, &output)
	}

	patch, err := m.builder.Patch(ctx, change, tests)
	must(t, err)
	for text, want := range map[string]bool{"+go 1.24": true, "count,omitzero": true, "jsoncodec": false, "require": false} {
		if strings.Contains(string(patch.Diff), text) != want {
			t.Errorf("has %q: got %t, want %t\n%s", text, !want, want, patch.Diff)
		}
	}
}
