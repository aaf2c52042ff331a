package build

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/target"
)

// Keep is [Builder.KeepWorkers].
func (b *Builder) Keep(ctx context.Context, r *Reuse, _ ...target.Symbol) error {
	return b.KeepWorkers(ctx, r)
}
