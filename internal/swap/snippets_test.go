package swap

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// snippets returns declarations that each use encoding/json in another way. In a
// snippet, @ stands for the qualifier, such as "json.", and # for a unique number.
func snippets() []string {
	return []string{
		"func f#(v any) ([]byte, error) { return @Marshal(v) }",
		"func f#(v any) ([]byte, error) { return (@MarshalIndent)(v, ``, ` `) }",
		"var v# func([]byte, any) error = @Unmarshal",
		"var v# = []any{@Valid, @Compact, @Indent, @HTMLEscape, @Delim('{'), @Number(``).String}",
		"type t# struct { @RawMessage; N map[@Number]*@RawMessage }\nvar _ @Marshaler = t#{}",
		"func f#(err error) int64 { switch e := err.(type) { case *@SyntaxError: return e.Offset; " +
			"case *@UnmarshalTypeError: return e.Offset }; return 0 }",
		"func f#(json, sonic, jsoniter, jsonv2, marshalJSON int) int { return json + sonic + jsoniter + jsonv2 + marshalJSON }",
		"func f#(r io.Reader, v any) error { d := @NewDecoder(r); d.UseNumber(); for d.More() { _ = d.Decode(v) }; return nil }",
		"func f#(r io.Reader) (@Token, error) { return g#(@NewDecoder(r)) }\n" +
			"func g#(d *@Decoder) (any, error) { return d.Token() }",
		"func f#(r io.Reader) int64 { var d *@Decoder\nd = @NewDecoder(r)\nreturn d.InputOffset() }",
		"type t# struct{ *@Encoder }\nfunc f#(w io.Writer) error { return t#{@NewEncoder(w)}.Encode(1) }",
		"type t# struct{ e *@Encoder }\nfunc f#(w io.Writer) error { t := &t#{e: @NewEncoder(w)}\n" +
			"t.e.SetIndent(``, ` `)\nreturn t.e.Encode(1) }",
		"func f#(w io.Writer) func(any) error { return @NewEncoder(w).Encode }",
		"var v# = (*@Decoder).Decode",
		"var v# func(io.Writer) *@Encoder = @NewEncoder",
		"var v# @Decoder\nfunc f#() error { return v#.Decode(nil) }",
		"func f#(r io.Reader) interface{ Decode(any) error } { return @NewDecoder(r) }",
		"func f#(r io.Reader) error { return dep.Read(@NewDecoder(r), nil) }",
		"func f#(r io.Reader) { c := make(chan []*@Decoder, 1)\nc <- []*@Decoder{@NewDecoder(r)}\n" +
			"for _, d := range <-c { _ = dep.Read(d, nil) } }",
		"func id#[T any](x T) T { return x }\nfunc f#(r io.Reader) error { d := id#(@NewDecoder(r))\nreturn dep.Read(d, nil) }",
		"type t# = @Encoder\nfunc f#(w io.Writer) *t# { return @NewEncoder(w) }",
		"func f#(w io.Writer) { defer @NewEncoder(w).Encode(@RawMessage(nil)) }",
		"func f#(w io.Writer) error { return @NewEncoder(w).Encode(\n[]int{1},\n) }",
		"func g#() (*@Decoder, any) { return @NewDecoder(nil), nil }\nfunc f#() error { return dep.Read(g#()) }",
		"func g#() (any, *@Decoder) { return nil, @NewDecoder(nil) }\n" +
			"func f#() (any, interface{ InputOffset() int64 }) { return g#() }",
		"func g#[D interface{ More() bool }](D) {}\nfunc f#() { g#(@NewDecoder(nil)) }",
		"type t#[E interface{ SetEscapeHTML(bool) }] struct{ e E }\nvar v# t#[*@Encoder]",
		"func f#(all []*@Decoder) (d interface{ UseNumber() }) { for _, d = range all {}; return d }",
	}
}

// An importStyle is a way to import encoding/json, with the qualifier that it gives.
type importStyle struct{ declaration, qualifier string }

// mixedFiles returns the files of the package mixed, by name. There is one for each
// snippet, which it combines with random others under a random style of import.
func mixedFiles() map[string]string {
	styles := []importStyle{
		{"import \"encoding/json\"\n", "json."},
		{"import (j \"encoding/json\"; _ \"embed\")\n", "j."},
		{"import (\n\t// why\n\t. `encoding/json` // so\n)\n", ""},
		{"import _ \"encoding/json\"\r\nimport sonic \"encoding/json\"\r\n", "sonic."},
	}
	const otherImports = "import (\n\"io\"\n\n\"MODULE/dep\"\n)\n\nvar _, _ = io.EOF, dep.Read\n"
	random := rand.New(rand.NewPCG(1, 2))
	all := snippets()
	files := map[string]string{}
	number := 0
	for i := range all {
		style := styles[random.IntN(len(styles))]
		var source strings.Builder
		source.WriteString("\ufeffpackage mixed\n\n" + style.declaration + otherImports)
		// The first snippet is in every file, so that the import is always used.
		picked := []string{all[0], all[i], all[random.IntN(len(all))], all[random.IntN(len(all))]}
		for _, snippet := range picked {
			number++
			placeholders := strings.NewReplacer("@", style.qualifier, "#", fmt.Sprint(number))
			fmt.Fprintf(&source, "\n%s\n", placeholders.Replace(snippet))
		}
		files[fmt.Sprintf("mixed/file%d.go", i)] = source.String()
	}
	return files
}
