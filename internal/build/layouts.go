package build

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
)

// mostLinkingTime bounds the time for further layouts, in a program that is slow to link.
const mostLinkingTime = 15 * time.Second

// A layout is the order of a binary's functions in memory. It changes their speed by a few percent,
// and any edit changes it. So a worker is timed in several: its own, and some random ones.

// A linkage is what a Go worker was linked from.
type linkage struct {
	builder   *Builder
	workspace *workspace
	main      string
}

// A relinking makes the further layouts of one binary.
type relinking struct {
	*Binary
	// key stands for the binary's content.
	key string
	// paths has the layouts so far, without the binary's own. Those from firstNew on are not in the cache.
	paths    []string
	firstNew int
	failed   bool
}

// Layouts returns the path of the binary, and of each copy that [AddLayouts] has made.
func (b *Binary) Layouts() []string { return append([]string{b.Path}, b.otherLayouts...) }

// AddLayouts links each Go worker again until it has a number of layouts, or that takes too long.
// A worker for which that fails keeps its one layout, and no worker is tried twice.
// If the cache lacks any, it calls begin with their number, and done after each.
func AddLayouts(ctx context.Context, binaries []*Binary, wanted int, begin func(links int), done func()) error {
	binaries = lists.Filter(lists.Distinct(binaries), func(b *Binary) bool { return b.linkage != nil && !b.wasRelinked })
	all, err := parallel.Map(1, binaries, func(b *Binary) (*relinking, error) { return findLayouts(b, wanted) })
	if err != nil {
		return err
	}
	links := 0
	for _, r := range all {
		links += wanted - 1 - len(r.paths)
	}
	if links > 0 {
		begin(links)
	}

	// Each round adds one layout to every worker, so that all get as many.
	started := time.Now()
	var lastRound time.Duration
	for round := 1; round < wanted && time.Since(started)+lastRound <= mostLinkingTime; round++ {
		roundStarted := time.Now()
		lacking := lists.Filter(all, func(r *relinking) bool { return !r.failed && len(r.paths) < round })
		err := parallel.Each(lacking, func(r *relinking) error {
			defer done()
			r.failed = r.linkNext(ctx) != nil
			return ctx.Err()
		})
		if err != nil {
			return err
		}
		lastRound = time.Since(roundStarted)
	}
	return parallel.Each(all, func(r *relinking) error { return r.finish(ctx) })
}

// findLayouts starts with the layouts that the cache has.
func findLayouts(b *Binary, wanted int) (*relinking, error) {
	content, err := os.ReadFile(b.Path)
	if err != nil {
		return nil, err
	}
	r := &relinking{Binary: b, key: files{workerFile: string(content)}.key()}
	for seed := 1; seed < wanted; seed++ {
		kept, ok := b.linkage.builder.cache.find(workerKind, r.keyOf(seed))
		if !ok {
			break
		}
		if err := linkOrCopy(filepath.Join(kept, workerFile), r.pathOf(seed)); err != nil {
			return nil, err
		}
		r.paths = append(r.paths, r.pathOf(seed))
	}
	r.firstNew = len(r.paths)
	return r, nil
}

func (r *relinking) keyOf(seed int) string { return files{r.key: strconv.Itoa(seed)}.key() }
func (r *relinking) pathOf(seed int) string {
	return r.Path + "-" + strconv.Itoa(seed) + "-" + workerFile
}

// linkNext adds one layout.
func (r *relinking) linkNext(ctx context.Context) error {
	seed := len(r.paths) + 1
	l := r.linkage
	dir, err := l.workspace.write(l.builder.cache)
	if err != nil {
		return err
	}
	args := append(l.workspace.buildFlags("-randlayout="+strconv.Itoa(seed)), "-o", r.pathOf(seed), l.main)
	if _, err := l.builder.run(ctx, l.workspace, dir, "build", args...); err != nil {
		return err
	}
	r.paths = append(r.paths, r.pathOf(seed))
	return nil
}

// finish gives the binary its layouts, and keeps the new ones for later runs. It drops those
// if the code has been edited since the binary was built, since they would be another program.
func (r *relinking) finish(ctx context.Context) error {
	r.wasRelinked = true
	if len(r.paths) > r.firstNew && !r.isUpToDate(ctx) {
		r.paths = r.paths[:r.firstNew]
	}
	for i := r.firstNew; i < len(r.paths); i++ {
		store := func(dir string) error { return linkOrCopy(r.paths[i], filepath.Join(dir, workerFile)) }
		if _, err := r.linkage.builder.cache.ensure(workerKind, r.keyOf(i+1), store); err != nil {
			return err
		}
	}
	r.otherLayouts = slices.Clone(r.paths)
	return ctx.Err()
}

// isUpToDate reports whether a build would give the same binary now.
func (r *relinking) isUpToDate(ctx context.Context) bool {
	l := r.linkage
	again := r.pathOf(0)
	dir, err := l.workspace.write(l.builder.cache)
	if err != nil || l.builder.goBuild(ctx, l.workspace, dir, l.main, again) != nil {
		return false
	}
	before, beforeErr := os.ReadFile(r.Path)
	now, nowErr := os.ReadFile(again)
	return beforeErr == nil && nowErr == nil && bytes.Equal(before, now)
}
