package target

import (
	"context"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Message describes a type that is a generated protobuf message, or a pointer to one.
type Message struct {
	// HasVTMethods is set if it has vtprotobuf's MarshalVT and UnmarshalVT.
	HasVTMethods bool
	// Protojson is set if its documents are protojson. Otherwise it is treated as the Go struct that it also is.
	Protojson bool
}

// IsMessage reports whether the symbol is a message itself, and not a pointer to one.
func (s Symbol) IsMessage() bool { return s.Message != nil && !strings.HasPrefix(s.Expr, "*") }

// IsProtojson reports whether the symbol is a message whose documents are protojson.
func (s Symbol) IsProtojson() bool { return s.Message != nil && s.Message.Protojson }

// AsProtojson returns a message's symbol with documents in protojson. That is the message itself, even if a pointer to it was named.
func (s Symbol) AsProtojson() Symbol {
	s.Name = strings.TrimPrefix(s.Name, "*")
	s.Expr = strings.TrimPrefix(s.Expr, "*")
	s.Message = &Message{HasVTMethods: s.Message.HasVTMethods, Protojson: true}
	return s
}

// findMessage returns nil unless an expression in a package names a message, perhaps through aliases.
// A message declares the method ProtoReflect itself, unlike a struct that embeds one.
func (r Resolver) findMessage(ctx context.Context, pkg *gotool.Package, expr string) (*Message, error) {
	const mostAliases = 10 // the compiler reports a cycle
	for range mostAliases {
		switch parsed, _ := parser.ParseExpr(expr); name := parsed.(type) {
		case *ast.Ident:
			declared := scopeOf(pkg.Dir, pkg.Files())
			has := func(method string) bool { return slices.Contains(declared.methods[name.Name], method) }
			if has("ProtoReflect") && has("ProtoMessage") {
				return &Message{HasVTMethods: has("MarshalVT") && has("UnmarshalVT")}, nil
			}
			expr = declared.aliases[name.Name]
		case *ast.SelectorExpr:
			importPath, err := r.importOf(ctx, pkg, types.ExprString(name.X), Spec{Expr: expr})
			if err != nil {
				return nil, ctx.Err() // the compiler reports it
			}
			pkg, err = r.find(ctx, Spec{Package: importPath})
			if err != nil {
				return nil, ctx.Err()
			}
			expr = name.Sel.Name
		default:
			return nil, nil
		}
	}
	return nil, nil
}
