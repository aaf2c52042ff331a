package swap

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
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

// methodsOf returns the keys of the helpers that are methods of a stream, such as "Decoder.More".
func (s *sharedPackage) methodsOf(stream string) []string {
	names := slices.Sorted(maps.Keys(s.rewriter.rules.Helpers))
	return lists.Filter(names, func(name string) bool { return strings.HasPrefix(name, stream+".") })
}

// useMethods notes those methods of the streams in use that the code may call.
func (s *sharedPackage) useMethods() {
	for _, stream := range []string{"Decoder", "Encoder"} {
		for _, method := range s.methodsOf(stream) {
			if s.used[stream] && s.rewriter.mayCall(stream, method) {
				s.use(method)
			}
		}
	}
}

// mayCall reports whether swapped code may call a method of a stream. A struct that embeds the stream
// may need any method for an interface, and the helpers that replace an API call some for its settings.
func (r *rewriter) mayCall(stream, method string) bool {
	return slices.ContainsFunc(r.program.streams.requirements, func(required requirement) bool {
		kind := required.node.kind
		needsIt := required.method == method || required.embedded && kind.name == stream || kind.isAPI()
		return needsIt && r.selects(kind.library) && !r.streamStays(required.node)
	})
}
