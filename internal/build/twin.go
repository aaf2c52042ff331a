package build

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/target"
)

// TwinLibrary is the name under which [Twin.Unmarshal] needs the library imported.
const TwinLibrary = "marshalbenchLibrary"

// A Twin is a new type with the target's structure: "type marshalbenchTwin Target".
// The generated methods belong to it, so the target itself stays as it is. Workers
// and the tests of findings reach the twin through the same source.
type Twin struct {
	Name string
	// Alias is set if the target has the methods already, so that nothing was generated.
	Alias bool
}

// twinName returns the name for the target with the given index, so that one package can have several twins.
func twinName(index int) string {
	if index == 0 {
		return "marshalbenchTwin"
	}
	return fmt.Sprint("marshalbenchTwin", index)
}

// Declaration returns the declaration of the twin of a target.
func (t Twin) Declaration(of target.Symbol) string {
	expr := strings.TrimLeft(of.Expr, "*")
	if t.Alias {
		expr = "= " + expr
	}
	return "type " + t.Name + " " + expr
}

// New returns the twin's constructor, from its parameters on.
func (t Twin) New() string { return "() interface{} { return new(" + t.Name + ") }" }

// Unmarshal returns the function that decodes into the twin, from its parameters on.
func (t Twin) Unmarshal() string {
	return "(data []byte, v interface{}) error { return " + TwinLibrary + ".Unmarshal(data, v.(*" + t.Name + ")) }"
}

// exportTwin declares the twin of the target with the given index, and adds its constructor.
func (b *Builder) exportTwin(w *workspace, t target.Symbol, index int, twin Twin) (export, error) {
	// Generated code names the target's unexported parts, so it has to be in their package.
	t.Unexported = true
	definition := fmt.Sprintf("%s\n\n//line %s%d:1\n%s", twin.New(), typeFile, index, twin.Declaration(t))
	return b.export(w, t, fmt.Sprint("MarshalbenchTwin", index), definition)
}

// Twin returns the twin of a target in the worker of a library that generates code.
func (b *Binary) Twin(t target.Symbol) Twin { return b.generations[t.ID()].twin }

// GeneratedCode returns a Go file with the methods of the targets' twins and all that
// those call. It lacks the package clause, and is "" if nothing was generated for
// them. The targets must have the same package.
func (b *Binary) GeneratedCode(targets ...target.Symbol) string {
	var methods []*declaration
	for _, t := range targets {
		methods = append(methods, b.generations[t.ID()].methods...)
	}
	var code strings.Builder
	for _, d := range neededBy(methods) {
		code.WriteString(d.source)
	}
	return code.String()
}
