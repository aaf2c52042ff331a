package infer

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Each type is built from its source with reflection. Compiling thousands would take too long.
func TestInferredTypeKeepsAllData(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var texts []string
		for range 1 + random.IntN(4) {
			texts = append(texts, randomObject(random, 3))
		}
		source := Of(documents(texts...)).Source
		typ := reflectType(t, source)
		for _, text := range texts {
			v := reflect.New(typ).Interface()
			if err := json.Unmarshal([]byte(text), v); err != nil {
				t.Fatalf("%s: %v\n%s", text, err, source)
			}
			again, err := json.Marshal(v)
			if err != nil || !keepsAllData(rawjson.Value{Raw: again}, rawjson.Value{Raw: []byte(text)}) {
				t.Fatalf("%s comes back as %s, %v\n%s", text, again, err, source)
			}
		}
	}
}

func randomObject(random *rand.Rand, depth int) string {
	keys := []string{"a", "A", "b", "a_", "1", "2026-01-01", "é", "x y", "a,b", "-"}
	var members []string
	for i, key := range keys {
		// The later and odder keys are rarer, so that most objects can be structs.
		if random.IntN(2+i*i/2) == 0 {
			members = append(members, strconv.Quote(key)+":"+randomValue(random, depth-1))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func randomValue(random *rand.Rand, depth int) string {
	switch n := random.IntN(4); {
	case n == 0 && depth > 0:
		return randomObject(random, depth)
	case n == 1 && depth > 0:
		return "[" + randomValue(random, depth-1) + "," + randomValue(random, depth-1) + "]"
	}
	leaves := strings.Fields(`null true false "" "x" 0 -0 -1 1.0 2.5 1e3 1e-999
		9007199254740993 18446744073709551615 1e400 [] {}`)
	return leaves[random.IntN(len(leaves))]
}

// keepsAllData reports whether got has everything that want has. It may have further
// keys only if their values are null.
func keepsAllData(got, want rawjson.Value) bool {
	if got.Kind() != want.Kind() {
		return false
	}
	switch want.Kind() {
	case rawjson.Number:
		return got.Exact() == want.Exact()
	case rawjson.Array, rawjson.Object:
		parts, wanted := partsOf(got), partsOf(want)
		for key, part := range parts {
			wantedPart, isWanted := wanted[key]
			if isWanted && !keepsAllData(part, wantedPart) {
				return false
			}
			if !isWanted && part.Kind() != rawjson.Null {
				return false
			}
			delete(wanted, key)
		}
		return len(wanted) == 0
	}
	return string(got.Raw) == string(want.Raw)
}

// partsOf returns an object's values by key, or an array's elements by index.
func partsOf(v rawjson.Value) map[string]rawjson.Value {
	parts := map[string]rawjson.Value{}
	if v.Kind() == rawjson.Array {
		for item := range v.Items() {
			parts[strconv.Itoa(len(parts))] = item
		}
	}
	for key, value := range v.Members() {
		parts[key.Text()] = value
	}
	return parts
}

// reflectType returns the root type that an inferred source declares.
func reflectType(t *testing.T, source string) reflect.Type {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	declared := map[string]ast.Expr{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok {
			if declared[spec.Name.Name] != nil {
				t.Fatalf("%s is declared twice\n%s", spec.Name, source)
			}
			declared[spec.Name.Name] = spec.Type
		}
	}
	known := map[string]reflect.Type{
		"any":        reflect.TypeFor[any](),
		"bool":       reflect.TypeFor[bool](),
		"string":     reflect.TypeFor[string](),
		"int64":      reflect.TypeFor[int64](),
		"uint64":     reflect.TypeFor[uint64](),
		"float64":    reflect.TypeFor[float64](),
		"Number":     reflect.TypeFor[json.Number](),
		"RawMessage": reflect.TypeFor[json.RawMessage](),
	}
	var typeOf func(ast.Expr) reflect.Type
	typeOf = func(e ast.Expr) reflect.Type {
		switch e := e.(type) {
		case *ast.SelectorExpr:
			return known[e.Sel.Name]
		case *ast.StarExpr:
			return reflect.PointerTo(typeOf(e.X))
		case *ast.ArrayType:
			return reflect.SliceOf(typeOf(e.Elt))
		case *ast.MapType:
			return reflect.MapOf(known["string"], typeOf(e.Value))
		case *ast.StructType:
			var fields []reflect.StructField
			for _, f := range e.Fields.List {
				fields = append(fields, reflect.StructField{
					Name: f.Names[0].Name,
					Type: typeOf(f.Type),
					Tag:  reflect.StructTag(strings.Trim(f.Tag.Value, "`")),
				})
			}
			return reflect.StructOf(fields)
		}
		name := e.(*ast.Ident).Name
		if known[name] != nil {
			return known[name]
		}
		return typeOf(declared[name])
	}
	return typeOf(declared[Root])
}
