package build

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A headStart fills Go's caches in the background, so that a first run compiles while it waits for
// the network, and downloads while it compiles. It reports no errors: the build that
// needs the same work tries it again, and reports its own.
type headStart struct {
	compiling, downloading sync.WaitGroup
	// stops end the work that has begun.
	stops []context.CancelFunc
}

// An Announcer tells the user of some work in the background, until done is called.
type Announcer func(work string) (done func())

// start runs work as part of a group, until ctx ends or [headStart.stop] is called. Then it calls done.
func (h *headStart) start(ctx context.Context, group *sync.WaitGroup, done func(), work func(context.Context)) {
	ctx, stop := context.WithCancel(ctx)
	h.stops = append(h.stops, stop)
	group.Go(func() {
		defer done()
		work(ctx)
	})
}

func (h *headStart) stop() {
	for _, stop := range h.stops {
		stop()
	}
	h.compiling.Wait()
	h.downloading.Wait()
}

// StartCompilingKit begins to compile what every worker has, which is mostly the standard
// library, if the kit is new in the cache. No other method may be running.
func (b *Builder) StartCompilingKit(ctx context.Context, announce Announcer) {
	if !b.isKitNew || b.tool.Flag("pgo") != "" { // with a profile, each package is compiled anew
		return
	}
	tags := "-tags=" + strings.Join(b.newWorkspace(b.tool).tags, ",")
	b.headStart.start(ctx, &b.headStart.compiling, announce("compiling the standard library"), func(ctx context.Context) {
		// Outside a workspace, it need not wait for the go.mod files of the user's dependencies.
		env := []string{"GOWORK=off", "GOTMPDIR=" + b.scratch}
		_, _ = b.tool.Run(ctx, b.kit, env, "build", noVersionStamp, tags, "./worker")
	})
}

// StartDownloads begins to download the libraries that the candidates lack. No other method may be running.
func (b *Builder) StartDownloads(ctx context.Context, candidates []catalog.Candidate, announce Announcer) {
	missing := lists.Filter(candidates, b.needsDownload)
	for _, sameLibrary := range lists.GroupBy(missing, func(c catalog.Candidate) string { return c.Library.Module }) {
		c := sameLibrary[0]
		b.headStart.start(ctx, &b.headStart.downloading, announce("downloading "+c.Library.Name), func(ctx context.Context) {
			w, err := b.workspaceFor(ctx, Recipe{Candidate: c})
			if err == nil {
				// To list packages, the go command downloads just the modules that have them.
				_, _ = b.list(ctx, w, "-deps", path.Join(kitModule, "codec", c.Adapter()))
			}
		})
	}
}

// needsDownload reports whether a candidate runs a pinned library that is not in the module cache yet.
func (b *Builder) needsDownload(c catalog.Candidate) bool {
	library := c.Library.Module
	isPinned := c.Version == "" && c.Toolchain == "" && !b.project.has(library) && !b.project.replaced[library]
	if library == "" || !isPinned {
		return false
	}
	escapedPath, pathErr := module.EscapePath(library)
	escapedVersion, versionErr := module.EscapeVersion(b.pins.Version(library))
	return pathErr == nil && versionErr == nil && !exists(filepath.Join(b.tool.ModCache, escapedPath+"@"+escapedVersion))
}
