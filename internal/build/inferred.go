package build

import "slices"

// InferredPackage is the import path of a type that was inferred from the samples.
const InferredPackage = "marshalbench.invalid/inferred"

// AddInferred makes a Go file the package [InferredPackage], in a module beside the user's.
func (b *Builder) AddInferred(source string) error {
	module := files{"go.mod": "module " + InferredPackage + "\n\n" + goLine, "inferred.go": source}
	dir, err := b.cache.ensure("inferred", module.key(), module.write)
	if err != nil || slices.Contains(b.project.dirs, dir) {
		return err
	}
	_, err = b.project.addModule(dir)
	return err
}
