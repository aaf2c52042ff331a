package revision

import (
	"context"
	"strings"
)

// DirInRepository returns a directory's path from the root of its git repository, with
// slashes. It is empty for the root itself, and for a directory that is in no repository.
func DirInRepository(ctx context.Context, dir string) string {
	prefix, _ := repository{dir: dir}.output(ctx, "rev-parse", "--show-prefix")
	return strings.TrimSuffix(prefix, "/")
}
