package audit

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// marshalersSource has the methods of the type %[1]s. They call encoding/json, as most marshalers do.
const marshalersSource = `
func (v %[1]s) MarshalJSON() ([]byte, error) {
	type plain %[1]s
	return json.Marshal(struct {
		Kind string "json:\"kind\""
		plain
	}{%[1]q, plain(v)})
}

func (v *%[1]s) UnmarshalJSON(data []byte) error {
	type plain %[1]s
	return json.Unmarshal(data, (*plain)(v))
}
`

// roundTripSource is the test of a generated module. %s stands for the calls of roundTrip.
const roundTripSource = `
func TestRoundTrip(t *testing.T) {
%s}

func roundTrip[T any](t *testing.T, document string) {
	t.Helper()
	var first, second T
	if err := json.Unmarshal([]byte(document), &first); err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(first)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(encoded, &second); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(first, second) {
		t.Errorf("%%s comes back as %%s", document, encoded)
	}
}
`

// writeGeneratedModule writes a module with the given number of structs into dir. Its test
// decodes and encodes every tenth of them, and sample.json is a document for model0.Type0.
func writeGeneratedModule(tb testing.TB, dir string, structCount int) {
	structs := generateStructs(structCount)
	declarations := map[string]string{}
	var calls strings.Builder
	for i, s := range structs {
		declarations[s.pkg] += s.declaration()
		if i%10 == 0 {
			fmt.Fprintf(&calls, "roundTrip[%s.%s](t, `%s`)\n", s.pkg, s.name, s.document(2))
		}
	}

	files := map[string]string{
		"go.mod":            "module " + generatedModulePath + "\n\ngo 1.26\n",
		"sample.json":       structs[0].document(0),
		"roundtrip_test.go": generatedFile(tb, "generated", fmt.Sprintf(roundTripSource, &calls)),
	}
	for pkg, source := range declarations {
		files[filepath.Join(pkg, "types.go")] = generatedFile(tb, pkg, source)
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
}

// declaration returns the source of the struct and its methods.
func (s *generatedStruct) declaration() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\ntype %s struct {\n", s.name)
	for _, f := range s.fields {
		goType := f.goType
		if f.refersTo != nil {
			qualified := f.refersTo.pkg + "." + f.refersTo.name
			goType = fmt.Sprintf(goType, strings.TrimPrefix(qualified, s.pkg+"."))
		}
		fmt.Fprintf(&b, "%s %s `json:%q`\n", f.name, goType, f.key+f.options)
	}
	b.WriteString("}\n")
	if s.hasMarshalers {
		fmt.Fprintf(&b, marshalersSource, s.name)
	}
	return b.String()
}

// generatedFile returns a formatted Go file with the declarations, and the imports that they need.
func generatedFile(tb testing.TB, pkg, declarations string) string {
	paths := map[string]string{"json": "encoding/json", "reflect": "reflect", "testing": "testing", "time": "time"}
	for i := range generatedPackages {
		name := fmt.Sprint("model", i)
		paths[name] = generatedModulePath + "/" + name
	}
	var imports strings.Builder
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		if strings.Contains(declarations, name+".") {
			fmt.Fprintf(&imports, "%q\n", paths[name])
		}
	}
	source, err := format.Source(fmt.Appendf(nil, "package %s\n\nimport (\n%s)\n%s", pkg, &imports, declarations))
	if err != nil {
		tb.Fatal(err)
	}
	return string(source)
}
