package discover_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/discover"
)

func TestBlameOnTheErrorsOfJSONv2(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program with json/v2")
	}
	// The module has this project's requirements, and so its version of json/v2.
	goMod := regexp.MustCompile(`^module .*`).ReplaceAllString(read(t, "../../go.mod"), "module example.com/shop")
	f := find(t, "-- go.mod --\n"+goMod+"-- go.sum --\n"+read(t, "../../go.sum")+read(t, "testdata/refused.txtar"))
	command := exec.CommandContext(t.Context(), "go", "run", ".")
	command.Dir = f.dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	want := map[string]string{}
	for i, line := range strings.Split(read(t, filepath.Join(f.dir, "main.go")), "\n") {
		_, comment, _ := strings.Cut(line, "// ")
		for mark := range strings.SplitSeq(comment, ", ") {
			name, declaration, _ := strings.Cut(mark, " ")
			want[name] = fmt.Sprint(declaration, " in line ", i+1)
		}
	}
	for line := range strings.Lines(string(output)) {
		name, errorText, _ := strings.Cut(line, " ")
		field, declaration, ok := f.Blame(f.typeNamed("shop."+name), errorText, "")
		got := ""
		if ok {
			got = fmt.Sprint(declaration, " in line ", field.Line)
		}
		if got != want[name] {
			t.Errorf("got %q, want %q, for %s", got, want[name], line)
		}
	}
}

func TestBlameDoesNotGuess(t *testing.T) {
	f := find(t, `-- shop.go --
		package shop
		import "time"
		type httpHeader map[string]string
		type Job struct {
			httpHeader
			Wait, Limit time.Duration
			id int 'json:"id"'
		}`)
	tests := []struct{ errorText, pointer, want string }{
		{"unsupported: httpHeader", "", "httpHeader"},
		{"unsupported: httpHeaders", "", ""},
		{"unsupported field id", "", "id"},
		{"the id is missing", "", ""},
		{"out of memory", "/Wait", ""},
		{`bad value within "/id"`, "", ""},
		{"cannot encode time.Duration", "/Limit", "Limit"},
		{"cannot encode time.Duration", "", ""},
	}
	for _, test := range tests {
		field, _, ok := f.Blame(f.typeNamed("shop.Job"), test.errorText, test.pointer)
		if field.Field != test.want || ok != (test.want != "") {
			t.Errorf("%q at %q: got %q, %t, want %q", test.errorText, test.pointer, field.Field, ok, test.want)
		}
	}
}

func TestBlameKnowsCopiesByTheirOriginals(t *testing.T) {
	f := find(t, `-- shop.go --
		package shop
		func f() {
			type labels map[string]string
			type request struct {
				ID int 'json:"id"'
				labels
			}
		}`)
	request := f.typeNamed("shop.request")
	copied := strings.Replace(request.Symbol.Expr, "request", "labels", 1)
	if !strings.Contains(request.Symbol.Copy.Source, "type "+copied+" ") || discover.OriginalNames(copied) != "labels" {
		t.Fatalf("%s is not the copy of labels in\n%s", copied, request.Symbol.Copy.Source)
	}
	field, _, _ := f.Blame(request, "cannot embed field "+copied, "")
	if describe(field) != "shop.request labels shop.go:6" {
		t.Errorf("got %q, want the field labels", describe(field))
	}
}
