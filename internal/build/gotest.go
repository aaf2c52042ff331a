package build

import (
	"context"
	"io"
	"slices"
	"strings"
)

// Run runs go test with the arguments, on the swapped code or on the code as it is.
func (t *Tests) Run(ctx context.Context, swapped bool, out io.Writer, args ...string) error {
	w := t.before
	if swapped {
		w = t.after
	}
	return t.builder.goTest(ctx, w, nil, out, args...)
}

// goTest runs go test in a workspace, with further environment variables.
func (b *Builder) goTest(ctx context.Context, w *workspace, env []string, out io.Writer, args ...string) error {
	dir, err := w.write(b.cache)
	if err != nil {
		return err
	}
	// In GOFLAGS, the overlay also reaches a test that builds the user's program with the go command.
	goflags, err := w.tool.FlagsEnv(overlayFlag(dir))
	if err != nil {
		return cacheError(err)
	}
	env = slices.Concat(b.env(dir), []string{goflags}, env)
	args = append([]string{"test", "-tags=" + strings.Join(w.tags, ",")}, args...)
	return w.tool.Stream(ctx, b.dir, env, out, args...)
}
