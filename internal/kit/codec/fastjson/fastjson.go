// Package fastjson adapts github.com/valyala/fastjson, which parses into a tree
// of its own. The time includes copying that tree into the target, because the
// tree is valid only until its parser is used again.
package fastjson

import (
	"fmt"

	"github.com/valyala/fastjson"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/fastjson/field"
)

// A Target is a pointer to a type that fills itself from fastjson's tree.
type Target interface {
	UnmarshalFastJSON(v *fastjson.Value) error
}

// Library returns fastjson, which decodes into a [Target] or an any.
func Library() codec.Library {
	var parsers fastjson.ParserPool
	return codec.Single(nil, func(data []byte, target any) error {
		parser := parsers.Get()
		tree, err := parser.ParseBytes(data)
		if err == nil {
			err = fill(target, tree)
		}
		parsers.Put(parser)
		return err
	})
}

func fill(target any, tree *fastjson.Value) (err error) {
	switch target := target.(type) {
	case *any:
		*target, err = field.Any(tree)
		return err
	case Target:
		return target.UnmarshalFastJSON(tree)
	}
	return fmt.Errorf("%T has no fastjson decoder", target)
}
