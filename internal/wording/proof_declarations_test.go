package wording

import (
	"reflect"
	"time"

	"github.com/marshalbench/marshalbench/internal/cause"
)

// Left and Right both have MarshalJSON, so a struct that embeds both inherits neither method.
type (
	Left  struct{ L int }
	Right struct{ R int }
)

func (Left) MarshalJSON() ([]byte, error)  { return []byte(`"left"`), nil }
func (Right) MarshalJSON() ([]byte, error) { return []byte(`"right"`), nil }

// editing returns the proof that json/v2 takes a value once its type is declared as that of another.
func editing(d cause.Declaration, advice string, before, after any) proof {
	return proof{
		id: "jsonv2", cause: cause.Of(cause.Refuses), declaration: d, call: encode(before),
		advice: advice, edited: new(encode(after)),
	}
}

// twoFields returns a struct with the field A and another, for tags that go vet would not let pass.
func twoFields(firstTag reflect.StructTag, second reflect.StructField) any {
	second.Type = reflect.TypeFor[int]()
	first := reflect.StructField{Name: "A", Type: second.Type, Tag: firstTag}
	return reflect.Zero(reflect.StructOf([]reflect.StructField{first, second})).Interface()
}

func declarationProofs() []proof {
	type (
		Labels     map[string]int
		Names      []string
		names      []string
		plainLeft  Left
		plainRight Right
	)
	type field = reflect.StructField
	withOption := func(d cause.Declaration, value any) proof {
		p := proof{id: "jsonv2", cause: cause.Of(cause.Refuses), declaration: d, call: encode(value)}
		return p.withNamedOptions()
	}
	return []proof{
		editing(cause.EmbeddedMap, "with the name of its type", struct{ Labels }{Labels{"a": 1}}, struct {
			Labels `json:"Labels"`
		}{Labels{"a": 1}}),
		editing(cause.EmbeddedNonStruct, "with the name of its type", struct{ Names }{Names{"a"}}, struct {
			Names `json:"Names"`
		}{Names{"a"}}),
		editing(cause.EmbeddedNonStruct, `json:"-" if it is unexported`, struct{ names }{names{"a"}}, struct {
			names `json:"-"`
		}{names{"a"}}),
		editing(cause.EmbeddedMarshaler, "a type without the methods", struct {
			Left
			Right
		}{}, struct {
			plainLeft
			plainRight
		}{}),
		editing(cause.EmbeddedWithOptions, "remove the embedded field's json tag", struct {
			record `json:",omitzero"`
		}{}, struct{ record }{}),
		editing(cause.MalformedTag, "remove the malformed part", tagged(0, "f,omitEmpty"), tagged(0, "f")),
		editing(cause.MalformedTag, "remove the malformed part", tagged(0, "f,"), tagged(0, "f")),
		editing(cause.TaggedUnexported, "remove the tag",
			twoFields("", field{Name: "b", PkgPath: "p", Tag: `json:"b"`}),
			twoFields("", field{Name: "b", PkgPath: "p"})),
		editing(cause.DuplicateKey, "all if several tags have the key",
			twoFields(`json:"k"`, field{Name: "B", Tag: `json:"k"`}),
			twoFields(`json:"-"`, field{Name: "B", Tag: `json:"-"`})),
		editing(cause.DuplicateKey, "that encoding/json leaves out",
			twoFields("", field{Name: "B", Tag: `json:"A"`}),
			twoFields(`json:"-"`, field{Name: "B", Tag: `json:"A"`})),
		withOption(cause.StringOption, tagged(true, "f,string")),
		withOption(cause.StringOption, tagged("a", "f,string")),
		editing(cause.StringOption, "or remove the option", tagged([]int{1}, "f,string"), tagged([]int{1}, "f")),
		withOption(cause.DurationField, tagged(time.Second, "f")),
		editing(cause.DurationField, "an int64 of nanoseconds", tagged(time.Second, "f"), tagged(int64(time.Second), "f")),
		editing(cause.NoExportedFields, `with json:"-"`, struct{ a int }{1}, struct {
			a int `json:"-"`
		}{1}),
	}
}
