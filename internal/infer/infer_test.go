package infer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/sample"
)

func documents(texts ...string) []sample.Document {
	var all []sample.Document
	for _, text := range texts {
		all = append(all, sample.Document{Data: []byte(text)})
	}
	return all
}

func TestTypes(t *testing.T) {
	// wide has the members of an object with too many keys for a struct.
	var wide []string
	for i := range maxStructFields + 1 {
		wide = append(wide, fmt.Sprintf(`"key%c%c":%s`, 'a'+i%26, 'a'+i/26, []string{"1", `""`}[i%2]))
	}
	// In each case, | separates the documents. want is a part of the source, with single
	// spaces between words, and with 'a' for the tag `json:"a"`.
	for name, test := range map[string]struct{ documents, want string }{
		"optional":              {`{"a":1}|{}`, "A int64 'a,omitempty'"},
		"optional and zero":     {`{"a":0}|{}`, "A *int64 'a,omitempty'"},
		"optional struct":       {`{"a":{"b":1}}|{}`, "A *A 'a,omitempty'"},
		"nullable":              {`{"a":"x"}|{"a":null}`, "A *string 'a'"},
		"optional and nullable": {`{"a":true}|{"a":null}|{}`, "A *bool 'a'"},
		"only null":             {`{"a":null,"b":[]}`, "A any 'a' B []any 'b'"},
		"nullable elements":     {`{"entries":[{"a":1},null]}`, "Entries []*Entry 'entries'"},
		"mixed numbers":         {`{"a":1}|{"a":2.5}|{"a":0.10000000000000001}`, "A float64"},
		"unsigned":              {`{"a":18446744073709551615}`, "A uint64"},
		"big": {
			`{"a":18446744073709551616123,"b":1e999,"c":0.1234567890123456789}`,
			"A json.Number 'a' B json.Number 'b' C json.Number",
		},
		"large beside fraction": {`{"a":9007199254740993}|{"a":0.5}`, "A json.Number"},
		"mixed kinds":           {`{"a":1}|{"a":"x"}`, "A any"},
		"mixed with large":      {`{"a":[{"b":9007199254740993}]}|{"a":"x"}`, "A json.RawMessage"},
		"odd keys": {
			`{"content-type":1,"2fa":1,"@id":1,"名":1,"_":1}`,
			"ContentType int64 'content-type' X2fa int64 '2fa' ID int64 '@id' X名 int64 '名' X int64 '_'",
		},
		"keys by case": {`{"id":1,"ID":"x"}`, "ID int64 'id' ID2 string 'ID'"},
		"keys no tag can name": {
			`{"a":{"x":1,"b,c":2},"b":{"":1,"y":"z"}}`,
			"A map[string]int64 'a' B map[string]any 'b'",
		},
		"ids as keys": {
			`{"users":{"1001":{"a":1},"1002":{"b":2}}}`,
			"Users map[string]User 'users' } type User struct { A int64 'a,omitempty' B",
		},
		"scattered keys": {
			`{"a":1,"b":1}|{"c":1,"d":1}|{"e":1,"f":1}|{"g":1,"h":1}`,
			"type Document = map[string]int64",
		},
		"very many keys": {"{" + strings.Join(wide, ",") + "}", "type Document = map[string]any"},
		"equal structs":  {`{"from":{"x":1},"to":{"x":2}}`, "From From 'from' To From 'to'"},
		"a list": {
			`[{"document":{"a":1}}]`,
			"type Document = []Item type Item struct { Document Document2",
		},
		"objects and batches": {
			`{"a":1}|[{"a":2,"b":"x"}]|[]`,
			"type Document struct { A int64 'a' B string 'b,omitempty' }",
		},
		"an object and a list": {`{"a":1}|[1]`, "type Document = any"},
		"deep": {
			strings.Repeat("[", 900) + "1e999" + strings.Repeat("]", 900),
			"= " + strings.Repeat("[]", maxDepth) + "json.RawMessage",
		},
	} {
		source := Of(documents(strings.Split(test.documents, "|")...)).Source
		shortTags := strings.NewReplacer("`json:\"", "'", "\"`", "'").Replace(source)
		got := strings.Join(strings.Fields(shortTags), " ")
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: want %s in\n%s", name, test.want, source)
		}
	}
}
