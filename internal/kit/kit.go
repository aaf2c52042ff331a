// Package kit holds the source of everything that is compiled into workers.
//
// The packages beneath it import only each other, the standard library and,
// in codec adapters, the one library that they adapt. Package message imports protobuf,
// which its targets do already. Any other dependency would take part in the user's
// version selection and could move their modules.
package kit

import (
	"embed"
	"io/fs"
)

// ImportPath is the prefix of the kit's import paths in marshalbench's own module.
const ImportPath = "github.com/marshalbench/marshalbench/internal/kit"

// WorkerImportPath takes the place of [ImportPath] in a worker's build, where the kit is a module of
// its own. Under this path it is not internal, and can stand beside marshalbench's own module.
const WorkerImportPath = "marshalbench.invalid/kit"

//go:embed caller codec dump image message pointer probe shape sites specimen wire worker workload
var source embed.FS

// Source returns the kit's packages, tests included.
func Source() fs.FS { return source }
