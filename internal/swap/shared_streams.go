package swap

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A Decoder or an Encoder that a shared package declares is a type that only its module can name.

// becomesShared reports whether the rules replace a stream with a type of the shared package.
func (r *rewriter) becomesShared(kind streamKind) bool {
	return kind.isStream() && slices.ContainsFunc(catalog.NamesIn(r.rules.Names[kind.name]), r.isShared)
}

// blockSharedStreams adds an obstacle to each group of streams that would take such a type out of its module.
func (r *rewriter) blockSharedStreams() {
	streams := r.program.streams
	moduleOfGroup := map[streamNode]string{}
	for _, required := range streams.requirements {
		f := r.program.fileAt(required.at)
		if f == nil || !r.becomesShared(required.node.kind) {
			continue
		}
		root := streams.root(required.node)
		first, isKnown := moduleOfGroup[root]
		if !isKnown {
			moduleOfGroup[root] = f.pkg.Module.Path
		} else if first != f.pkg.Module.Path {
			r.block(required.node, required.at, reason{code: streamCrossesModules, stream: required.node.kind.name})
		}
	}
	if !r.selection.ForMerging {
		return // a worker has no callers but those in the program
	}
	for _, exported := range streams.exported {
		node := exported.node
		pkg := r.program.fileAt(node.pos).pkg
		if r.becomesShared(node.kind) && !isInternal(pkg.types.Path(), pkg.Module.Path) {
			r.block(node, node.pos, reason{code: streamIsExported, name: exported.name, stream: node.kind.name})
		}
	}
}
