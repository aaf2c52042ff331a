package discover_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// A tagCase is a struct, with ' for a backquote.
type tagCase struct {
	fields string
	// want has the new value of each edited tag.
	want string
	// values are the struct's literals, without their braces and separated by semicolons. The zero value is always tried.
	values string
	// stillDiffers is set if json/v2 differs from encoding/json whatever the tags.
	stillDiffers bool
	// dependsOnGo is set if that is so with only some toolchains.
	dependsOnGo bool
}

const (
	noEdit     = ""
	keyRemoved = "(removed)"
)

func omitEmptyCases() []tagCase {
	field := func(typ string) string { return "F " + typ + ` 'json:"f,omitempty"'` }
	both := func(typ string) string { return "F " + typ + ` 'json:"f,omitempty,omitzero"'` }
	return []tagCase{
		{fields: field("bool"), want: "f,omitzero", values: "true"},
		{fields: field("int"), want: "f,omitzero", values: "1; -1"},
		{fields: field("uintptr"), want: "f,omitzero", values: "1"},
		{fields: field("float64"), want: "f,omitzero", values: "1.5; negativeZero"},
		{fields: field("float32"), want: "f,omitzero", values: "float32(negativeZero)"},
		{fields: field("Level"), want: "f,omitzero", values: "1; 2"},
		{fields: field("Small"), values: "1; 9", stillDiffers: true},
		{fields: field("Unset"), values: "1; -1", stillDiffers: true},
		{fields: `F int 'json:"f,omitempty,string"'`, want: "f,omitzero,string", values: "1"},
		{fields: field("string"), values: `"a"`},
		{fields: field("Blank"), want: "f,omitzero", values: `"a"`},
		{fields: field("json.Number"), want: "f,omitzero", values: `"0"`, dependsOnGo: true},
		{fields: field("*int"), values: "new(int)"},
		{fields: field("*bool"), values: "new(bool)"},
		{fields: field("*[2]int"), values: "new([2]int)"},
		{fields: field("*time.Time"), values: "new(time.Time)"},
		{fields: field("*Full"), values: "new(Full)"},
		{fields: field("*string"), want: "f,omitzero", values: `new(string); pointerTo("a")`},
		{fields: field("**int"), want: "f,omitzero", values: "new(*int); pointerTo(new(int))"},
		{fields: field("*[]int"), want: "f,omitzero", values: "new([]int); &[]int{}"},
		{fields: field("*Sparse"), want: "f,omitzero", values: `new(Sparse); &Sparse{"a"}`},
		{fields: field("*struct{}"), want: "f,omitzero", values: "&struct{}{}"},
		{fields: field("*struct{ *Full }"), want: "f,omitzero", values: "&struct{ *Full }{}"},
		{fields: field("*Level"), want: "f,omitzero", values: "new(Level); pointerTo(Level(2))"},
		{fields: field("*Nullable"), values: "new(Nullable)", stillDiffers: true},
		{fields: field("any"), want: "f,omitzero", values: `0; ""; (*int)(nil); []int{}; struct{}{}; time.Time{}; Nullable{}`},
		{fields: field("interface{ IsZero() bool }"), values: "Nullable{}; (*Nullable)(nil)", stillDiffers: true},
		{fields: field("[]int"), values: "[]int{}; []int{0}"},
		{fields: field("map[string]int"), values: "map[string]int{}"},
		{fields: field("json.RawMessage"), values: `json.RawMessage{}; json.RawMessage("null")`, stillDiffers: true},
		{fields: field("[0]int")},
		{fields: field("[1]int"), values: "[1]int{1}"},
		{fields: field("Digest"), want: "f", values: "Digest{1}"},
		{fields: field("Full"), values: "Full{1}"},
		{fields: field("time.Time")},
		{fields: field("Sparse"), want: "f", values: `Sparse{"a"}`},
		{fields: field("Nullable"), want: "f"},
		{fields: `F Sparse 'json:",omitempty"'`, want: keyRemoved},
		{fields: both("int"), values: "1"},
		{fields: both("Level"), want: "f,omitzero", values: "1; 2"},
		{fields: both("*Nullable"), want: "f,omitzero", values: "new(Nullable); &Nullable{Set: true}"},
		{fields: both("Nullable"), want: "f,omitzero", values: "Nullable{Set: true}"},
		{fields: both("Unset"), values: "-1; 1", stillDiffers: true},
	}
}

func malformedCases() []tagCase {
	tagged := func(value string) string { return `F int 'json:"` + value + `"'` }
	quoted := func(typ string) string { return "F " + typ + ` 'json:"f,string"'` }
	return []tagCase{
		{fields: tagged("f,"), want: "f"},
		{fields: tagged(","), want: keyRemoved},
		{fields: tagged("f,,omitempty"), want: "f,omitzero", values: "1"},
		{fields: tagged("f,string,string"), want: "f,string"},
		{fields: tagged("f,omitEmpty"), want: "f"},
		{fields: tagged("f,omit_empty"), want: "f"},
		{fields: tagged("f,omit-empty"), want: "f"},
		{fields: tagged("f, omitempty"), want: "f"},
		{fields: tagged("f,String,required"), want: "f,required"},
		{fields: tagged("f,required,omitemtpy")},
		{fields: tagged("f,default=5"), stillDiffers: true},
		{fields: tagged("f,omitempty "), stillDiffers: true},
		{fields: tagged("f,omitempty;x"), stillDiffers: true},
		{fields: tagged("f,case:ignore,omitempty"), want: "f,case:ignore,omitzero"},
		{fields: tagged("-,"), stillDiffers: true},
		{fields: tagged("-,omitempty"), want: "-,omitzero", values: "1"},
		{fields: tagged(`\\f,omitempty`), want: ",omitzero", values: "1"},
		{fields: tagged(`f\\g`), stillDiffers: true},
		{fields: tagged("€"), dependsOnGo: true},
		{fields: quoted("int"), values: "1"},
		{fields: quoted("*int"), values: "new(int)"},
		{fields: quoted("bool"), stillDiffers: true},
		{fields: quoted("string"), stillDiffers: true},
		{fields: quoted("**int"), want: "f", values: "pointerTo(new(int))"},
		{fields: quoted("[]int"), want: "f", values: "[]int{1}"},
		{fields: quoted("[]byte"), want: "f", values: "[]byte{1}"},
		{fields: quoted("map[string]int"), want: "f", values: `map[string]int{"a": 1}`},
		{fields: quoted("any"), want: "f", values: "1"},
		{fields: quoted("*Full"), want: "f", values: "&Full{1}"},
		{fields: quoted("time.Time"), want: "f"},
		{fields: quoted("Nullable")},
	}
}

