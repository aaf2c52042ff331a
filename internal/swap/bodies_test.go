package swap

import "testing"

func TestWithoutBodies(t *testing.T) {
	const unchanged = ""
	tests := []struct{ name, source, want string }{
		{"a function keeps its lines", "func f() {\n\tif x {\n\t}\n}\nvar y int", "func f() {\n\n\n}\nvar y int"},
		{"types in a signature", "func f[T interface{ M() }]() struct{ A T } { g() }", "func f[T interface{ M() }]() struct{ A T } {}"},
		{"literals", "var (a = []T{{1}}; b = f(func() { g() }))", "var (a = []T{}; b = f(func() {}))"},
		{"a literal of an unnamed struct", "var a = struct{ A int }{1}", "var a = struct{ A int }{}"},
		{"an array that counts its elements", "var a, b = [...]struct{ A int }{{1}, {2}}, T{3}", "var a, b = [...]struct{ A int }{{1}, {2}}, T{}"},
		{"variadic parameters", "func f(a ...[]int) { g() }", "func f(a ...[]int) {}"},
		{"braces in text", "func f() { _ = \"}\\\"}\" + `}\\` + '}' + '\\'' /* } */ // }'\n}", "func f() {\n}"},
		{"a word that ends like a keyword", "var a = mystruct{1}", "var a = mystruct{}"},
		{"a comment before a type's brace", "type T struct /* { */ { A int `json:\"}\"` }", unchanged},
		{"a constant", "const a, b = \"{x}\", 4 / 2", unchanged},
		{"a brace that is never closed", "func f() { g() }\nfunc g() {", unchanged},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			want := test.want
			if want == unchanged {
				want = test.source
			}
			if got := string(withoutBodies([]byte(test.source))); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
