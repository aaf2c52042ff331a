package build

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// TagEdits returns the edits that bring a library closer to encoding/json on the user's
// types, and leave encoding/json's own results as they are. They are sorted by file and line.
func (b *Builder) TagEdits(ctx context.Context, code *Code, c catalog.Candidate, selection swap.Selection) []swap.TagEdit {
	if c.TagDialect() == catalog.NoTagEdits {
		return nil
	}
	code = b.withPackagesLoaded(ctx, code)
	hasOtherReader := b.reliesOnOmitEmpty(code)
	question := fmt.Sprintf("tags %v %t %#v", c.TagDialect(), hasOtherReader, selection)
	// Code that cannot be read gets no edits.
	edits, _ := answer(ctx, b, code, question, func() []swap.TagEdit {
		search := b.tagSearch(code)
		goal := discover.TagGoal{Dialect: c.TagDialect(), KeepOmitEmpty: hasOtherReader || search.CodeReadsOmitEmpty()}
		return search.Edits(goal, selection)
	})
	return edits
}

// A tagCache keeps the search for edits of tags in some code.
type tagCache struct {
	// targets has the type that the code was read for, if any.
	targets []target.Symbol
	// unread has the packages that were not loaded, since they call no JSON library.
	unread []*gotool.Package

	mutex sync.Mutex
	// loaded is the code with those packages, once it has been asked for.
	loaded *Code
	// program is the one that search is for. Code that is widened has another.
	program *swap.Program
	search  *discover.TagSearch
}

// withPackagesLoaded returns the code itself, or for a target whose packages were not loaded, code that has them.
func (b *Builder) withPackagesLoaded(ctx context.Context, code *Code) *Code {
	cache := &code.tags
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if code.packages != nil || !slices.ContainsFunc(cache.unread, b.isOwn) {
		return code
	}
	if cache.loaded == nil {
		loaded := &Code{packages: cache.unread, roots: code.roots, linked: code.linked, rootModules: code.rootModules}
		loaded.tags.targets = cache.targets
		if err := b.Load(ctx, loaded); err != nil {
			return code // a file cannot be read, which the compiler reports
		}
		cache.loaded = loaded
	}
	return cache.loaded
}

func (b *Builder) tagSearch(code *Code) *discover.TagSearch {
	cache := &code.tags
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if cache.program == code.program {
		return cache.search
	}
	own := map[string]bool{}
	for _, p := range code.packages {
		own[p.ImportPath] = b.isOwn(p)
	}
	scope := discover.Scope{Program: code.program, Selected: own, FileName: b.fileName}
	cache.program = code.program
	cache.search = discover.NewTagSearch(scope, b.unbuiltFiles(code), cache.targets...)
	return cache.search
}
