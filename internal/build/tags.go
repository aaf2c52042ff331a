package build

import (
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A tagReader is a library that reads json tags, in some way other than encoding/json does.
type tagReader struct {
	// library is its name in the catalog, if edits are made for it. config is set if they are for only one configuration.
	library, config string
	dialect         discover.TagDialect
	// module is set if omitzero may be no substitute for omitempty to the library. It is
	// one in the versions from knowsOmitZero on.
	module, knowsOmitZero string
}

func tagReaders() []tagReader {
	return []tagReader{
		{library: "jsonv2", dialect: discover.V2Tags},
		{library: "goccy", config: "v2", dialect: discover.V2Tags},
		{library: "jsoniter", dialect: discover.NoOmitZero, module: "github.com/json-iterator/go"},
		{library: "segmentio", dialect: discover.NoOmitZero, module: "github.com/segmentio/encoding"},
		{library: "jettison", dialect: discover.NoOmitZero, module: "github.com/wI2L/jettison"},
		// Earlier versions of these two may know it as well, but have not been checked.
		{module: "github.com/goccy/go-json", knowsOmitZero: "v0.12.0"},
		{module: "github.com/bytedance/sonic", knowsOmitZero: "v1.15.5"},
		// These have ideas of their own of what is empty or zero.
		{module: "github.com/mailru/easyjson"},
		{module: "github.com/fxamacker/cbor"},
		{module: "github.com/vmihailenco/msgpack"},
		{module: "github.com/ugorji/go"},
	}
}

// TagEdits returns the edits that bring a library closer to encoding/json on the user's
// types, and leave encoding/json's own results as they are. They are sorted by file and line.
func (b *Builder) TagEdits(code *Code, c catalog.Candidate, selection swap.Selection) []swap.TagEdit {
	reader := lists.Find(tagReaders(), func(r tagReader) bool {
		return r.library == c.Library.Name && (r.config == "" || r.config == c.Config.Name)
	})
	if reader == nil {
		return nil
	}
	code = b.withPackagesLoaded(code)
	goal := discover.TagGoal{Dialect: reader.dialect, KeepOmitEmpty: b.reliesOnOmitEmpty(code)}
	return b.tagSearch(code).Edits(goal, selection)
}

// reliesOnOmitEmpty reports whether the user's code outside tests imports a library for which omitempty must stay.
func (b *Builder) reliesOnOmitEmpty(code *Code) bool {
	imported := map[string]bool{}
	for _, p := range code.packages {
		if b.isOwn(p) && p.ForTest == "" {
			for _, path := range p.Imports {
				imported[path] = true
			}
		}
	}
	return slices.ContainsFunc(code.packages, func(p *gotool.Package) bool {
		return imported[p.ImportPath] && p.Module != nil && needsOmitEmpty(p.Module)
	})
}

func needsOmitEmpty(m *gotool.Module) bool {
	return slices.ContainsFunc(tagReaders(), func(r tagReader) bool {
		knowsOmitZero := r.knowsOmitZero != "" && semver.Compare(m.Version, r.knowsOmitZero) >= 0
		return r.module != "" && strings.HasPrefix(m.Path+"/", r.module+"/") && !knowsOmitZero
	})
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
func (b *Builder) withPackagesLoaded(code *Code) *Code {
	cache := &code.tags
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if code.packages != nil || !slices.ContainsFunc(cache.unread, b.isOwn) {
		return code
	}
	if cache.loaded == nil {
		loaded := &Code{packages: cache.unread, roots: code.roots, linked: code.linked, rootModules: code.rootModules}
		loaded.tags.targets = cache.targets
		if err := b.load(context.Background(), loaded); err != nil {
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
