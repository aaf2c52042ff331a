package build_test

import (
	"go/version"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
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
	if untouched := m.builder.EditTags(t.Context(), code, nil); untouched.Key() == change.Key() {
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
	selection.Tags = m.builder.TagEdits(t.Context(), code, c, selection)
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

const moduleWithUseNumber = `
-- go.mod --
module example.com/shop

go 1.26
-- shop.go --
package shop

import (
	"encoding/json"
	"strings"
)

type Order struct{ ID any }

func Copy(document string) ([]byte, error) {
	dec := json.NewDecoder(strings.NewReader(document))
	dec.UseNumber()
	var order Order
	if err := dec.Decode(&order); err != nil {
		return nil, err
	}
	return json.Marshal(order)
}
-- shop_test.go --
package shop

import "testing"

func TestCopy(t *testing.T) {
	const document = "{\"ID\":[1.50,\"a\"]}"
	if data, err := Copy(document); err != nil || string(data) != document {
		t.Errorf("got %s, %v", data, err)
	}
}
`

func TestUseNumberWithAVersionOfJSONv2ThatHasSkipFunc(t *testing.T) {
	m := newModule(t, moduleWithUseNumber)
	r := m.recipe("jsonv2:WithNumber@v0.0.0-20251027170946-4849db3c2f7e", "Order")
	m.switchAndTest(r.Candidate)

	// The worker has the same helpers.
	ctx := t.Context()
	w := m.start(r)
	must(t, w.SetConfig(ctx, r.Candidate.WorkerConfig()))
	withUseNumber := probe.Probe{Input: []byte(`{"ID":[1.50,"a"]}`), Call: call.Call{Option: call.UseNumber}}
	outcomes, err := w.Probe(ctx, wire.StreamDecode, []probe.Probe{withUseNumber})
	must(t, err)
	if got := outcomes[0][0]; got.Failed || !strings.Contains(string(got.Data), "1.50") {
		t.Errorf("the worker gives %q, with the error %q", got.Data, got.Message)
	}
}

// The module then forwards to a json/v2 that wants SkipFunc, and does not declare that.
func TestUseNumberStaysWithTheExperimentOfGo126(t *testing.T) {
	if version.Compare(runtime.Version(), "go1.27") >= 0 {
		t.Skip("json/v2 is no experiment")
	}
	t.Setenv("GOEXPERIMENT", "jsonv2")
	m := newModule(t, moduleWithUseNumber)
	change := m.switchAndTest(m.recipe("jsonv2:Deterministic").Candidate)
	if len(change.Sites) != 1 || len(change.Stayed) == 0 {
		t.Errorf("switched %v and left %v, want only Marshal to be switched", change.Sites, change.Stayed)
	}
}

// switchAndTest switches the module to a candidate, and requires its tests to pass then.
func (m *userModule) switchAndTest(c catalog.Candidate) *build.Switch {
	m.t.Helper()
	ctx := m.t.Context()
	code, err := m.builder.ModuleCode(ctx)
	must(m.t, err)
	change, err := m.builder.Switch(ctx, code, c, swap.Selection{ForMerging: true})
	must(m.t, err)
	tests, err := m.builder.Tests(ctx, change, m.builder.OwnPackages())
	must(m.t, err)
	var output strings.Builder
	if err := tests.Run(ctx, true, &output, m.builder.OwnPackages()...); err != nil {
		m.t.Errorf("%v\n%s", err, &output)
	}
	return change
}
