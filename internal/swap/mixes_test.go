package swap

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// In a snippet, @ stands for the import's qualifier and # for a number of its own.
func snippets() []string {
	return []string{
		"func f#(v any) ([]byte, error) { return @Marshal(v) }",
		"func f#(v any) ([]byte, error) { return (@MarshalIndent)(v, ``, ` `) }",
		"var v# func([]byte, any) error = @Unmarshal",
		"var v# = []any{@Valid, @Compact, @Indent, @HTMLEscape, @Delim('{'), @Number(``).String}",
		"type t# struct { @RawMessage; N map[@Number]*@RawMessage }\nvar _ @Marshaler = t#{}",
		"func f#(err error) int64 { switch e := err.(type) { case *@SyntaxError: return e.Offset; case *@UnmarshalTypeError: return e.Offset }; return 0 }",
		"func f#(json, sonic, jsoniter, jsonv2, marshalJSON int) int { return json + sonic + jsoniter + jsonv2 + marshalJSON }",
		"func f#(r io.Reader, v any) error { d := @NewDecoder(r); d.UseNumber(); for d.More() { _ = d.Decode(v) }; return nil }",
		"func f#(r io.Reader) (@Token, error) { return g#(@NewDecoder(r)) }\nfunc g#(d *@Decoder) (any, error) { return d.Token() }",
		"func f#(r io.Reader) int64 { var d *@Decoder\nd = @NewDecoder(r)\nreturn d.InputOffset() }",
		"type t# struct{ *@Encoder }\nfunc f#(w io.Writer) error { return t#{@NewEncoder(w)}.Encode(1) }",
		"type t# struct{ e *@Encoder }\nfunc f#(w io.Writer) error { t := &t#{e: @NewEncoder(w)}\nt.e.SetIndent(``, ` `)\nreturn t.e.Encode(1) }",
		"func f#(w io.Writer) func(any) error { return @NewEncoder(w).Encode }",
		"var v# = (*@Decoder).Decode",
		"var v# func(io.Writer) *@Encoder = @NewEncoder",
		"var v# @Decoder\nfunc f#() error { return v#.Decode(nil) }",
		"func f#(r io.Reader) interface{ Decode(any) error } { return @NewDecoder(r) }",
		"func f#(r io.Reader) error { return dep.Read(@NewDecoder(r), nil) }",
		"func f#(r io.Reader) { c := make(chan []*@Decoder, 1)\nc <- []*@Decoder{@NewDecoder(r)}\nfor _, d := range <-c { _ = dep.Read(d, nil) } }",
		"func id#[T any](x T) T { return x }\nfunc f#(r io.Reader) error { d := id#(@NewDecoder(r))\nreturn dep.Read(d, nil) }",
		"type t# = @Encoder\nfunc f#(w io.Writer) *t# { return @NewEncoder(w) }",
		"func f#(w io.Writer) { defer @NewEncoder(w).Encode(@RawMessage(nil)) }",
		"func f#(w io.Writer) error { return @NewEncoder(w).Encode(\n[]int{1},\n) }",
		"func g#() (*@Decoder, any) { return @NewDecoder(nil), nil }\nfunc f#() error { return dep.Read(g#()) }",
		"func g#() (any, *@Decoder) { return nil, @NewDecoder(nil) }\nfunc f#() (any, interface{ InputOffset() int64 }) { return g#() }",
		"func g#[D interface{ More() bool }](D) {}\nfunc f#() { g#(@NewDecoder(nil)) }",
		"type t#[E interface{ SetEscapeHTML(bool) }] struct{ e E }\nvar v# t#[*@Encoder]",
		"func f#(all []*@Decoder) (d interface{ UseNumber() }) { for _, d = range all {}; return d }",
	}
}

// mixes returns files that use encoding/json in random ways, in all styles of import.
func mixes(count int) map[string]string {
	random, all, files := rand.New(rand.NewPCG(1, 2)), snippets(), map[string]string{}
	imports := [][2]string{
		{"import \"encoding/json\"\n", "json."},
		{"import (j \"encoding/json\"; _ \"embed\")\n", "j."},
		{"import (\n\t// why\n\t. `encoding/json` // so\n)\n", ""},
		{"import _ \"encoding/json\"\r\nimport sonic \"encoding/json\"\r\n", "sonic."},
	}
	number := 0
	for i := range count {
		style := imports[random.IntN(len(imports))]
		source := "\ufeffpackage mixed\n\n" + style[0] + "import (\n\"io\"\n\n\"MODULE/dep\"\n)\n\nvar _, _ = io.EOF, dep.Read\n"
		picked := []string{all[0], all[i%len(all)], all[random.IntN(len(all))], all[random.IntN(len(all))]}
		for _, snippet := range picked {
			number++
			source += "\n" + strings.NewReplacer("@", style[1], "#", fmt.Sprint(number)).Replace(snippet) + "\n"
		}
		files[fmt.Sprintf("mixed/file%d.go", i)] = source
	}
	return files
}
