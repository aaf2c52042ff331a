package revision

import "context"

// Find is [Resolve] for a command that was started in dir.
func Find(ctx context.Context, dir, name string) (Revision, error) {
	return Resolve(ctx, dir, dir, name)
}