func fieldCases() []tagCase {
	return []tagCase{
		{fields: `Full 'json:",omitempty"'`, want: keyRemoved},
		{fields: `*Full 'json:",inline,omitzero"'`, want: ",inline", values: "&Full{}"},
		{fields: `Full 'json:",inline"'`},
		{fields: `Sparse 'json:"s,omitempty"'`, want: "s"},
		{fields: `F int; f int 'json:"f"'`, want: "-"},
		{fields: "F int; f int"},
		{fields: "F int; header", want: "-", values: `1, header{"a": nil}`},
		{fields: "F int; error", want: "-"},
		{fields: "F int; *sync.Mutex", want: "-", values: "1, new(sync.Mutex)"},
		{fields: "a int; b int", want: "-"},
		{fields: "a, b int", want: "- -"},
		{fields: "Names", want: "Names", values: `Names{"a"}`},
		{fields: `Count 'json:",omitempty"'`, want: "Count,omitzero", values: "1"},
		{fields: "fmt.Stringer", want: "Stringer"},
		{fields: "Left; Right", stillDiffers: true},
		{fields: `F int; G int 'json:"F"'`, want: "-", values: "1, 2"},
		{fields: `F int 'json:"f"'; G int 'json:"f"'`, stillDiffers: true},
		{fields: `F, G int 'json:",omitempty"'`, want: ",omitzero ,omitzero", values: "0, 1"},
		{fields: `F, g int 'json:",omitempty"'`, stillDiffers: true},
	}
}

// TestTagRules runs each struct before and after its edits, with encoding/json and with json/v2.
func TestTagRules(t *testing.T) {
	cases := append(append(omitEmptyCases(), malformedCases()...), fieldCases()...)
	var source strings.Builder
	source.WriteString("package shop\n\nimport (\"encoding/json\"; \"fmt\"; \"sync\"; \"time\")\n")
	for i, c := range cases {
		literals := "Case{}"
		for value := range strings.SplitSeq(c.values, ";") {
			literals += ", Case{" + value + "}"
		}
		declarations := fmt.Sprintf("type Case struct{ %s }\nvar _ = add(%d, %s)\n", c.fields, i, literals)
		source.WriteString(strings.ReplaceAll(declarations, "Case", fmt.Sprint("Case", i)))
	}
	archive := string(txtar.Format(&txtar.Archive{Files: []txtar.File{
		{Name: "go.mod", Data: []byte(strings.Replace(read(t, "../../go.mod"), "module ", "module example.com/shop //", 1))},
		{Name: "go.sum", Data: []byte(read(t, "../../go.sum"))},
		{Name: "cases.go", Data: []byte(source.String())},
	}}))
	f := open(t, archive+read(t, "testdata/tags.txtar"))
	edits := f.tagEdits("jsonv2", swap.Selection{})

	got := map[string][]string{}
	for _, edit := range edits {
		if edit.New == "" {
			edit.New = keyRemoved
		}
		got[short(edit.Type)] = append(got[short(edit.Type)], edit.New)
	}
	for i, c := range cases {
		if values := strings.Join(got[fmt.Sprint("shop.Case", i)], " "); values != c.want {
			t.Errorf("%s: the new tags are %q, want %q", c.fields, values, c.want)
		}
	}
	if testing.Short() {
		return
	}

	before := f.runCases()
	f.apply(edits)
	after := f.runCases()
	for i, c := range cases {
		if before[i].standard != after[i].standard {
			t.Errorf("%s: encoding/json gave\n%s\nand with the edit gives\n%s", c.fields, before[i].standard, after[i].standard)
		}
		if c.dependsOnGo {
			continue
		}
		if differs := after[i].v2 != after[i].standard; differs != c.stillDiffers {
			t.Errorf("%s: encoding/json gives\n%s\nand json/v2\n%s", c.fields, after[i].standard, after[i].v2)
		}
		if c.want != noEdit && before[i].v2 == before[i].standard {
			t.Errorf("%s: json/v2 needs no edit", c.fields)
		}
	}
}

// caseResults are what each library makes of all the values of a case.
type caseResults struct{ standard, v2 string }

func (f *fixture) runCases() []caseResults {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), "go", "run", "./run")
	command.Dir = f.dir
	command.Stderr = os.Stderr
	output, err := command.Output()
	must(f.t, err)
	var results []caseResults
	for line := range strings.Lines(string(output)) {
		standard, v2, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		results = append(results, caseResults{standard, v2})
	}
	return results
}
