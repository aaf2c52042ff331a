package build

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// Places returns the places in the code that some arguments of --keep name, as FILE or FILE:LINE.
func (b *Builder) Places(code *Code, args []string) ([]swap.Place, error) {
	var places []swap.Place
	for _, arg := range args {
		place, err := b.parsePlace(arg)
		if err == nil {
			err = code.program.CheckPlace(place)
		}
		if err != nil {
			return nil, fmt.Errorf("--keep %s: %w", arg, err)
		}
		places = append(places, place)
	}
	return places, nil
}

// parsePlace reads FILE or FILE:LINE. A relative path starts where those in a report do.
func (b *Builder) parsePlace(arg string) (swap.Place, error) {
	place := swap.Place{Path: arg}
	if file, line, hasLine := strings.Cut(arg, ".go:"); hasLine {
		number, err := strconv.Atoi(line)
		if err != nil || number < 1 {
			return swap.Place{}, fmt.Errorf("%q is not the number of a line; write FILE or FILE:LINE, as in model/order.go:12", line)
		}
		place = swap.Place{Path: file + ".go", Line: number}
	}
	if !filepath.IsAbs(place.Path) {
		place.Path = filepath.Join(b.dir, place.Path)
	}
	place.Path = filepath.Clean(place.Path)
	return place, nil
}

// PackageDirs returns the directories of the user's packages that some patterns name.
func (b *Builder) PackageDirs(ctx context.Context, patterns []string) ([]string, error) {
	packages, err := b.list(ctx, b.newWorkspace(b.tool), patterns...)
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("%s matches no package; name one as you would for go build", strings.Join(patterns, " "))
	}
	var dirs []string
	for _, p := range packages {
		switch {
		case p.Error != nil && p.Name == "":
			return nil, fmt.Errorf("there is no package %s to patch: %s", p.ImportPath, p.Error.Err)
		case !b.isOwn(p):
			return nil, fmt.Errorf("%s is not in your module, so a patch cannot change it; name one of your packages", p.ImportPath)
		}
		dirs = append(dirs, p.Dir)
	}
	return dirs, nil
}
