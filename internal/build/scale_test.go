package build_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/target"
)

// symbols returns a target for each expression in a package, without looking its names up.
func (m *userModule) symbols(anyType string, exprs ...string) []target.Symbol {
	pkg := m.recipe("std", anyType).Targets[0].Package
	var symbols []target.Symbol
	for _, expr := range exprs {
		symbols = append(symbols, target.Symbol{Name: pkg.Name + "." + expr, Expr: expr, Package: pkg, Unexported: true})
	}
	return symbols
}

// copied returns a target that source declares again, under the name expr.
func (m *userModule) copied(anyType, expr, source string, imports map[string]string) target.Symbol {
	symbol := m.symbols(anyType, expr)[0]
	symbol.Copy = &target.Copy{ID: symbol.Package.ImportPath + ".func." + expr, Source: source, Imports: imports}
	return symbol
}

func TestASymbolErrorNamesEveryRefusedTarget(t *testing.T) {
	m := newModule(t, shop+`
-- one/above/above.go --
package above

import "example.com/shop/one/internal/model"

type Above struct{ Item model.Item }
`)
	// The compiler stops after ten errors in a package, and does not get to those that import it.
	var missing []string
	for i := range 25 {
		missing = append(missing, fmt.Sprint("Missing", i))
	}
	refused := slices.Concat(
		m.symbols(firstModel+".Item", missing...),
		m.symbols("./one/above.Above", missing...),
		m.symbols("./cmd/a.config", missing...),
		[]target.Symbol{
			m.copied("./odd.Plain", "broken", "type broken struct{ N Missing }", nil),
			m.copied("./odd.Plain", "unused", "type unused struct{}", map[string]string{"Missing": "time"}),
			m.copied("./odd.Plain", "twice", "type twice struct{}\ntype Plain int", nil),
		})
	r := m.recipe("std", firstModel+".Item", "./one/above.Above", "./cmd/a.config")
	r.Targets = append(r.Targets,
		m.copied("./odd.Plain", "local", "type local struct{ One time.Duration }", map[string]string{"time": "time"}))
	good := r.Targets
	r.Targets = slices.Concat(good, refused)

	_, err := m.builder.Worker(t.Context(), r)
	symbolErr, ok := errors.AsType[*build.SymbolError](err)
	if !ok {
		t.Fatalf("got %#v, want a SymbolError", err)
	}
	if len(symbolErr.Targets) != len(refused) {
		t.Errorf("got %q, want %d targets", slices.Sorted(maps.Keys(symbolErr.Targets)), len(refused))
	}
	for _, symbol := range refused {
		message := symbolErr.Targets[symbol.ID()]
		if !strings.Contains(message, "Missing") && !strings.Contains(message, "Plain") {
			t.Errorf("%s: got the message %q", symbol.ID(), message)
		}
	}

	r.Targets = good
	expectReads(t, m.start(r), "example.com/shop/odd.func.local", `{"One":1}`)
}
