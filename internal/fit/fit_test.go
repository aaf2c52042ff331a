package fit

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

type order struct {
	ID    int    `json:"id"`
	Items []item `json:"items"`
}

type item struct {
	Name  string `json:"name"`
	Price int    `json:"price"`
}

// temperature has an unmarshaler that reads a key for which there is no field.
type temperature struct {
	Kelvin int
}

func (t *temperature) UnmarshalJSON(data []byte) error {
	var fields struct{ Celsius int }
	err := json.Unmarshal(data, &fields)
	t.Kelvin = fields.Celsius + 273
	return err
}

func document(text string) sample.Document {
	return sample.Document{Data: []byte(text), Sample: "s.json", Line: 1}
}

// warningsFor returns the warnings for documents of the type T, which is named "T" in them.
func warningsFor[T any](texts ...string) []result.Warning {
	var documents []sample.Document
	for _, text := range texts {
		documents = append(documents, document(text))
	}
	decode := func(data []byte) []byte {
		var value T
		if err := json.Unmarshal(data, &value); err != nil {
			return nil
		}
		return fmt.Append(nil, value)
	}
	return Warnings("T", shape.Of(reflect.TypeFor[T]()), documents, decode)
}

// adviceFor returns the advice for a document of the type T, which the user typed as expr.
func adviceFor[T any](expr, text string) []result.Warning {
	spec := target.Spec{Package: "./shop", Expr: expr}
	return Advice(spec, shape.Of(reflect.TypeFor[T]()), document(text))
}

func expectWarnings(t *testing.T, name string, got, want []result.Warning) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		gotJSON, _ := json.Marshal(got)
		wantJSON, _ := json.Marshal(want)
		t.Errorf("%s:\n got %s\nwant %s", name, gotJSON, wantJSON)
	}
}

func TestWarnings(t *testing.T) {
	ignored := func(path string, share float64, mostlySkipped bool) []result.Warning {
		args := &result.WarningArgs{Target: "T", Count: 1, Share: share, MostlySkipped: mostlySkipped}
		return []result.Warning{{Code: result.IgnoredKeys, Paths: []string{path}, Args: args}}
	}
	unfilled := func(paths ...string) []result.Warning {
		args := &result.WarningArgs{Target: "T", Count: len(paths)}
		return []result.Warning{{Code: result.UnfilledFields, Paths: paths, Args: args}}
	}

	tests := []struct {
		name      string
		got, want []result.Warning
	}{
		{
			name: "the documents fill every field between them, in any case",
			got:  warningsFor[order](`{"ID":1}`, `{"items":[{"name":"a","price":2}]}`),
		},
		{
			name: "a key without a field",
			got:  warningsFor[[]item](`[{"name":"a","price":2,"x":1}]`),
			want: ignored("/*/x", 5.0/30, false),
		},
		{
			name: "most of the document is ignored",
			got:  warningsFor[item](`{"name":"a","price":2,"note":{"text":"0123456789"}}`),
			want: ignored("/note", 28.0/51, true),
		},
		{
			name: "null does not fill a field",
			got:  warningsFor[order](`{"id":null,"items":[{"name":"a"}]}`),
			want: unfilled("/id", "/items/*/price"),
		},
		{
			name: "a list of structs is always empty",
			got:  warningsFor[order](`{"id":1,"items":[]}`),
			want: unfilled("/items/*"),
		},
		{
			name: "an unmarshaler reads one key and ignores another",
			got:  warningsFor[temperature](`{"celsius":20,"x":1}`),
			want: ignored("/x", 5.0/20, true),
		},
	}
	for _, test := range tests {
		expectWarnings(t, test.name, test.got, test.want)
	}
}

func TestWarningAboutGeneratedCode(t *testing.T) {
	generated := shape.Shape{{Kind: shape.Struct, Custom: true, Generated: true}}
	got := Warnings("T", generated, []sample.Document{document(`{}`)}, nil)
	want := []result.Warning{{Code: result.GeneratedCode, Args: &result.WarningArgs{Target: "T"}}}
	expectWarnings(t, "generated", got, want)
}

func TestAdvice(t *testing.T) {
	const pen = `{"name":"pen","price":2}`
	advice := func(args result.WarningArgs) []result.Warning {
		args.Samples = []string{"s.json:1"}
		return []result.Warning{{Code: result.OtherType, Args: &args}}
	}

	tests := []struct {
		name      string
		got, want []result.Warning
	}{
		{name: "the right type", got: adviceFor[item]("Item", pen)},
		{name: "an unrelated object", got: adviceFor[item]("Item", `{"a":{"b":1}}`)},
		{name: "wrapped too deeply", got: adviceFor[item]("Item", `{"a":{"b":{"c":{"d":`+pen+`}}}}`)},
		{
			name: "one element of a list",
			got:  adviceFor[[]item]("[]Item", pen),
			want: advice(result.WarningArgs{ElementType: "./shop.Item"}),
		},
		{
			name: "a map of the target",
			got:  adviceFor[item]("Item", `{"a":`+pen+`,"b":`+pen+`}`),
			want: advice(result.WarningArgs{MapType: "'./shop:map[string]Item'"}),
		},
		{
			name: "an envelope",
			got:  adviceFor[item]("Item", `{"ok":true,"a":{"b":{"c":`+pen+`}}}`),
			want: advice(result.WarningArgs{At: "/a/b/c"}),
		},
		{
			name: "a list in an envelope",
			got:  adviceFor[[]item]("[]Item", `{"result":[`+pen+`]}`),
			want: advice(result.WarningArgs{At: "/result", TargetIsList: true}),
		},
	}
	for _, test := range tests {
		expectWarnings(t, test.name, test.got, test.want)
	}
}
